"""The glossary as a table. It reads only the rows on show, so its size doesn't matter."""

from datetime import date
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from reader.learning.flashcards import Flashcard, flashcard
from reader.store.glossary import Mark, Search
from reader.ui.session import Session

HEADINGS = ("Word", "Meaning", "Status", "Marked")
ROWS_A_PAGE = 100
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class GlossaryModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.search = Search()
        self._count = 0
        self._page = lru_cache(20)(self._read_page)
        self._cells = lru_cache(500)(self._describe)

    def look_for(self, search: Search) -> None:
        self.beginResetModel()
        self.search, self._count = search, self._session.reader.glossary.count(search)
        self._page.cache_clear()
        self._cells.cache_clear()
        self.endResetModel()

    def _read_page(self, number: int) -> list[Mark]:
        return self._session.reader.glossary.find(self.search, number * ROWS_A_PAGE, ROWS_A_PAGE)

    def mark_at(self, row: int) -> Mark | None:
        """None when another program has shortened the glossary since it was counted."""
        page, at = self._page(row // ROWS_A_PAGE), row % ROWS_A_PAGE
        return page[at] if at < len(page) else None

    def flashcard(self, mark: Mark) -> Flashcard:
        reader = self._session.reader
        return flashcard(mark.entry, reader.encounters, reader.observer, self._session.profile)

    def _describe(self, row: int) -> tuple[str, ...]:
        if not (mark := self.mark_at(row)):
            return ("",) * len(HEADINGS)
        meaning = self.flashcard(mark).hint + " (only this meaning)" * bool(mark.sense)
        return (
            mark.lemma,
            meaning,
            mark.status.capitalize(),
            f"{date.fromtimestamp(mark.marked):%d %b %Y}".lstrip("0"),
        )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(HEADINGS)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self._cells(index.row())[index.column()] if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return HEADINGS[section] if is_heading else None


class _Header(QHeaderView):
    def setSelectionModel(self, model: QItemSelectionModel) -> None:
        """Ignores the table's, with which it would ask about every selected row at each painting."""


class GlossaryTable(QTableView):
    def __init__(self, model: GlossaryModel) -> None:
        super().__init__()
        self._model = model
        self.setAccessibleName("Glossary")
        self.setHorizontalHeader(header := _Header(Qt.Orientation.Horizontal))
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        for section, width in ((0, 170), (2, 90), (3, 110)):
            header.resizeSection(section, width)

    def chosen_rows(self) -> list[range]:
        selection = self.selectionModel().selection()
        return [
            range(selection.at(number).top(), selection.at(number).bottom() + 1)
            for number in range(selection.size())
        ]
