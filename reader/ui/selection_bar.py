"""What can be done with selected words."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from reader.reading.position import text_between
from reader.ui.notes_panel import NotesPanel
from reader.ui.page_view import PageView
from reader.ui.popover import Popover
from reader.ui.session import Session
from reader.ui.widgets import button, row


class SelectionBar(Popover):
    def __init__(self, stage: QWidget, session: Session, view: PageView, notes: NotesPanel) -> None:
        super().__init__(stage, "Selection")
        self._session = session
        self._view = view
        self.buttons = [
            button("Highlight", notes.highlight, "choice"),
            button("Write a note", lambda: notes.highlight(with_comment=True), "choice"),
            button("Copy", self.copy, "choice"),
        ]
        for each in self.buttons:
            each.clicked.connect(self.hide)
        self.setLayout(row(*self.buttons, spacing=2, margins=(6, 5)))
        view.selection_dragged.connect(self._offer)
        view.customContextMenuRequested.connect(self._offer)

    def _offer(self) -> None:
        if self._view.selection:
            self.show_beside(self._view.selection_rect)

    def copy(self) -> None:
        """Takes the words from the book, not the screen, which may hold hints or simpler words."""
        if self._view.selection:
            QGuiApplication.clipboard().setText(text_between(self._session.chapter, *self._view.selection))
