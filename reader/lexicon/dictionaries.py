"""The reader's own dictionaries: each is copied into one SQLite file, as plain text."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from reader.folders import data_folder
from reader.store.files import sqlite_address

SCHEMA = """
CREATE TABLE about (title TEXT NOT NULL);
CREATE TABLE entry (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE headword (word TEXT, entry INTEGER, PRIMARY KEY (word, entry)) WITHOUT ROWID;
"""
ENTRIES_SHOWN = 4


class Dictionary(NamedTuple):
    title: str
    size: int
    file: Path


def dictionaries_folder() -> Path:
    return data_folder() / "dictionaries"


def _rows(file: Path, sql: str, *parameters: object) -> list[tuple]:
    """None from a damaged file."""
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(sqlite_address(file, "mode=ro"), uri=True)) as opened,
    ):
        return opened.execute(sql, parameters).fetchall()
    return []


def installed() -> list[Dictionary]:
    files = dictionaries_folder().glob("*.sqlite")
    sql = "SELECT title, (SELECT max(id) FROM entry) FROM about"
    return sorted(Dictionary(title, size, file) for file in files for title, size in _rows(file, sql))


def look_up(words: Iterable[str]) -> list[tuple[str, str]]:
    """Each dictionary's title and text, for the first of the words that it has."""
    sql = "SELECT text FROM headword JOIN entry ON id = entry WHERE word = ? LIMIT ?"
    words = [word.casefold() for word in words]
    found = []
    for title, _, file in installed():
        if rows := next(filter(None, (_rows(file, sql, word, ENTRIES_SHOWN) for word in words)), None):
            found.append((title, "\n".join(text for (text,) in rows)))
    return found
