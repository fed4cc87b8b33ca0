"""Runs the real `glossline` command in this process, and hands over its window once it is made."""

import os
import sys

from reader.cli.main import main
from reader.ui import app


def launch(arguments, on_window):
    start_qt = app.start_qt

    def start_and_watch():
        application = start_qt()
        from PySide6.QtCore import QTimer

        def hand_over():
            on_window(next(widget for widget in application.topLevelWidgets() if hasattr(widget, "session")))

        QTimer.singleShot(0, hand_over)
        return application

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app.start_qt = start_and_watch
    sys.exit(main(arguments))
