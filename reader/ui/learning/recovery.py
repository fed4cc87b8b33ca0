"""Offers the last good backup after damage, and opens the window anew for another reader or backup."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from reader.errors import GlosslineError
from reader.reading.reader import Reader
from reader.reading.restoring import restore, start_afresh
from reader.store.readers import Person
from reader.store.recovery import DatabaseLost
from reader.ui.learning.parts import MARGINS
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, button, column, label, row

if TYPE_CHECKING:
    from reader.ui.window import Window

_reopened: list[Window] = []
"""A window has no parent to keep it alive."""


class RecoveryDialog(QDialog):
    """Accepted once the database can be opened again."""

    def __init__(self, lost: DatabaseLost, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Glossline")
        self._lost = lost
        cause = "was damaged, and has been set aside" if lost.set_aside else "is missing"
        offer = f"The last good backup is from {lost.backup.when}." if lost.backup else "It has no backup."
        self.text = label(f"The file that holds your words and notes {cause}. {offer}")
        self.restore_button = button("Go back to that backup", lambda: self._finish(True), "primary")
        self.fresh_button = button("Start afresh", lambda: self._finish(False))
        choices = row(button("Quit", self.reject), STRETCH, self.fresh_button, self.restore_button)
        self.setLayout(column(self.text, choices, spacing=16, margins=MARGINS))
        self.restore_button.setVisible(bool(lost.backup))
        (self.restore_button if lost.backup else self.fresh_button).setFocus()
        self.setMinimumWidth(460)

    def _finish(self, restores: bool) -> None:
        try:
            (restore if restores else start_afresh)(self._lost.path)
        except GlosslineError as error:
            self.text.setText(str(error))
        else:
            self.accept()


def recover_window(window: Window) -> None:
    """For damage that comes to light while reading."""
    lost = window.session.reader.database.lost
    if isinstance(lost, DatabaseLost):
        window.notice.hide()
        dialog = RecoveryDialog(lost, window)
        dialog.accepted.connect(
            lambda: reopen(window, window.session.reader.person, "You can go on reading.")
        )
        dialog.rejected.connect(window.close)
        dialog.open()


def reopen(window: Window, person: Person, told: str = "", backup: Path | None = None) -> bool:
    """Every part of a window holds on to its reader's data, so a new window is the sure way to change it."""
    try:
        reader = Reader(person)
    except DatabaseLost as lost:
        if not RecoveryDialog(lost, window).exec():
            return False
        reader = Reader(person)
    old, geometry = window.session, window.saveGeometry()
    quits = QApplication.quitOnLastWindowClosed()
    QApplication.setQuitOnLastWindowClosed(False)
    # The old window closes first, or it would write its place and layout over what is restored.
    window.close()
    old.reader.database.close()
    try:
        if backup:
            reader.database.restore(backup)
    except GlosslineError as error:
        told = str(error)
    session = Session(reader, old.glosser)
    session.start(None)
    fresh = type(window)(session)
    if sys.excepthook == window.show_error:
        sys.excepthook = fresh.show_error
    fresh.restoreGeometry(geometry)
    fresh.show()
    if told:
        session.book_opened.connect(lambda: session.say(told), Qt.ConnectionType.SingleShotConnection)
    QApplication.setQuitOnLastWindowClosed(quits)
    _reopened[:] = [fresh]
    window.deleteLater()
    return True
