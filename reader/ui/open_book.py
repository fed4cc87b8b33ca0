"""The book that the window has open, and the part of it that is on the screen."""

import threading
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reader.books.book import Book, Place

if TYPE_CHECKING:
    from reader.reading.analysed_book import AnalysedBook
    from reader.reading.glosser import Glosser


class OpenBook:
    """A book, and its analysis once the model is there."""

    def __init__(self, book: Book, glosser: Future[Glosser]) -> None:
        self.book = book
        self._glosser = glosser
        self._analysed: AnalysedBook | None = None
        self._lock = threading.Lock()

    @property
    def analysed(self) -> AnalysedBook:
        """May wait for the model, so never use it on the window's thread."""
        with self._lock:
            if self._analysed is None:
                glosser = self._glosser.result()
                from reader.reading.analysed_book import AnalysedBook

                self._analysed = AnalysedBook(self.book, glosser)
            return self._analysed


@dataclass(frozen=True, slots=True)
class View:
    """The part of the chapter that is on the screen."""

    first: Place
    last: Place
    """Just past the end."""
    page: int = 0
    pages: int = 1

    @property
    def paragraphs(self) -> range:
        return range(self.first.paragraph, self.last.paragraph + 1)
