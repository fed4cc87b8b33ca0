"""The switch that runs the browser's service while the window is open, and its settings page."""

import threading
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QCheckBox, QWidget

from reader.errors import GlosslineError
from reader.service import DEFAULT_PORT, EXTENSION
from reader.ui.background import Urgency
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, boxed, button, column, label, row

if TYPE_CHECKING:
    from reader.service.server import Service

SETTING = "browser service"


class BrowserSwitch(QObject):
    switched = Signal()
    _reader_changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._lock = threading.Lock()
        self.service: Service | None = None
        self.problem = ""
        self.is_on = bool(session.reader.database.setting(SETTING))
        self._reader_changed.connect(session.refresh_profile)
        session.closing.connect(self._close)
        if self.is_on:
            self._follow_later()

    def turn(self, on: bool) -> None:
        self._session.reader.database.set_setting(SETTING, on)
        self.is_on = on
        self._follow_later()

    def _follow_later(self) -> None:
        self._session.chores.call("service", self._follow, lambda _: self.switched.emit(), Urgency.AHEAD)

    def _close(self) -> None:
        self.is_on = False
        self._follow()

    def _follow(self) -> None:
        """Starts or stops the service, to match the switch."""
        with self._lock:
            self.problem = ""
            if self.service and not self.is_on:
                self.service.stop()
                self.service = None
            elif self.is_on and not self.service:
                reader, glosser = self._session.reader, self._session.glosser.result()
                from reader.service.server import Service

                try:
                    self.service = Service(reader, glosser, DEFAULT_PORT, self._reader_changed.emit)
                except GlosslineError as error:
                    self.problem = str(error)


class BrowserPage(QWidget):
    def __init__(self, switch: BrowserSwitch, _: Session) -> None:
        super().__init__()
        self._switch = switch
        self.box = QCheckBox("Use Glossline in my browser")
        self.box.setChecked(switch.is_on)
        self.box.toggled.connect(switch.turn)
        self.state = label(role="faint")
        self.copy_button = button("Copy the link", self._copy)
        folder = button("Show the extension", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(EXTENSION)))
        self._tools = boxed(
            column(
                row(button("Open a page to paste text into", self._open_page), STRETCH),
                label("To gloss web pages, add the extension to your browser and give it the link.", "faint"),
                row(folder, self.copy_button, STRETCH),
                spacing=10,
            )
        )
        self.setLayout(column(self.box, self.state, self._tools, STRETCH, spacing=10))
        switch.switched.connect(self._show)
        self._show()

    def _show(self) -> None:
        self._tools.setEnabled(self._switch.service is not None)
        self.state.setText(
            self._switch.problem or "It works while Glossline is open. Nothing leaves this computer."
        )

    def _open_page(self) -> None:
        if service := self._switch.service:
            QDesktopServices.openUrl(QUrl(service.link))

    def _copy(self) -> None:
        if service := self._switch.service:
            QGuiApplication.clipboard().setText(service.link)
            self.state.setText("Copied. Paste it into the extension’s options.")
