"""Starts the window.

Imports wait inside the functions, so that the model and the book load while Qt does.
"""

import gc
import importlib
import os
import signal
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from reader.reading.reader import Reader
from reader.store.recovery import DatabaseLost
from reader.ui.inbox import Inbox
from reader.ui.libraries import explain_missing_libraries
from reader.ui.memory import SECONDS_TO_START, begin_collecting
from reader.ui.pyside import start_pyside

if TYPE_CHECKING:
    from reader.reading.glosser import Glosser
    from reader.ui.application import Application

# Without a graphics driver, joining the page's small tiles takes longer than drawing them.
ONE_TILE = "--default-tile-width=2048 --default-tile-height=2048"


def run(book_path: Path | None) -> int:
    inbox = Inbox()
    if inbox.hand_over(book_path):
        return 0
    gc.disable()
    start_pyside()
    glosser = start_glosser()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with explain_missing_libraries():
        from reader.ui.session import Session

        try:
            session = Session(Reader(), glosser)
        except DatabaseLost as lost:
            start_qt()
            from reader.ui.learning.recovery import RecoveryDialog

            print(lost, file=sys.stderr)
            if not RecoveryDialog(lost).exec():
                return 1
            session = Session(Reader(), glosser)
        session.start(book_path)
        application = start_qt()
        from PySide6.QtCore import QTimer

        from reader.ui.window import Window

    window = Window(session)
    sys.excepthook = window.show_error
    window.show()
    application.receive_books(inbox)
    QTimer.singleShot(1000 * SECONDS_TO_START, begin_collecting)
    # The window's thread would otherwise wait up to 5 ms behind analysis for each call into Python.
    sys.setswitchinterval(0.0005)
    return application.exec()


def start_glosser() -> Future[Glosser]:
    def load() -> Glosser:
        from reader.reading.glosser import Glosser

        return Glosser()

    return ThreadPoolExecutor(1, "model").submit(load)


@cache
def start_qt() -> Application:
    # Nothing that a book asks for may be looked up, and a request filter misses <link rel=preconnect>.
    flags = os.environ.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = (
        f'{flags} --host-resolver-rules="MAP * ~NOTFOUND" --no-proxy-server --no-unsandboxed-zygote'
    )
    if sys.platform == "linux" and "QT_QUICK_BACKEND" not in os.environ:
        # A page of text is drawn sooner, and in less memory, without loading a graphics driver.
        os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] += f" --disable-gpu {ONE_TILE}"
        os.environ.update(QT_QUICK_BACKEND="software", QT_XCB_GL_INTEGRATION="none", QSG_RHI_BACKEND="null")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.environ["QTWEBENGINE_DISABLE_SANDBOX"] = "1"  # Chromium cannot sandbox root, and would abort.

    from reader.ui.application import Application
    from reader.ui.icons import application_icon
    from reader.ui.scheme import register_scheme

    # Qt WebEngine has to be loaded before the application is made.
    importlib.import_module("PySide6.QtWebEngineWidgets")
    register_scheme()
    application = Application(["glossline", "-style", "Fusion"])
    application.setApplicationName("Glossline")
    application.setDesktopFileName("glossline")
    application.setWindowIcon(application_icon())
    return application
