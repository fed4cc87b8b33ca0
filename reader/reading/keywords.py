"""The keywords of a book, a chapter or a paragraph, with this reader's hints."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from reader.books.book import Place
from reader.glossing.keywords import ranking
from reader.glossing.keywords.terms import Occurrence, Term, Terms, stem
from reader.glossing.profile import Profile
from reader.glossing.word import Word
from reader.reading.analysed_book import CHAPTERS_KEPT, AnalysedBook

# How much a term's use in the rest of the book lowers it in one chapter.
OWNNESS_POWER = 0.35
LONGEST_ARTICLE = 1500
"""In content words."""
DIVISIONS = frozenset({"chapter", "book", "part", "volume", "section", "act", "scene", "canto"})


def _is_numbering(word: Word) -> bool:
    return word.form in DIVISIONS or set(word.form) <= set("ivxlc")


@dataclass(frozen=True, slots=True)
class Keyword:
    term: str
    count: int
    hint: str | None
    occurrences: tuple[Occurrence, ...]


class BookKeywords:
    def __init__(self, analysed: AnalysedBook) -> None:
        self._analysed = analysed
        self._chapter_terms = lru_cache(CHAPTERS_KEPT)(lambda index: self._collect(Terms(), index))
        self._book_terms = Terms()
        self._chapters_collected = 0
        self._lock = threading.Lock()

    def chapter(
        self, index: int, profile: Profile, top: int = 10, by_frequency: bool = False
    ) -> list[Keyword]:
        return self._keywords(self._chapter_terms(index), profile, top, by_frequency)

    def paragraph(
        self, place: Place, profile: Profile, top: int = 5, by_frequency: bool = False
    ) -> list[Keyword]:
        terms = self._collect(Terms(), place.chapter, range(place.paragraph, place.paragraph + 1))
        return self._keywords(terms, profile, top, by_frequency)

    def whole_book(self, profile: Profile, top: int = 10, by_frequency: bool = False) -> list[Keyword]:
        for _ in self.prepare():
            pass
        return self._keywords(self._book_terms, profile, top, by_frequency)

    def prepare(self) -> Iterator[None]:
        """The work behind `whole_book`, in small steps. It carries on from where it was dropped."""
        while (index := self._chapters_collected) < len(self._analysed.book.chapter_titles):
            yield from self._analysed.analyse(index)
            with self._lock:
                if index == self._chapters_collected:
                    self._collect(self._book_terms, index)
                    self._chapters_collected += 1
            yield

    def _collect(self, terms: Terms, index: int, paragraphs: range | None = None) -> Terms:
        chapter = self._analysed.chapter(index)
        for number, words in chapter.words(paragraphs).items():
            paragraph = chapter.paragraphs[number]
            if not paragraph.boilerplate:
                subject = (word for word in words if not (paragraph.heading and _is_numbering(word)))
                terms.add(index, number, paragraph.text, subject)
        return terms

    @cached_property
    def _book_stems(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for word, count in self._analysed.spellings.items():
            counts[stem(word.lower())] += count
        return counts

    def _keywords(self, terms: Terms, profile: Profile, top: int, by_frequency: bool) -> list[Keyword]:
        def ownness(term: Term) -> float:
            if terms is self._book_terms:
                return 1
            shares = (
                terms.count((word,)) / max(self._book_stems[word], terms.count((word,)), 1) for word in term
            )
            return max(shares) ** OWNNESS_POWER

        facts = self._analysed.glosser.lexicon.facts
        if by_frequency:
            chosen = ranking.by_frequency(terms, top)
        else:
            is_article = len(self._analysed.book.chapter_titles) == 1 and terms.size <= LONGEST_ARTICLE
            settings = ranking.FOR_AN_ARTICLE if is_article else ranking.FOR_A_BOOK
            chosen = ranking.by_subject(terms, top, lambda word: facts(word).zipf, ownness, settings)
        found = [(terms.spelling(term), tuple(terms.occurrences[term])) for term in chosen]
        return [Keyword(term, len(places), self._hint(places, profile), places) for term, places in found]

    def _hint(self, occurrences: Iterable[Occurrence], profile: Profile) -> str | None:
        """The page's own hint at the term's first use. In a phrase, it names the word that it is for."""
        (chapter, paragraph, start), length = next(iter(occurrences))
        text = self._analysed.chapter(chapter)
        glosses = text.glosses(profile, range(paragraph, paragraph + 1))[paragraph]
        inside = [gloss for gloss in glosses if start <= gloss.start and gloss.end <= start + length]
        if not inside:
            return None
        hardest = max(inside, key=lambda gloss: gloss.difficulty)
        return hardest.hint if hardest.end - hardest.start == length else f"{hardest.lemma}: {hardest.hint}"
