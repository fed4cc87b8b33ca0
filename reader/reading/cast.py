"""The people and places that a reader has met so far. Nothing here comes from a later page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from reader.books.book import Place
from reader.glossing.word import NAME, Word
from reader.language.sentences import sentence_spans
from reader.lexicon.lexicon import Lexicon
from reader.reading.analysed_book import AnalysedBook

_TITLE = re.compile(
    r"\b(?:Mrs?|Ms|Miss|Dr|Sir|Lady|Lord|Madame?|Captain|Colonel|General|Professor|Uncle|Aunt|King|Queen"
    r"|Prince|Princess|Count|Countess|Duke|Duchess|Father|Mother|Emperor|Empress|Baron|Monsieur)\.?\s$"
)
_SPEAKS = r"(?:said|says|asked|cried|replied|answered|thought|told|looked|smiled|laughed|whispered|knew|felt)"
_PERSON_BEFORE = re.compile(rf"\b(?:{_SPEAKS}|dear|poor|with|sister|brother)\s$")
_PERSON_AFTER = re.compile(rf"\s{_SPEAKS}\b|,?\s(?:who|herself|himself)\b|['’]s\b")
_PLACE_BEFORE = re.compile(
    r"\b(?:[Ii]n|(?<!ed )(?<!ing )[Aa]t|(?:ved|ying|ayed|ned|ving) at|into|near|leave|left"
    r"|reach(?:ed)?|through"
    r"|(?:go|goes|going|gone|went|come|came|coming|back|way|road|return|returned|journey|sailed) (?:to|from)"
    r"|(?:town|city|village|island|port|coast|north|south|east|west) of)\s(?:the\s)?$"
)
_PLACE_WORD = re.compile(
    r"\b(?:Park|Street|Road|Lane|House|Hall|Lodge|Inn|Castle|Abbey|Church|Bridge|Square|Farm|River|Lake|Sea"
    r"|Ocean|Bay|Cape|Mount|Hills?|Islands?|Isle|Wood|Forest|Marsh|Valley|Town|City)\b|shire$"
)
_JOINS = re.compile(r"[\s-]|\.\s|\s(?:de|van|von|la|du)\s")
_MID_SENTENCE = re.compile(r"[a-z,;]\s$")
_CONTEXT = 24
# WordNet's lexicographer files, which a sense key names.
_PLACE_FILES, _PERSON_FILE = {"15", "17"}, "18"


class _Mention(NamedTuple):
    name: str
    place: Place
    length: int
    opens_sentence: bool
    placeness: int
    """Above 0 where the words around it suggest a place, and below 0 a person."""


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    is_place: bool
    mentions: tuple[tuple[Place, int], ...]
    introduction: str
    """The sentence in which it first came."""


class Cast:
    """For one thread at a time."""

    def __init__(self, analysed: AnalysedBook) -> None:
        self._analysed = analysed
        self._mentions: dict[int, list[_Mention]] = {}
        self._sentences: dict[Place, tuple[int, str]] = {}

    def prepare(self, last_chapter: int) -> Iterator[None]:
        """The work behind `before`, in small steps. It carries on from where it was dropped."""
        for index in range(last_chapter + 1):
            if index not in self._mentions:
                yield from self._analysed.analyse(index)
                self._mentions[index] = self._read(index)
                yield

    def _read(self, index: int) -> list[_Mention]:
        chapter = self._analysed.chapter(index)
        mentions: dict[str, list[_Mention]] = defaultdict(list)
        for number, words in chapter.words().items():
            paragraph = chapter.paragraphs[number]
            if paragraph.boilerplate or paragraph.heading:
                continue
            text = paragraph.text
            for start, end in _name_spans(text, words):
                name, place = " ".join(text[start:end].split()), Place(index, number, start)
                name = name.title() if name.isupper() else name
                if name not in mentions:
                    first, last = next(span for span in sentence_spans(text) if start < span[1])
                    self._sentences[place] = (first, text[first : max(last, end)])
                opens = not _MID_SENTENCE.search(text, max(start - 2, 0), start)
                mentions[name].append(_Mention(name, place, end - start, opens, _placeness(text, start, end)))
        return [mention for alike in mentions.values() for mention in alike]

    def before(self, limit: Place) -> list[Name]:
        """The most mentioned come first."""
        for _ in self.prepare(limit.chapter):
            pass
        met: dict[str, list[_Mention]] = defaultdict(list)
        for index in range(limit.chapter + 1):
            for mention in self._mentions[index]:
                if mention.place < limit:
                    met[mention.name].append(mention)
        names = []
        for name, mentions in met.items():
            is_place = _is_place(name, mentions, self._analysed.glosser.lexicon)
            if is_place is not None:
                spans = tuple((mention.place, mention.length) for mention in mentions)
                names.append(Name(name, is_place, spans, self._introduction(mentions[0].place, limit)))
        return sorted(names, key=lambda name: -len(name.mentions))

    def _introduction(self, place: Place, limit: Place) -> str:
        start, sentence = self._sentences[place]
        if place[:2] == limit[:2] and limit.offset < start + len(sentence.rstrip()):
            sentence = sentence[: limit.offset - start].rstrip() + "…"
        return " ".join(sentence.split())


def _name_spans(text: str, words: Iterable[Word]) -> list[tuple[int, int]]:
    """Names side by side are one, together with a title before them."""
    spans: list[tuple[int, int]] = []
    for word in words:
        start, end = word.start, word.end
        joins = bool(spans) and text[spans[-1][1] : start].isspace()
        if not (word.pos == NAME or (joins and _PLACE_WORD.fullmatch(text[start:end]))):
            continue
        if title := _TITLE.search(text, max(start - _CONTEXT, 0), start):
            start = title.start()
        if spans and (start < spans[-1][1] or _continues(text, *spans[-1], start)):
            start = spans.pop()[0]
        spans.append((start, end))
    return [
        (start, end) for start, end in spans if end - start > 2 and not _TITLE.match(text[start:end] + " ")
    ]


def _continues(text: str, start: int, end: int, following: int) -> bool:
    is_short_form = len(text[start:end].split()[-1]) <= 2
    return bool(_JOINS.fullmatch(text, end, following)) and (text[end] != "." or is_short_form)


def _placeness(text: str, start: int, end: int) -> int:
    before = text[max(start - _CONTEXT, 0) : start]
    if _PERSON_BEFORE.search(before) or _PERSON_AFTER.match(text, end):
        return -1
    return int(bool(_PLACE_BEFORE.search(before)))


def _is_place(name: str, mentions: list[_Mention], lexicon: Lexicon) -> bool | None:
    """None for what is neither a person nor a place, such as Monday or French."""
    if any(_TITLE.match(f"{word} ") for word in name.split()[:2]):
        return False
    if _PLACE_WORD.search(name):
        return True
    evidence = sum(mention.placeness for mention in mentions)
    senses = lexicon.senses(name.lower()) or lexicon.senses(name.lower().removesuffix("s"))
    proper = [sense for sense in senses if sense.proper]
    kind = proper[0].key.partition("%")[2][2:4] if proper else ""
    acts = evidence < -max(1, len(mentions) / 10)
    if kind in _PLACE_FILES:
        return not acts
    is_neither = kind not in ("", _PERSON_FILE) or any(sense.pos == "adj" for sense in proper)
    # A common word that only ever opens a sentence was probably taken for a name by mistake.
    is_slip = len(senses) > len(proper) and not evidence and all(each.opens_sentence for each in mentions)
    return None if (is_neither and not acts) or is_slip else evidence > len(mentions) / 10
