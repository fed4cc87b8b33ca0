"""A reader's profile for a process that keeps running while other processes change it."""

import threading

from reader.glossing.profile import Profile
from reader.reading.reader import Reader


class LiveProfile:
    """Call it for the present profile, made again only after a write. Safe to share between threads."""

    def __init__(self, reader: Reader, level: str | None = None) -> None:
        self._reader = reader
        self._level = level
        self._lock = threading.Lock()
        self._edition = self._read_edition()
        self._profile = reader.profile(level)

    def _read_edition(self) -> object:
        with self._reader.database.unchanging() as outside_changes:
            return outside_changes, self._reader.database.query("SELECT total_changes()")

    def __call__(self) -> Profile:
        with self._lock:
            if (edition := self._read_edition()) != self._edition:
                self._profile, self._edition = self._reader.profile(self._level), edition
            return self._profile
