"""Brings books that are opened from outside to the window: by a later start, or by the macOS Finder."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QFileSystemWatcher, Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from reader.ui.inbox import ACTIVATION_TOKEN, Inbox, Request

if TYPE_CHECKING:
    from reader.ui.window import Window


class Application(QApplication):
    _early_request: Request | None = None

    def receive_books(self, inbox: Inbox) -> None:
        """Call once the window is shown."""
        if request := self._early_request:
            self._early_request = None
            self._serve(request)
        if inbox.is_ours:
            watcher = QFileSystemWatcher([str(inbox.folder)], self)
            watcher.directoryChanged.connect(lambda: self._empty(inbox))
            self._empty(inbox)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._serve(Request(Path(event.file())))
            return True
        return super().event(event)

    def _window(self) -> Window | None:
        """Looked for each time, because changing the reader replaces it."""
        shown = (
            each for each in self.topLevelWidgets() if isinstance(each, QMainWindow) and each.isVisible()
        )
        return cast("Window | None", next(shown, None))

    def _empty(self, inbox: Inbox) -> None:
        if self._window():
            for request in inbox.take():
                self._serve(request)

    def _serve(self, request: Request) -> None:
        window = self._window()
        if window is None:
            self._early_request = request
            return
        if request.book:
            window.session.open_file(request.book)
        if request.activation_token:
            os.environ[ACTIVATION_TOKEN] = request.activation_token
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
