"""Offers, at the foot of the sidebar, to find the reader's level or to change it."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from reader.ui.session import Session
from reader.ui.widgets import STRETCH, boxed, button, column, label, row, styled


class Offer(QFrame):
    def __init__(self, parent: QWidget, session: Session, open_dialog: Callable[[str], object]) -> None:
        super().__init__(parent)
        styled(self, "popover")
        self.setAccessibleName("Your level")
        self._session = session
        self._suggestion: str | None = None
        self.question = label(role="strong")
        self.quiz_button = button("Take a short quiz", lambda: open_dialog("quiz"), "primary")
        self.accept_button = button("Change", self._accept, "primary")
        self.decline_button = button("Not now", self._decline, "link")
        self._choose = button("Choose my level", lambda: open_dialog("level"), "link")
        links = boxed(row(self._choose, STRETCH, self.decline_button))
        self.setLayout(column(self.question, self.quiz_button, self.accept_button, links, margins=(12, 10)))
        session.profile_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        levels = self._session.reader.levels
        is_first, standing = not levels.was_offered, levels.standing()
        self._suggestion = standing.suggestion
        self.question.setText(
            "Get hints for just the words that you don’t know."
            if is_first
            else f"Going by your words, {self._suggestion} may suit you better than {standing.name}."
        )
        self.accept_button.setText(f"Change to {self._suggestion}")
        self.decline_button.setText("Not now" if is_first else f"Keep {standing.name}")
        self.accept_button.setVisible(not is_first)
        self.quiz_button.setVisible(is_first)
        self._choose.setVisible(is_first)
        self.setVisible(is_first or bool(self._suggestion))

    def _accept(self) -> None:
        if self._suggestion:
            self._session.set_level(self._suggestion)

    def _decline(self) -> None:
        self._session.reader.levels.decline()
        self._refresh()
