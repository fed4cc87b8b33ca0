"""The analysis cache. It is disposable: whatever goes wrong with it, reading carries on."""

import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

SIZE_LIMIT = 300 * 2**20
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SETUP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS entry (age INTEGER PRIMARY KEY, key BLOB UNIQUE, value BLOB);
"""
_BYTES_USED = """
SELECT (page_count - freelist_count) * page_size
FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""


class Cache:
    """Bytes by key. Past its size limit, the oldest quarter goes."""

    def __init__(self, path: Path, size_limit: int = SIZE_LIMIT) -> None:
        self._path = path
        self._size_limit = size_limit
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        found = {}

        def read(connection: sqlite3.Connection) -> None:
            for key in keys:
                for (value,) in connection.execute("SELECT value FROM entry WHERE key = ?", (key,)):
                    # zlib's checksum catches damage that SQLite cannot see.
                    with suppress(zlib.error, TypeError):
                        found[key] = zlib.decompress(value)

        self._attempt(read)
        return found

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        def write(connection: sqlite3.Connection) -> None:
            rows = [(key, zlib.compress(value, 1)) for key, value in entries.items()]
            connection.executemany("REPLACE INTO entry (key, value) VALUES (?, ?)", rows)
            if connection.execute(_BYTES_USED).fetchone()[0] > self._size_limit:
                connection.execute(
                    "DELETE FROM entry WHERE age <= (SELECT (3 * min(age) + max(age)) / 4 FROM entry)"
                )

        if entries:
            self._attempt(write)

    def _attempt(self, action: Callable[[sqlite3.Connection], None]) -> None:
        with self._lock, suppress(OSError):
            try:
                if not self._connection:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    self._connection = sqlite3.connect(self._path, timeout=1, check_same_thread=False)
                    self._connection.executescript(_SETUP)
                with self._connection:
                    action(self._connection)
            except sqlite3.Error as error:
                if self._connection:
                    self._connection.close()
                    self._connection = None
                if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                    for suffix in ("", "-wal", "-shm"):
                        Path(f"{self._path}{suffix}").unlink(missing_ok=True)
