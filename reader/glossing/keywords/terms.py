"""Collects the words and noun phrases that could be keywords, with where they occur."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from nltk.stem import PorterStemmer

from reader.books.book import Place
from reader.glossing.word import NAME, OTHER, Word
from reader.language.stop_words import NUMBER_WORDS, STOP_WORDS
from reader.language.tokens import INVISIBLE, plain_form
from reader.lexicon.lexicon import CACHED_WORDS

LONGEST_PHRASE = 4
TITLES = frozenset({"mr", "mrs", "ms", "dr", "st"})
HEADS = ("noun", NAME)
_WITHOUT_INVISIBLE = str.maketrans("\n", " ", INVISIBLE)

stem = lru_cache(CACHED_WORDS)(PorterStemmer().stem)

Term = tuple[str, ...]
"""Stems, so that a term's inflections count as one."""


class Occurrence(NamedTuple):
    place: Place
    length: int


class _Unit(NamedTuple):
    start: int
    end: int
    form: str
    stem: str
    pos: str


def _units(text: str, words: Iterable[Word]) -> Iterator[_Unit]:
    """Content words. A compound noun counts as its words, so that it meets their other uses."""
    for word in words:
        if word.form in TITLES and text[word.start].isupper():
            yield _Unit(word.start, word.end, word.form, word.form + ".", "adj")
        elif " " in text[word.start : word.end]:
            for part in re.finditer(r"\S+", text[word.start : word.end]) if word.pos in HEADS else ():
                form = plain_form(part[0])
                if form not in STOP_WORDS:
                    yield _Unit(
                        word.start + part.start(), word.start + part.end(), form, stem(form), word.pos
                    )
        elif (
            word.pos != OTHER
            and len(word.form) > 1
            and word.form not in STOP_WORDS
            and word.form not in NUMBER_WORDS
        ):
            # An irregular form such as "went" has no stem in common with its lemma.
            root = word.lemma if word.pos == "verb" else word.form
            yield _Unit(word.start, word.end, word.form, stem(root), word.pos)


def _noun_phrases(text: str, units: list[_Unit]) -> Iterator[list[_Unit]]:
    """Each longest run of adjectives, nouns and names that ends in a noun or a name."""
    runs: list[list[_Unit]] = []
    for unit in units:
        if unit.pos in (*HEADS, "adj"):
            last = runs[-1][-1] if runs else None
            gap = text[last.end : unit.start] if last else ""
            gap = gap.removeprefix(".") if last and last.form in TITLES else gap
            # A title opens a name: "dear" is no part of "Mr. Bennet".
            if unit.form in TITLES or gap not in (" ", "-", "\xa0"):
                runs.append([])
            runs[-1].append(unit)
    for run in runs:
        while run and run[-1].pos not in HEADS:
            run.pop()
        if run:
            yield run[-LONGEST_PHRASE:]


class Terms:
    """Built up a paragraph at a time, in reading order."""

    def __init__(self) -> None:
        self.occurrences: dict[Term, list[Occurrence]] = defaultdict(list)
        """Of every content word, and of every part of a noun phrase."""
        self.spellings: dict[Term, Counter[str]] = defaultdict(Counter)
        self.phrases: Counter[Term] = Counter()
        """How often each is a whole noun phrase."""
        self.first_seen: dict[Term, int] = {}
        """In content words from the start."""
        self.size = 0

    def add(self, chapter: int, paragraph: int, text: str, words: Iterable[Word]) -> None:
        def note(run: list[_Unit]) -> None:
            term, start, end = tuple(unit.stem for unit in run), run[0].start, run[-1].end
            written = text[start:end].translate(_WITHOUT_INVISIBLE)
            is_name = any(unit.pos == NAME for unit in run)
            self.occurrences[term].append(Occurrence(Place(chapter, paragraph, start), end - start))
            self.spellings[term][written if is_name else written.lower()] += 1
            self.first_seen.setdefault(term, self.size + numbers[start])

        units = list(_units(text, words))
        numbers = {unit.start: number for number, unit in enumerate(units)}
        for unit in units:
            if unit.form not in TITLES:
                note([unit])
        for phrase in _noun_phrases(text, units):
            self.phrases[tuple(unit.stem for unit in phrase)] += 1
            for first in range(len(phrase)):
                for stop in range(first + 2, len(phrase) + 1):
                    note(phrase[first:stop])
        self.size += len(units)

    def count(self, term: Term) -> int:
        return len(self.occurrences.get(term, ()))

    def spelling(self, term: Term) -> str:
        return self.spellings[term].most_common(1)[0][0]
