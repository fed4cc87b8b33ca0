"""Keeps to one window: a later start leaves its book in the inbox of the one that is running.

The inbox is a folder, so it is as private as the reader's other files, is the same on every system, and
takes requests while the window is still starting. Nothing here needs Qt, so a later start ends quickly.
"""

import json
import os
import socket
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reader.folders import cache_folder

PATIENCE_SECONDS = 15.0
"""A window that takes no request for so long is stuck, and the later start opens one of its own."""
SECONDS_BETWEEN_LOOKS = 0.02
ACTIVATION_TOKEN = "XDG_ACTIVATION_TOKEN"


class Request(NamedTuple):
    book: Path | None
    activation_token: str = ""
    """Wayland lets a window come to the front only with the token that the file manager gave out."""


class Inbox:
    def __init__(self) -> None:
        # A school's computers may share one home folder, and a book must open on the screen it was asked on.
        screen = (socket.gethostname(), os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY"))
        whose = (screen, os.environ.get("GLOSSLINE_READER"))
        self.folder = cache_folder() / f"window-{zlib.crc32(repr(whose).encode()):08x}"
        self._lock: sqlite3.Connection | None = None

    @property
    def is_ours(self) -> bool:
        return self._lock is not None

    def hand_over(self, book: Path | None) -> bool:
        """True if a running window has taken the book. Otherwise this process should open the window."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            return not self._claim() and self._is_taken(self._leave(book))
        except OSError, sqlite3.Error:
            return False  # On a full or read-only disk, a second window is better than none.

    def take(self) -> Iterator[Request]:
        """Oldest first. Removing a request tells its sender that it has arrived."""
        for file in sorted(self.folder.glob("*.request")):
            with suppress(OSError, ValueError):
                content = file.read_bytes()
                file.unlink()
                book, token, sent = json.loads(content)
                if time.time() - sent < PATIENCE_SECONDS:
                    yield Request(book and Path(book), token)

    def _claim(self) -> bool:
        """SQLite's lock works on every system, and ends with the process however that ends."""
        lock = sqlite3.connect(self.folder / "lock", timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            # Of two that ask for this at the same moment one wins; with EXCLUSIVE, both could lose.
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        else:
            self._lock = lock
        return self.is_ours

    def _leave(self, book: Path | None) -> Path:
        if sys.platform == "win32":
            import ctypes

            any_process = -1
            ctypes.windll.user32.AllowSetForegroundWindow(any_process)
        draft = self.folder / f"{time.time_ns()}-{os.getpid()}"
        request = [book and str(book.absolute()), os.environ.get(ACTIVATION_TOKEN, ""), time.time()]
        draft.write_text(json.dumps(request), encoding="ascii")
        return draft.replace(draft.with_suffix(".request"))

    def _is_taken(self, request: Path) -> bool:
        deadline = time.monotonic() + PATIENCE_SECONDS
        # A window that is closing takes nothing, and then gives up its claim.
        while request.exists() and time.monotonic() < deadline and not self._claim():
            time.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            request.unlink()
        except FileNotFoundError:
            return True
        return False
