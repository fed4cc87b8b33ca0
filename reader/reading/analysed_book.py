"""An open book, with the analysis of the chapters used lately."""

import json
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path

from reader.books.book import Book, Place
from reader.glossing.gloss import Explanation, Gloss
from reader.glossing.profile import Profile
from reader.language.names import count_spellings
from reader.reading.analysed_text import AnalysedText
from reader.reading.glosser import ANALYSIS_VERSION, Glosser

CHAPTERS_KEPT = 4
# Enough to have met a novel's people, and a bound on the wait for the first page.
NAME_EVIDENCE_CHARACTERS = 400_000


class AnalysedBook:
    """Safe to share between threads."""

    def __init__(self, book: Book, glosser: Glosser) -> None:
        self.book = book
        self.glosser = glosser
        self._lock = threading.Lock()
        # One each, so that a click never waits for another chapter to be parsed.
        self._chapter_locks: dict[int, threading.Lock] = defaultdict(threading.Lock)
        self._chapter = lru_cache(CHAPTERS_KEPT)(self._begin_chapter)

    def _begin_chapter(self, index: int) -> AnalysedText:
        with self._lock:
            spellings = self.spellings
        return AnalysedText(
            self.book.chapter(index).paragraphs, self.glosser, spellings, source=self.book.title
        )

    @cached_property
    def spellings(self) -> Counter[str]:
        cache = self.glosser.cache
        key = f"spellings {ANALYSIS_VERSION} {self.book.fingerprint}".encode()
        if packed := cache.get([key]).get(key):
            return Counter(json.loads(packed))
        spellings = count_spellings(self.book.rough_text(NAME_EVIDENCE_CHARACTERS))
        cache.put({key: json.dumps(spellings).encode()})
        return spellings

    def chapter(self, index: int) -> AnalysedText:
        with self._chapter_locks[index]:
            return self._chapter(index)

    def analyse(self, chapter: int) -> Iterator[None]:
        return self.chapter(chapter).analyse()

    def is_english(self, chapter: int) -> bool:
        return self.chapter(chapter).is_english

    def glosses(
        self, chapter: int, profile: Profile, paragraphs: range | None = None
    ) -> dict[int, list[Gloss]]:
        return self.chapter(chapter).glosses(profile, paragraphs)

    def chapters_glosses(self, chapters: range, profile: Profile) -> Iterator[dict[int, list[Gloss]]]:
        """In order. Two are under way at once, so that the models don't wait while one is parsed."""
        threads = ThreadPoolExecutor(2, "chapter")
        try:
            yield from threads.map(lambda index: self.glosses(index, profile), chapters, buffersize=2)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def explain(self, place: Place, profile: Profile) -> Explanation | None:
        return self.chapter(place.chapter).explain(place.paragraph, place.offset, place.offset + 1, profile)

    def export(self, path: Path, profile: Profile, on_chapter: Callable[[int], object]) -> None:
        """Writes an EPUB with this reader's glosses. `on_chapter` may raise, to give up."""
        from reader.books.export import export_epub

        def notes(chapter: int) -> list[list[tuple[int, int, str]]]:
            on_chapter(chapter)
            by_paragraph = self.glosses(chapter, profile).values()
            return [[(*gloss.parts[0], gloss.hint) for gloss in glosses] for glosses in by_paragraph]

        export_epub(self.book, path, notes)
