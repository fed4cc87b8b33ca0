"""What the dialogs of learning share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QLayout, QWidget

from reader.errors import GlosslineError
from reader.store.encounters import Encounter
from reader.ui.popover import announce
from reader.ui.widgets import Dialog, label

if TYPE_CHECKING:
    from reader.ui.window import Window

MARGINS = (24, 20)
WORD_LISTS = "Word lists (*.txt *.csv *.tsv *.xlsx *.words *.db *.sqlite3);;All files (*)"


class SentenceLabel(QLabel):
    """A sentence with its word in bold. The text is escaped, so it stays text."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setProperty("role", role)

    def show_sentences(self, met: list[Encounter]) -> None:
        self.setText("".join(f"<p style='margin: 3px 0'>{each.as_html()}</p>" for each in met))
        self.setAccessibleName(" ".join(each.sentence for each in met))
        self.setVisible(bool(met))


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def press_with(target: QAbstractButton, *keys: str) -> None:
    for key in keys:
        QShortcut(QKeySequence(key), target, target.click).setAutoRepeat(False)


def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    name = QFileDialog.getOpenFileName(parent, title, str(Path.home()), kinds)[0]
    return Path(name) if name else None


def file_to_write(parent: QWidget, title: str, suggestion: str) -> Path | None:
    """It gets the suggestion's suffix if it has another."""
    suffix = Path(suggestion).suffix
    name = QFileDialog.getSaveFileName(parent, title, str(Path.home() / suggestion), f"*{suffix}")[0]
    return Path(name if name.lower().endswith(suffix) else name + suffix) if name else None


class LearningDialog(Dialog):
    """It covers the window's notice, so it tells of results and failures in its own `status`."""

    def __init__(self, window: Window, title: str, width: int) -> None:
        super().__init__(window, title)
        self.owner = window
        self.session = window.session
        self.reader = window.session.reader
        self.status = label(role="faint")
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.is_busy = False
        self._is_closed = False
        self.setMinimumWidth(width)
        self.finished.connect(lambda: setattr(self, "_is_closed", True))
        self.session.said.connect(self._repeat)

    def _repeat(self, sentence: str) -> None:
        self.status.setText(sentence)

    def tell(self, sentence: str) -> None:
        self.status.setText(sentence)
        announce(self, sentence)

    def in_background[T](self, work: Callable[[], T], receive: Callable[[T], object], waiting: str) -> None:
        """One job at a time. If the dialog is closed meanwhile, the page still follows the change."""
        if self.is_busy:
            return
        session, self.is_busy = self.session, True
        self.tell(waiting)

        def attempt() -> T | GlosslineError:
            try:
                return work()
            except GlosslineError as error:
                return error

        def finish(outcome: T | GlosslineError) -> None:
            self.is_busy = False
            if isinstance(outcome, GlosslineError):
                session.say(str(outcome))
            elif self._is_closed:
                session.refresh_profile()
            else:
                receive(outcome)

        session.chores.call(f"learning {id(self)}", attempt, finish)
