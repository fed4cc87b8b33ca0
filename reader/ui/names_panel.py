"""The people and places met so far."""

from collections.abc import Iterator
from functools import lru_cache
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from reader.books.book import Place
from reader.ui.background import Urgency
from reader.ui.entry_list import Entry, EntryList
from reader.ui.open_book import OpenBook
from reader.ui.page_view import PageView
from reader.ui.session import Session
from reader.ui.widgets import Choices, column, label

if TYPE_CHECKING:
    from reader.reading.cast import Cast, Name

MOST_SHOWN = 200
LONGEST_INTRODUCTION = 130


@lru_cache(1)
def _cast_of(book: OpenBook) -> Cast:
    from reader.reading.cast import Cast

    return Cast(book.analysed)


class NamesPanel(QWidget):
    def __init__(self, session: Session, view: PageView) -> None:
        super().__init__()
        self._session = session
        self._view = view
        self._names: list[Name] | None = None
        self._limit: Place | None = None
        self._looking_back = False
        self.kind = Choices("Names of", {"people": "People", "places": "Places"})
        self._status = label(role="faint")
        self._status.setMargin(8)
        self.list = EntryList("People and places")
        self.setLayout(column(self.kind, self._status, self.list))
        self.setFocusProxy(self.list)

        self.kind.chosen.connect(self._list_names)
        self.list.chosen.connect(self._look_back)
        session.book_opened.connect(self._forget)
        session.moved.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.analysis.drop("names")
        self._limit, self._looking_back = None, False
        self._view.show_matches([])

    def _forget(self) -> None:
        self._names, self._limit, self._looking_back = None, None, False
        self._list_names()

    def _refresh(self) -> None:
        book, view = self._session.has_book and self._session.open, self._session.view
        if not (book and view and self.isVisible()):
            return
        # A look back at where someone came in leaves the list as it was.
        if self._limit and (view.last == self._limit or (self._looking_back and view.last < self._limit)):
            return
        self._limit, self._looking_back = view.last, False

        def find() -> Iterator[list[Name] | None]:
            yield from _cast_of(book).prepare(view.last.chapter)
            yield _cast_of(book).before(view.last)

        self._session.analysis.run("names", find(), self._show, Urgency.SIDEBAR)

    def _show(self, names: list[Name]) -> None:
        self._names = names
        self._list_names()

    def _list_names(self) -> None:
        wanted = [name for name in self._names or () if name.is_place == (self.kind.value == "places")]
        # Those of this page come first, for they are who the reader is wondering about.
        wanted.sort(key=lambda name: not self._session.shows(name.mentions[-1][0]))
        self.list.set_entries(
            Entry(name.name, name, _introduction(name), str(len(name.mentions)))
            for name in wanted[:MOST_SHOWN]
        )
        status = "Reading up to this page…" if self._names is None else f"No {self.kind.value} so far."
        self._status.setText(status)
        self._status.setVisible(not wanted)

    def _look_back(self, entry: Entry) -> None:
        self._looking_back = True
        self._view.show_matches(entry.value.mentions, 0)
        self._session.go(entry.value.mentions[0][0])


def _introduction(name: Name) -> str:
    """The part of the sentence that holds the name."""
    sentence = name.introduction
    start = sentence.rfind(" ", 0, max(sentence.find(name.name) - LONGEST_INTRODUCTION // 2, 0)) + 1
    return ("…" if start else "") + shorten(sentence[start:], LONGEST_INTRODUCTION, placeholder="…")
