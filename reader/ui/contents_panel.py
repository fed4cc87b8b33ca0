"""The book's table of contents."""

from PySide6.QtGui import QShowEvent

from reader.books.book import Book, ContentsEntry, Place
from reader.ui.entry_list import Entry, EntryList
from reader.ui.session import Session


class ContentsPanel(EntryList):
    def __init__(self, session: Session) -> None:
        super().__init__("Contents")
        self._session = session
        session.book_opened.connect(lambda: self.set_entries([]))
        session.chapter_opened.connect(self._refresh)
        self.chosen.connect(lambda entry: self._go(entry.value))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not (self._session.has_book and self.isVisible()):
            return
        contents, chapter = self._session.book.contents, self._session.place.chapter
        if not self.entries:
            self.set_entries(Entry(entry.title, entry, depth=entry.depth) for entry in contents)
        if self.current and self.current.value.chapter == chapter:
            return
        begun = [(entry.chapter, -index) for index, entry in enumerate(contents) if entry.chapter <= chapter]
        self.setCurrentRow(-max(begun)[1] if begun else -1)

    def _go(self, entry: ContentsEntry) -> None:
        def find(book: Book) -> Place:
            place = book.locate(entry.href)
            return place if place and place.chapter == entry.chapter else Place(entry.chapter)

        self._session.go_to(find)
