"""A stored place. Chapter and paragraph numbers shift when parsing improves; the words don't."""

import json
import re
from bisect import bisect_right
from dataclasses import asdict, dataclass
from itertools import accumulate

from reader.books.book import Book, Chapter, Place

_QUOTE = 48
_SEARCHED_CHAPTERS = 12


@dataclass(frozen=True, slots=True)
class Anchor:
    href: str
    before: str
    after: str
    """The text on each side of the place, without its white space."""
    place: Place
    """Where it was: tried first, and the tie-break when the quote occurs twice."""

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Anchor:
        fields = json.loads(text)
        return cls(fields["href"], fields["before"], fields["after"], Place(*fields["place"]))


def squeezed(text: str) -> str:
    return "".join(text.split())


class _Letters:
    """A chapter's text without white space, which is what changes most between parsers."""

    def __init__(self, chapter: Chapter) -> None:
        self._paragraphs = chapter.paragraphs
        texts = [squeezed(paragraph.text) for paragraph in chapter.paragraphs]
        self.text = "".join(texts)
        self._starts = [0, *accumulate(map(len, texts))]

    def position(self, place: Place) -> int:
        if place.paragraph >= len(self._paragraphs):
            return len(self.text)
        return self._starts[place.paragraph] + len(
            squeezed(self._paragraphs[place.paragraph].text[: place.offset])
        )

    def place(self, chapter: int, position: int) -> Place:
        if not self._paragraphs:
            return Place(chapter)
        paragraph = min(bisect_right(self._starts, position), len(self._paragraphs)) - 1
        text = self._paragraphs[paragraph].text
        offsets = [match.start() for match in re.finditer(r"\S", text)] + [len(text)]
        return Place(chapter, paragraph, offsets[position - self._starts[paragraph]])


def anchor_at(book: Book, place: Place) -> Anchor:
    chapter = book.chapter(place.chapter)
    letters = _Letters(chapter)
    at = letters.position(place)
    return Anchor(chapter.href, letters.text[max(0, at - _QUOTE) : at], letters.text[at : at + _QUOTE], place)


def find_anchor(book: Book, anchor: Anchor) -> Place:
    """Always a valid place: where the quote is, or else the nearest to where it was."""
    count = len(book.chapter_titles)
    old = min(max(anchor.place.chapter, 0), count - 1)
    if (
        old == anchor.place.chapter
        and anchor_at(book, anchor.place) == anchor
        and _exists(book, anchor.place)
    ):
        return anchor.place
    file_start = book.locate(anchor.href)
    home = old if file_start is None or book.chapter(old).href == anchor.href else file_start.chapter
    nearest = sorted(range(count), key=lambda index: min(abs(index - home), abs(index - old) + 0.5))
    chapters: dict[int, _Letters] = {}
    for before, after in ((anchor.before, anchor.after), ("", anchor.after), (anchor.before, "")):
        if len(before + after) < (1 if (before, after) == (anchor.before, anchor.after) else _QUOTE // 3):
            continue
        for index in nearest[:_SEARCHED_CHAPTERS]:
            letters = chapters[index] = chapters.get(index) or _Letters(book.chapter(index))
            found = [
                m.start() + len(before) for m in re.finditer(f"(?={re.escape(before + after)})", letters.text)
            ]
            if found:
                was = letters.position(anchor.place)
                return letters.place(index, min(found, key=lambda position: abs(position - was)))
    last = max(0, len(book.chapter(home).paragraphs) - 1)
    return Place(home, min(anchor.place.paragraph, last))


def _exists(book: Book, place: Place) -> bool:
    paragraphs = book.chapter(place.chapter).paragraphs
    return place.paragraph < len(paragraphs) and place.offset <= len(paragraphs[place.paragraph].text)
