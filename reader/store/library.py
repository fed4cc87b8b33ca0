"""The books that a reader has opened, and where each was left."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from reader.store.database import Database


class Shelved(NamedTuple):
    fingerprint: str
    path: Path
    title: str
    author: str
    anchor: str
    progress: float


_COLUMNS = ", ".join(Shelved._fields)


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    def remember(self, book: Shelved, is_being_read: bool = True) -> None:
        values = (book.fingerprint, os.fsencode(book.path), *book[2:], time.time() if is_being_read else 0)
        with self._database.transaction() as connection:
            connection.execute(
                f"REPLACE INTO book ({_COLUMNS}, last_read) VALUES (?, ?, ?, ?, ?, ?, ?)", values
            )

    def move(self, fingerprint: str, path: Path) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE book SET path = ? WHERE fingerprint = ?", (os.fsencode(path), fingerprint)
            )

    def forget(self, fingerprint: str) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM book WHERE fingerprint = ?", (fingerprint,))

    def find(self, fingerprint: str) -> Shelved | None:
        return next(iter(self._select("WHERE fingerprint = ?", fingerprint)), None)

    def recent(self, limit: int = -1) -> list[Shelved]:
        """The last one read comes first."""
        return self._select("ORDER BY last_read DESC, title LIMIT ?", limit)

    def _select(self, clause: str, parameter: object) -> list[Shelved]:
        rows = self._database.query(f"SELECT {_COLUMNS} FROM book {clause}", (parameter,))
        return [Shelved(fingerprint, Path(os.fsdecode(path)), *rest) for fingerprint, path, *rest in rows]
