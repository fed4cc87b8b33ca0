"""Joins learning to the window. The dialogs are imported only when one is opened."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer

from reader.errors import GlosslineError
from reader.store import readers
from reader.ui.learning.offer import Offer
from reader.ui.learning.watcher import Watcher
from reader.ui.widgets import button

if TYPE_CHECKING:
    from reader.ui.window import Window

MINUTES_BETWEEN_BACKUPS = 15


class Learning(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._session = session = window.session
        self._is_recovering = False
        self.watcher = Watcher(session, window.view, window.card)
        self.offer = Offer(window.sidebar, session, self.open)
        window.sidebar.add_foot(button("Words to learn first…", partial(self.open, "preview"), "link"))
        window.sidebar.add_foot(self.offer)
        for name, title, keys, section in (
            ("preview", "Words to learn first…", ("Ctrl+E",), "learning"),
            ("review", "Review my words…", ("Ctrl+R",), "learning"),
            ("glossary", "My glossary…", ("Ctrl+G",), "learning"),
            ("level", "My level…", (), "learning"),
            ("readers", "Readers and backups…", (), "window"),
        ):
            window.commands.add(name, title, partial(self.open, name), keys, section, name == "preview")

        timer = QTimer(self, interval=MINUTES_BETWEEN_BACKUPS * 60_000)
        timer.timeout.connect(lambda: session.chores.call("backup", session.reader.database.back_up_changes))
        timer.start()
        session.closing.connect(self._back_up)
        session.said.connect(self._recover_if_lost)
        window.view.glosses_drawn.connect(self._greet, Qt.ConnectionType.SingleShotConnection)

    def _greet(self) -> None:
        """On a shared computer, so that nobody marks words in another's glossary."""
        if len(readers.everyone()) > 1 and not self._window.notice.isVisible():
            self._session.say(f"Hello, {self._session.reader.person.name}. The menu can switch readers.")

    def open(self, name: str) -> Any:
        from reader.ui.learning.dialogs import DIALOGS

        dialog = DIALOGS[name](self._window)
        self._session.closing.connect(dialog.reject)
        dialog.open()
        return dialog

    def _back_up(self) -> None:
        # The changes themselves are saved, and the window has gone.
        with suppress(GlosslineError):
            self._session.save_place_now()
            self._session.reader.database.back_up_changes()

    def _recover_if_lost(self) -> None:
        if self._session.reader.database.lost and not self._is_recovering:
            from reader.ui.learning.recovery import recover_window

            self._is_recovering = True
            QTimer.singleShot(0, self, partial(recover_window, self._window))
