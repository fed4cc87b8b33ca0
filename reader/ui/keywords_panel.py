"""The main-idea keywords of a chapter, of the book, or of the paragraph under the pointer."""

import importlib
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from reader.books.book import Place
from reader.ui.background import Urgency
from reader.ui.entry_list import Entry, EntryList
from reader.ui.open_book import OpenBook
from reader.ui.page_view import PageView
from reader.ui.session import Session
from reader.ui.widgets import Choices, boxed, column, drop_down, label, row, styled, tool_button

if TYPE_CHECKING:
    from reader.reading.keywords import BookKeywords, Keyword

SHOWN = {"chapter": 12, "book": 20, "paragraph": 6}


@lru_cache(1)
def _keywords_of(book: OpenBook) -> BookKeywords:
    from reader.reading.keywords import BookKeywords

    return BookKeywords(book.analysed)


class KeywordsPanel(QWidget):
    def __init__(self, session: Session, view: PageView) -> None:
        super().__init__()
        self._session = session
        self._view = view
        self._loaded = False
        self._paragraph: Place | None = None
        self._asked: tuple[object, ...] = ()
        self._stepping: tuple[Keyword, int] | None = None

        self.scope = Choices("Keywords of", {"chapter": "Chapter", "book": "Book", "paragraph": "Paragraph"})
        self.chapters = drop_down("Chapter")
        self.chapters.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        earlier = tool_button("previous", "Keywords of the chapter before", lambda: self._browse(-1))
        later = tool_button("next", "Keywords of the chapter after", lambda: self._browse(1))
        self._browser = boxed(row(earlier, self.chapters, later, spacing=2))
        self._status = label(role="faint")
        self._status.setMargin(8)
        self.list = EntryList("Keywords")
        self.by_frequency = styled(QCheckBox("Rank by count alone"), "faint")
        self.setLayout(column(self.scope, self._browser, self._status, self.list, self.by_frequency))
        self.setFocusProxy(self.list)

        for changed in (
            self.scope.chosen,
            self.chapters.activated,
            self.by_frequency.toggled,
            session.profile_changed,
        ):
            changed.connect(self._refresh)
        self.list.chosen.connect(self._step)
        session.book_opened.connect(self._list_chapters)
        session.chapter_opened.connect(self._follow_chapter)
        view.paragraph_pointed.connect(self._follow_pointer)
        view.blank_clicked.connect(self.stop_stepping)
        view.glosses_drawn.connect(self._load)

    def _load(self) -> None:
        """NLTK takes a second to import, so it waits for the first pages, and keeps off their thread."""

        def loaded(_: object) -> None:
            self._loaded = True
            self._refresh()

        def begin(_: object) -> None:
            self._view.glosses_drawn.disconnect(self._load)
            session.chores.call(
                "keywords", lambda: importlib.import_module("reader.reading.keywords"), loaded
            )

        session = self._session
        session.analysis.call("keywords' turn", lambda: None, begin, Urgency.NEXT_PAGE)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _list_chapters(self) -> None:
        self._stepping = None
        self.chapters.clear()
        self.chapters.addItems(list(self._session.book.chapter_titles))

    def _follow_chapter(self) -> None:
        self._paragraph = None
        self.chapters.setCurrentIndex(self._session.place.chapter)
        self._refresh()

    def _follow_pointer(self, paragraph: Place) -> None:
        self._paragraph = paragraph
        self._refresh()

    def _browse(self, step: int) -> None:
        self.chapters.setCurrentIndex(
            max(0, min(self.chapters.currentIndex() + step, self.chapters.count() - 1))
        )
        self._refresh()

    def _refresh(self) -> None:
        session, scope = self._session, self.scope.value
        self._browser.setVisible(scope == "chapter")
        if not (self._loaded and self.isVisible()):
            self._say("" if self.list.entries or not session.has_book else "Finding the keywords…")
            return
        book, profile, by_frequency = session.open, session.profile, self.by_frequency.isChecked()
        chapter, paragraph = self.chapters.currentIndex(), self._paragraph
        subject = (book, scope, {"chapter": chapter, "paragraph": paragraph}.get(scope), by_frequency)
        if self._asked == (subject, session.profile_edition):
            return
        if self._asked[:1] != (subject,):
            self.list.set_entries([])
            self._say("Reading the whole book…" if scope == "book" else "Finding the keywords…")
        self._asked = (subject, session.profile_edition)

        def find() -> Iterator[list[Keyword] | None]:
            keywords = _keywords_of(book)
            if scope == "book":
                yield from keywords.prepare()
                yield keywords.whole_book(profile, SHOWN[scope], by_frequency)
            elif scope == "chapter":
                yield from book.analysed.analyse(chapter)
                yield keywords.chapter(chapter, profile, SHOWN[scope], by_frequency)
            else:
                yield keywords.paragraph(paragraph, profile, SHOWN[scope], by_frequency) if paragraph else []

        session.analysis.run("keywords", find(), self._show, Urgency.SIDEBAR)

    def _say(self, status: str) -> None:
        self._status.setText(status)
        self._status.setVisible(bool(status))

    def _show(self, keywords: list[Keyword]) -> None:
        if keywords != [entry.value for entry in self.list.entries]:
            self.list.set_entries(
                Entry(each.term, each, each.hint or "", str(each.count)) for each in keywords
            )
        unpointed = self.scope.value == "paragraph" and self._paragraph is None
        self._say("" if keywords else "Point at a paragraph." if unpointed else "There are no keywords here.")

    def _step(self, entry: Entry) -> None:
        """The first click goes to the next occurrence from this page on, and each further one to the next."""
        keyword, session = entry.value, self._session
        places = [place for place, _ in keyword.occurrences]
        if not places:
            return
        if self._stepping and self._stepping[0] == keyword:
            index = (self._stepping[1] + 1) % len(places)
        else:
            here = session.view.first if session.view else session.place
            index = next((index for index, place in enumerate(places) if place >= here), 0)
        self._set_stepping((keyword, index))
        session.go(places[index])

    def stop_stepping(self) -> None:
        self._set_stepping(None)
        self.list.clearSelection()

    def _set_stepping(self, stepping: tuple[Keyword, int] | None) -> None:
        self._stepping = stepping
        for entry in self.list.entries:
            current = stepping and entry.value == stepping[0]
            entry.badge = (
                f"{stepping[1] + 1} of {len(entry.value.occurrences)}"
                if stepping and current
                else str(entry.value.count)
            )
        self.list.viewport().update()
        self._view.show_matches(*((stepping[0].occurrences, stepping[1]) if stepping else ((), 0)))
