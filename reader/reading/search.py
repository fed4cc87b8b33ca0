"""Finds words in a book, however the book spells its spaces, accents and apostrophes."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from reader.books.book import Book, Place

if TYPE_CHECKING:
    from reader.language.lemmas import Lemmatizer

CONTEXT = 40
_TYPED_AS = {"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "‐": "-", "æ": "ae", "œ": "oe"}


class Match(NamedTuple):
    place: Place
    length: int
    excerpt: str


class _Folding(dict[int, str]):
    """A table for str.translate, filled as characters are met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).casefold()
        kept = (
            part for part in parts if unicodedata.category(part) != "Cf" and not "\u0300" <= part <= "\u036f"
        )
        self[code] = "".join(_TYPED_AS.get(part, part) for part in kept)
        return self[code]


_FOLDING = _Folding()


def folded(text: str) -> str:
    """As it would be typed: in lower case, with no accents or invisible characters."""
    return text.translate(_FOLDING)


def forms_of(lemmatizer: Lemmatizer, word: str) -> set[str]:
    """Every form of each lemma that the word may stand for."""
    lemmas = {sense.lemma for sense in lemmatizer.senses(word)}
    listed = {form for lemma in lemmas for form in lemmatizer.lexicon.inflections(lemma).values()}
    guesses = {lemma + ending for lemma in lemmas for ending in ("s", "es", "d", "ed", "ing")}
    regular = {guess for guess in guesses if any(sense.lemma in lemmas for sense in lemmatizer.senses(guess))}
    return lemmas | listed | regular


def search(
    book: Book, query: str, forms: Callable[[str], Iterable[str]] | None = None
) -> Iterator[list[Match]]:
    """Yields each chapter's matches. With `forms`, whole words match, in any of their forms."""
    words = folded(query).split()
    if not words:
        return
    if forms:
        choices = ("|".join(map(re.escape, {word, *forms(word)})) for word in words)
        # Word boundaries mean nothing in scripts written without spaces.
        pattern = re.compile(
            r"(?<![a-z])" + r"\s+".join(f"(?:{choice})" for choice in choices) + r"(?![a-z])"
        )
    else:
        pattern = re.compile(r"\s+".join(map(re.escape, words)))
    for chapter in range(len(book.chapter_titles)):
        yield [
            Match(Place(chapter, index, start), end - start, _excerpt(paragraph.text, start, end))
            for index, paragraph in enumerate(book.chapter(chapter).paragraphs)
            for start, end in _spans(pattern, paragraph.text)
        ]


def _spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    found = [match.span() for match in pattern.finditer(folded(text))]
    if not found or text.isascii():
        return found
    ends = list(accumulate(len(_FOLDING[ord(character)]) for character in text))
    return [
        (bisect_right(ends, start), max(bisect_left(ends, end) + 1, bisect_right(ends, end)))
        for start, end in found
    ]


def _excerpt(text: str, start: int, end: int) -> str:
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    if start > CONTEXT:
        before = "…" + before.split(" ", 1)[-1]
    if end + CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + "…"
    return " ".join(f"{before}{text[start:end]}{after}".split())
