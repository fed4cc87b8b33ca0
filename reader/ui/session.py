"""What every part of the window shares: the reader, the open book and the place in it."""

import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from reader.books import open_book
from reader.books.book import Book, Chapter, Place
from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.glossing.profile import WHOLE_WORD
from reader.reading.position import paragraphs_from, save_place, saved_place
from reader.reading.reader import Reader
from reader.reading.shelf import open_shelved
from reader.store.encounters import Encounter
from reader.store.library import Library, Shelved
from reader.ui.appearance import Appearance
from reader.ui.background import Background, Urgency
from reader.ui.open_book import OpenBook, View

if TYPE_CHECKING:
    from reader.reading.glosser import Glosser

SAMPLE_STORY = RESOURCES / "sample" / "story.txt"
SECONDS_TO_GLOSS_A_PAGE = 0.025


class Session(QObject):
    """`open`, `book` and `chapter` exist from the first `book_opened` on."""

    book_opened = Signal()
    chapter_opened = Signal()
    jumped = Signal()
    """`place` has been set to somewhere else in the same chapter."""
    moved = Signal(bool)
    """`view` has changed; True if the reader turned a page or scrolled."""
    profile_changed = Signal()
    appearance_changed = Signal()
    nothing_open = Signal()
    library_changed = Signal()
    closing = Signal()
    said = Signal(str, object)
    """A sentence for the reader, and the function that undoes what it tells of, or None."""

    open: OpenBook
    book: Book
    chapter: Chapter

    def __init__(self, reader: Reader, glosser: Future[Glosser]) -> None:
        super().__init__()
        self.reader = reader
        self.glosser = glosser
        self.library = Library(reader.database)
        self.profile = reader.profile()
        self.profile_edition = 0
        self.appearance = Appearance.load(reader.database)
        self._data_version = self._read_data_version()
        self.has_book = False
        self.place = Place(0)
        self.view: View | None = None
        self._has_moved = False
        self.trail: list[Place] = []
        """Where Back leads, the latest last."""
        # A chapter never waits for the model, and neither waits for a search or an export.
        self.files = Background("files")
        self.analysis = Background("analysis", express=True)
        self.chores = Background("chores")
        self._threads = (self.files, self.analysis, self.chores)
        for thread in self._threads:
            thread.failed.connect(self.say)
        self.files.failed.connect(self._admit_nothing_open)

    def say(self, sentence: str, undo: Callable[[], object] | None = None) -> None:
        self.said.emit(sentence, undo)

    def give_way(self) -> None:
        """Call when the reader has done something, so that its outcome is drawn without a wait."""
        for thread in self._threads:
            thread.give_way()

    def _admit_nothing_open(self) -> None:
        if not self.has_book:
            self.nothing_open.emit()

    def start(self, path: Path | None) -> None:
        """Without a path, goes on with the last book; the first run has the sample story."""
        if not path and (recent := self.library.recent(1)):
            self.open_shelved(recent[0])
        else:
            self.open_file(path or SAMPLE_STORY)

    def open_file(self, path: Path) -> None:
        self._open(lambda: open_book(path))

    def open_shelved(self, shelved: Shelved) -> None:
        self._open(lambda: open_shelved(self.library, shelved))

    def _open(self, opener: Callable[[], Book]) -> None:
        self.save_place_now()

        def load() -> tuple[OpenBook, Place, Chapter]:
            book = opener()
            place = saved_place(self.library, book)
            opened, chapter = OpenBook(book, self.glosser), book.chapter(place.chapter)
            # At the start, the window is still being made.
            page = paragraphs_from(chapter, place.paragraph)
            self.analysis.call("first page", lambda: opened.analysed.chapter(place.chapter).words(page))
            return opened, place, chapter

        self.files.call("book", load, lambda loaded: self._begin(*loaded))

    def _begin(self, opened: OpenBook, place: Place, chapter: Chapter) -> None:
        self.files.drop("chapter")
        self.analysis.drop_all()
        gc.unfreeze()  # The first book was frozen with the rest of the start.
        self.open, self.book, self.has_book = opened, opened.book, True
        self.place, self.chapter, self.view, self.trail = place, chapter, None, []
        self.book_opened.emit()
        self.chapter_opened.emit()

    def go(self, place: Place) -> None:
        """Shows a place, and lets Back return from it."""
        self.go_to(lambda _: place)

    def go_to(self, find: Callable[[Book], Place | None], leave_trail: bool = True) -> None:
        """`find` runs in the background, where it may parse chapters."""
        book = self.book
        self.give_way()

        def load() -> tuple[Place, Chapter] | None:
            place = find(book)
            return place and (place, book.chapter(place.chapter))

        def arrive(loaded: tuple[Place, Chapter] | None) -> None:
            if loaded is None:
                return self.say("That link leads to something that is not in this book.")
            if leave_trail and not self.shows(loaded[0]):
                self.trail.append(self.place)
            same_chapter = loaded[0].chapter == self.place.chapter
            self.place, self.chapter = loaded
            if not same_chapter:
                self.view = None
            (self.jumped if same_chapter else self.chapter_opened).emit()
            return None

        self.files.call("chapter", load, arrive)

    def go_back(self) -> None:
        if self.trail:
            place = self.trail.pop()
            self.go_to(lambda _: place, leave_trail=False)

    def step_chapter(self, step: int, to_end: bool = False) -> None:
        index = self.place.chapter + step
        if index >= len(self.book.chapter_titles):
            self.say("This is the end of the book.")
        elif index >= 0:
            self.go_to(
                lambda book: Place(index, len(book.chapter(index).paragraphs) + 1 if to_end else 0),
                leave_trail=False,
            )

    def shows(self, place: Place) -> bool:
        return bool(self.view and (self.view.first <= place < self.view.last or place == self.view.first))

    def settle(self, place: Place, view: View, by_reader: bool) -> None:
        """The page tells where it has come to rest."""
        self.place, self.view, self._has_moved = place, view, True
        self.give_way()
        book, following = self.book, place.chapter + 1
        self.files.call("place", lambda: save_place(self.library, book, place), urgency=Urgency.NEXT_PAGE)
        if following < len(book.chapter_titles):
            self.files.call("next chapter", lambda: book.chapter(following), urgency=Urgency.AHEAD)
        self.moved.emit(by_reader)

    def save_place_now(self) -> None:
        if self.view and self._has_moved:
            self._has_moved = False
            self.files.drop("place")
            try:
                save_place(self.library, self.book, self.place)
            except GlosslineError as error:  # A full disk must not keep another book from opening.
                self.say(str(error))

    def refresh_profile(self) -> None:
        """Call after any change to the level, the glossary or the wording of hints."""
        self.give_way()
        self.profile = self.reader.profile()
        self.profile_edition += 1
        self.profile_changed.emit()

    @contextmanager
    def _changing_profile(self) -> Iterator[None]:
        """The page is given its new glosses before the commit, and draws them while the disk is written."""
        try:
            with self.reader.database.transaction():
                yield
                self.refresh_profile()
                self.analysis.collect_awaited(SECONDS_TO_GLOSS_A_PAGE)
        except GlosslineError:
            self.refresh_profile()
            raise

    def notice_outside_changes(self) -> None:
        """Refreshes the profile if another program has written to the database."""
        version, self._data_version = self._data_version, self._read_data_version()
        if version != self._data_version:
            self.refresh_profile()

    def _read_data_version(self) -> int:
        return self.reader.database.query("PRAGMA data_version")[0][0]

    def set_level(self, level: str) -> None:
        with self._changing_profile():
            self.reader.set_level(level)

    def mark(
        self,
        lemmas: Iterable[str],
        status: str | None,
        told: str,
        sense: str = WHOLE_WORD,
        met: Encounter | None = None,
    ) -> None:
        """Marks words, and tells the reader so in the sentence given, with Undo beside it."""
        with self._changing_profile():
            self.reader.mark(lemmas, status, sense, met)
        self.say(told, self.undo_mark)

    def undo_mark(self) -> None:
        if self.reader.can_undo:
            self.reader.undo()
            self.refresh_profile()
            self.say("Undone.")

    def change_appearance(self, **changes: Any) -> None:
        self.appearance = replace(self.appearance, **changes)
        self.appearance_changed.emit()
        self.appearance.save(self.reader.database)

    def close(self) -> None:
        self.closing.emit()
        for thread in self._threads:
            thread.stop()
        self.save_place_now()
