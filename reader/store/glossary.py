"""The words that a reader has marked."""

import json
import time
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from reader.store.database import Database

Entry = tuple[str, str]
"""A lemma, and a sense key or "" for the whole word."""


class Mark(NamedTuple):
    lemma: str
    sense: str
    status: str
    marked: float
    began: float | None
    """When the reader began learning it; None if they knew it already."""

    @property
    def entry(self) -> Entry:
        return self.lemma, self.sense


Snapshot = dict[Entry, Mark | None]
"""Entries as they stood, with None for one that was not marked."""


class Search(NamedTuple):
    text: str = ""
    status: str | None = None
    newest_first: bool = False


_COLUMNS = ", ".join(Mark._fields)
_MATCHING = "FROM glossary WHERE instr(lemma, ?1) AND (?2 IS NULL OR status = ?2)"


class Glossary:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._marks: dict[Entry, str] = {}
        self._edition: object = None

    def marks(self) -> Mapping[Entry, str]:
        """Never changed once handed out. They are read again only after another program has written."""
        with self._database.unchanging() as edition:
            if edition != self._edition:
                rows = self._database.query("SELECT lemma, sense, status FROM glossary")
                self._marks = {(lemma, sense): status for lemma, sense, status in rows}
                self._edition = edition
            return self._marks

    def lemmas(self, status: str) -> list[str]:
        rows = self._database.query(
            "SELECT DISTINCT lemma FROM glossary WHERE status = ? ORDER BY 1", (status,)
        )
        return [lemma for (lemma,) in rows]

    def of_lemmas(self, lemmas: Iterable[str]) -> list[Mark]:
        """Their marks as whole words and by sense."""
        query = f"SELECT {_COLUMNS} FROM glossary WHERE lemma IN (SELECT value FROM json_each(?))"
        return list(map(Mark._make, self._database.query(query, (json.dumps(list(lemmas)),))))

    def count(self, search: Search) -> int:
        return self._database.query(f"SELECT count(*) {_MATCHING}", search[:2])[0][0]

    def find(self, search: Search, offset: int = 0, limit: int = -1) -> list[Mark]:
        order = "marked DESC, " * search.newest_first + "lemma, sense"
        query = f"SELECT {_COLUMNS} {_MATCHING} ORDER BY {order} LIMIT ?3 OFFSET ?4"
        return list(map(Mark._make, self._database.query(query, (*search[:2], limit, offset))))

    def studied(self) -> list[Mark]:
        """The words being learned, and those that once were."""
        rows = self._database.query(f"SELECT {_COLUMNS} FROM glossary WHERE began IS NOT NULL")
        return list(map(Mark._make, rows))

    def change(self, statuses: Mapping[Entry, str | None]) -> Snapshot:
        """Sets or clears entries in one transaction. Returns those that changed as they were, for `put`."""
        now = time.time()
        with self._database.transaction():
            present = {mark.entry: mark for mark in self.of_lemmas({lemma for lemma, _ in statuses})}
            before: Snapshot = {}
            after: Snapshot = {}
            for entry, status in statuses.items():
                old = present.get(entry)
                if status != (old.status if old else None):
                    began = now if status == "learning" else old.began if old else None
                    before[entry], after[entry] = old, Mark(*entry, status, now, began) if status else None
            self.put(after)
        return before

    def put(self, snapshot: Snapshot) -> None:
        with self._database.transaction() as connection:
            cleared = [entry for entry, mark in snapshot.items() if not mark]
            connection.executemany("DELETE FROM glossary WHERE lemma = ? AND sense = ?", cleared)
            connection.executemany(
                f"REPLACE INTO glossary ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", filter(None, snapshot.values())
            )
            marks = self._marks.copy()
            marks.update((entry, mark.status) for entry, mark in snapshot.items() if mark)
            for entry in cleared:
                marks.pop(entry, None)
            self._marks = marks
