"""Search in the book."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from reader.reading.search import Match, forms_of, search
from reader.ui.entry_list import Entry, EntryList
from reader.ui.page_view import PageView
from reader.ui.session import Session
from reader.ui.widgets import column, label, styled

MOST_MATCHES = 1000
TYPING_PAUSE_MS = 300


class SearchPanel(QWidget):
    def __init__(self, session: Session, view: PageView) -> None:
        super().__init__()
        self._session = session
        self._view = view
        self.field = QLineEdit(placeholderText="Search this book", clearButtonEnabled=True, maxLength=200)
        self.field.setAccessibleName("Search this book")
        self.all_forms = styled(QCheckBox("Whole words, in any form (go, went)"), "faint")
        self.status = label(role="faint")
        self.list = EntryList("Results")
        self.setLayout(column(self.field, self.all_forms, self.status, self.list))
        self.setFocusProxy(self.field)

        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.field.textChanged.connect(lambda: self._pause.start())
        self.field.returnPressed.connect(self._step)
        self.all_forms.toggled.connect(self._search)
        self.list.chosen.connect(self._go)
        session.book_opened.connect(self.field.clear)
        session.book_opened.connect(self._search)

    def hideEvent(self, event: QHideEvent) -> None:
        self._view.show_matches([])

    def _search(self) -> None:
        session, query, all_forms = self._session, self.field.text(), self.all_forms.isChecked()
        session.chores.drop("search")
        self.list.set_entries([])
        self._view.show_matches([])
        self.status.setText("Searching…" if query.strip() and session.has_book else "")
        if not self.status.text():
            return
        book = session.book

        def find() -> Iterator[tuple[list[Match], bool] | None]:
            room = MOST_MATCHES
            forms = partial(forms_of, session.glosser.result().lemmatizer) if all_forms else None
            for matches in search(book, query, forms):
                yield (matches[:room], False) if matches else None
                if (room := room - len(matches)) <= 0:
                    break
            yield [], True

        session.chores.run("search", find(), lambda found: self._add(*found))

    def _add(self, matches: list[Match], finished: bool) -> None:
        titles = self._session.book.chapter_titles
        self.list.add_entries(Entry(match.excerpt, match, titles[match.place.chapter]) for match in matches)
        count = len(self.list.entries)
        if finished:
            found = (
                f"The first {count:,} places"
                if count == MOST_MATCHES
                else f"{count} place{'s' * (count != 1)}"
            )
            self.status.setText(found if count else "Not found")
        if finished or (matches and matches[0].place.chapter == self._session.place.chapter):
            self._mark()

    def _mark(self) -> None:
        row = self.list.currentRow()
        self._view.show_matches((entry.value[:2] for entry in self.list.entries), row if row >= 0 else None)

    def _step(self) -> None:
        if self.list.entries and not self._pause.isActive():
            self.list.setCurrentRow((self.list.currentRow() + 1) % len(self.list.entries))
            self._go(self.list.entries[self.list.currentRow()])

    def _go(self, entry: Entry) -> None:
        self._mark()
        self._session.go(entry.value.place)
