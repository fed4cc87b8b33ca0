"""Looks up a sense's translation, in the file that omw.py compiles."""

import sqlite3
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from reader.folders import data_folder
from reader.lexicon.lexicon import CACHED_WORDS
from reader.store.files import sqlite_address

SCHEMA = """
CREATE TABLE language (code TEXT PRIMARY KEY, name TEXT NOT NULL, coverage REAL NOT NULL);
CREATE TABLE translation (
    code TEXT, synset INTEGER, text TEXT NOT NULL, PRIMARY KEY (code, synset)
) WITHOUT ROWID;
"""


class Language(NamedTuple):
    code: str
    name: str
    coverage: float
    """The share of hard words' likely senses that it can translate."""


def translations_file() -> Path:
    return data_folder() / "translations.sqlite"


class Translations:
    """Safe to share between threads. A missing or damaged file has no languages, and can be fetched again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self.translation = lru_cache(CACHED_WORDS)(self._translation)

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            try:
                self._connection = self._connection or sqlite3.connect(
                    sqlite_address(self._path, "mode=ro"), uri=True, check_same_thread=False
                )
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.Error:
                return []

    def languages(self) -> list[Language]:
        return [Language(*row) for row in self._query("SELECT * FROM language ORDER BY name")]

    def _translation(self, code: str, synset: int) -> str | None:
        rows = self._query("SELECT text FROM translation WHERE code = ? AND synset = ?", code, synset)
        return rows[0][0] if rows else None
