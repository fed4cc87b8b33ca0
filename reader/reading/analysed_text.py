"""A chapter, or any other run of paragraphs, analysed as far as anyone has needed it."""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, batched

from reader.books.book import Paragraph
from reader.glossing.gloss import Explanation, Gloss
from reader.glossing.profile import Profile
from reader.glossing.support import Support
from reader.glossing.word import NAME, OTHER, Word
from reader.language.names import count_spellings, is_name
from reader.language.passages import Passage, cut_passages
from reader.language.sentences import sentence_at
from reader.reading.english import seems_english
from reader.reading.glosser import WORKERS, Glosser

_HYPHENED = re.compile(r"(?<=\w-)[A-Z][a-z]")


class AnalysedText:
    """Safe to share between threads."""

    def __init__(
        self,
        paragraphs: Sequence[Paragraph],
        glosser: Glosser,
        book_spellings: Counter[str] | None = None,
        passages: Sequence[Passage] = (),
        source: str = "",
    ) -> None:
        """Text that is from no book, and so has no `book_spellings`, leaves no trace in the cache.

        Given `passages`, it reads nothing outside them. `source` is the title that its corrections bear.
        """
        self.paragraphs = paragraphs
        self._glosser = glosser
        self._source = source
        self._is_from_book = book_spellings is not None
        prose = "\n".join(paragraph.text for paragraph in paragraphs if not paragraph.heading)
        self._spellings = (count_spellings(prose), book_spellings or Counter())
        self.is_english = seems_english(paragraphs, glosser.lemmatizer)
        self._passages = passages or cut_passages([paragraph.text for paragraph in paragraphs])
        self._passages_in: dict[int, dict[int, None]] = defaultdict(dict)
        for number, passage in enumerate(self._passages):
            for stretch in passage:
                self._passages_in[stretch.paragraph][number] = None
        self._read: dict[int, dict[int, list[Word]]] = {}
        self._support: Support | None = None
        self._lock = threading.Lock()

    def analyse(self, paragraphs: range | None = None) -> Iterator[None]:
        """Reads what is left in steps, between which the caller can give up."""
        wanted = range(len(self.paragraphs)) if paragraphs is None else paragraphs
        numbers = dict.fromkeys(number for paragraph in wanted for number in self._passages_in[paragraph])
        for step in batched(
            [number for number in numbers if number not in self._read], WORKERS, strict=False
        ):
            self._read_passages(step, can_wait=True)
            yield

    def _read_passages(self, numbers: Iterable[int], can_wait: bool = False) -> None:
        unread = [number for number in dict.fromkeys(numbers) if number not in self._read]
        if not unread:
            return
        passages = [
            [
                (self.paragraphs[paragraph].text[start:end], start)
                for paragraph, start, end in self._passages[number]
            ]
            for number in unread
        ]
        for number, reading in zip(
            unread, self._glosser.read(passages, remember=self._is_from_book, can_wait=can_wait), strict=True
        ):
            by_paragraph: dict[int, list[Word]] = defaultdict(list)
            for stretch, words in zip(self._passages[number], reading, strict=True):
                paragraph = self.paragraphs[stretch.paragraph]
                by_paragraph[stretch.paragraph] += (self._in_its_book(word, paragraph) for word in words)
            self._read[number] = by_paragraph
        with self._lock:
            if len(self._read) == len(self._passages) and not self._support:
                everything = (
                    word for read in self._read.values() for words in read.values() for word in words
                )
                self._support = self._glosser.support(everything)

    def _in_its_book(self, word: Word, paragraph: Paragraph) -> Word:
        """Takes the senses from what markup or the rest of the book shows to be no English word."""
        if not self.is_english or word.touches(paragraph.not_english):
            return Word(word.parts, word.form, OTHER)
        if word.odds and word.name_probability is not None:
            text, sense = paragraph.text, word.odds[0][0]
            # Outside headings, only a name has a capital after its hyphen: "Devil-Dam".
            is_hyphened = _HYPHENED.match(text, word.start) and not (paragraph.heading or sense.proper)
            if is_hyphened or is_name(
                text, word.start, word.end, sense, word.name_probability, *self._spellings
            ):
                return Word(word.parts, word.form, NAME)
        return word

    def words(self, paragraphs: range | None = None) -> dict[int, list[Word]]:
        """By paragraph, before the chapter's other uses of each word are weighed in."""
        wanted = range(len(self.paragraphs))
        wanted = wanted if paragraphs is None else wanted[max(paragraphs.start, 0) : paragraphs.stop]
        self._read_passages(number for paragraph in wanted for number in self._passages_in[paragraph])
        return {
            paragraph: [
                word for number in self._passages_in[paragraph] for word in self._read[number][paragraph]
            ]
            for paragraph in wanted
        }

    def _supported(self, word: Word) -> Word:
        return self._support(word) if self._support else word

    def glosses(self, profile: Profile, paragraphs: range | None = None) -> dict[int, list[Gloss]]:
        selector = self._glosser.selector
        tailor = self._glosser.tailor if profile.is_tailored else None
        found = {}
        for number, words in self.words(paragraphs).items():
            paragraph, source = self.paragraphs[number], self._source
            hard = (
                self._supported(word)
                for word in words
                if (selector.may_gloss(word, profile) or (tailor and tailor.concerns(word, profile)))
                and not word.touches(paragraph.annotated)
            )
            fitted = (tailor(word, paragraph.text, profile, source) if tailor else word for word in hard)
            found[number] = _apart([gloss for word in fitted if (gloss := selector.gloss(word, profile))])
        return found

    def word_at(self, paragraph: int, start: int, end: int) -> Word | None:
        """The first word or expression that the span touches."""
        for number in self._passages_in.get(paragraph, ()):
            stretches = (each for each in self._passages[number] if each.paragraph == paragraph)
            if any(each.start < end and start < each.end for each in stretches):
                self._read_passages([number])
                for word in self._read[number][paragraph]:
                    if word.touches([(start, end)]):
                        return self._supported(word)
        return None

    def explain(self, paragraph: int, start: int, end: int, profile: Profile) -> Explanation | None:
        word = self.word_at(paragraph, start, end)
        if not word:
            return None
        text = self.paragraphs[paragraph].text
        if self.is_english and word.pos != NAME and end > word.end:
            word = self._glosser.tailor.phrase_at(text, (start, end)) or word
        word = self._glosser.tailor(word, text, profile, self._source, (start, end))
        written, sentence = text[word.start : word.end], sentence_at(text, word.start)
        others = self._glosser.tailor.alternatives(word, text, (start, end), profile)
        if not word.odds:
            place = word.start, word.end, written
            difficulty = self._glosser.difficulty.of_unlisted(word.form)
            return Explanation(*place, word.form, word.pos, sentence, difficulty, False, None, (), others)
        selector = self._glosser.selector
        gloss = selector.gloss(word, profile)
        senses = selector.ranked_senses(
            word, self._glosser.first_pass.candidates(word.form, written.islower()), profile
        )
        best = senses[0]
        return Explanation(
            word.start,
            word.end,
            written,
            best.sense.lemma,
            word.pos_in(best.sense),
            sentence,
            round(selector.difficulty(word), 3),
            gloss is not None,
            gloss.hint if gloss else best.hint,
            senses,
            others,
        )


def _apart(glosses: list[Gloss]) -> list[Gloss]:
    """A split phrasal verb shrinks to its verb when a word inside it has a gloss of its own."""
    # Words that the reader joined to the one before them are covered by its gloss.
    ends = accumulate((gloss.parts[0][1] for gloss in glosses), max, initial=0)
    glosses = [gloss for gloss, covered in zip(glosses, ends, strict=False) if gloss.start >= covered]
    for number in range(len(glosses) - 1):
        if glosses[number].end > glosses[number + 1].start:
            glosses[number] = replace(glosses[number], end=glosses[number].parts[0][1])
    return glosses
