"""Writes a copy of the open book with this reader's glosses built in."""

import threading
from itertools import count
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from reader.ui.files import choose_destination
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, Dialog, button, column, label, row


class _Cancelled(Exception):
    pass


def export_with_glosses(parent: QWidget, session: Session) -> None:
    if path := choose_destination(
        parent, session.book, "Export with glosses", "with glosses", "EPUB", ".epub"
    ):
        ExportDialog(parent, session, path).open()


class ExportDialog(Dialog):
    """Shows progress. Closing it stops the export."""

    _advanced = Signal(int)

    def __init__(self, parent: QWidget, session: Session, path: Path) -> None:
        super().__init__(parent, "Export with glosses")
        bar = QProgressBar(maximum=len(session.book.chapter_titles), textVisible=False)
        bar.setAccessibleName("Progress")
        cancel = row(STRETCH, button("Cancel", self.reject))
        self.setLayout(column(label(f"Writing {path.name}…"), bar, cancel, spacing=12, margins=(20, 16)))
        self.setMinimumWidth(360)
        self._advanced.connect(bar.setValue)
        book, profile, chapters, cancelled = session.open, session.profile, count(), threading.Event()

        def advance(_: object) -> None:
            if cancelled.is_set():
                raise _Cancelled
            self._advanced.emit(next(chapters))

        def stop() -> None:
            session.chores.drop("export")
            cancelled.set()

        def finish(_: object) -> None:
            self.accept()
            session.say(f"Saved as {path.name}.")

        self.finished.connect(stop)
        session.closing.connect(self.reject)
        session.chores.failed.connect(self.reject)
        session.chores.call("export", lambda: book.analysed.export(path, profile, advance), finish)
