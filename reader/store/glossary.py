"""The words that a reader has marked."""

import time
from collections.abc import Mapping

from reader.store.database import Database

Entry = tuple[str, str]
"""A lemma, and a sense key or "" for the whole word."""


class Glossary:
    def __init__(self, database: Database) -> None:
        self._database = database

    def marks(self) -> dict[Entry, str]:
        rows = self._database.query("SELECT lemma, sense, status FROM glossary")
        return {(lemma, sense): status for lemma, sense, status in rows}

    def change(self, statuses: Mapping[Entry, str | None]) -> dict[Entry, str | None]:
        """Set or clear entries in one transaction, and return the change that undoes it."""
        before: dict[Entry, str | None] = {}
        with self._database.transaction() as connection:
            for entry, status in statuses.items():
                old = connection.execute(
                    "DELETE FROM glossary WHERE lemma = ? AND sense = ? RETURNING status", entry
                ).fetchone()
                before[entry] = old[0] if old else None
                if status:
                    connection.execute(
                        "INSERT INTO glossary VALUES (?, ?, ?, ?)", (*entry, status, time.time())
                    )
        return before
