"""The words that a Kindle or KOReader has saved, with their sentences."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN, LEARNING
from reader.learning.lists.cells import words_in
from reader.learning.lists.layout import NO_WORD
from reader.learning.lists.tables import MOST_ROWS
from reader.learning.lists.word_list import Listed, WordList, met_in
from reader.store.encounters import Encounter
from reader.store.files import sqlite_address
from reader.store.migrations import APPLICATION_ID

SQLITE_HEADER = b"SQLite format 3\0"
KINDLE_MASTERED = 100

Rows = list[dict[str, Any]]


def read_device(path: Path) -> WordList:
    # Words may still be waiting in a write-ahead log. With none, nothing need be written beside the file.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(sqlite_address(path, mode), uri=True)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            if connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID:
                raise GlosslineError(f"{path} is a full backup, which is restored and not imported.")
            tables = {
                name
                for (name,) in connection.execute(
                    "SELECT lower(name) FROM sqlite_schema WHERE type = 'table'"
                )
            }

            def rows(table: str) -> Rows:
                if table not in tables:
                    return []
                cursor = connection.execute(f"SELECT * FROM {table} LIMIT {MOST_ROWS + 1}")
                names = [column[0].lower() for column in cursor.description]
                if len(found := [dict(zip(names, row, strict=True)) for row in cursor]) > MOST_ROWS:
                    raise GlosslineError(f"{path} is too long: a list may have {MOST_ROWS:,} rows.")
                return found

            if {"words", "lookups"} <= tables:
                return _kindle(rows("words"), rows("lookups"), rows("book_info"))
            if "vocabulary" in tables:
                return _koreader(rows("vocabulary"), rows("title"))
    except sqlite3.Error as error:
        raise GlosslineError(f"{path} can't be read: {error}.") from error
    raise GlosslineError(f"{path} is neither Kindle's vocab.db nor KOReader's vocabulary database.")


def _text(row: dict[str, Any], name: str) -> str:
    return str(row.get(name) or "")


def _take(found: WordList, written: str, status: str, met: tuple[Encounter, ...]) -> None:
    if words := words_in(written):
        found.words.append(Listed(words[0], status, met=met))
    else:
        found.skip(NO_WORD, written)


def _kindle(words: Rows, lookups: Rows, books: Rows) -> WordList:
    found, titles = WordList(), {book.get("id"): _text(book, "title") for book in books}
    lookups_of = defaultdict(list)
    for lookup in lookups:
        lookups_of[lookup.get("word_key")].append(lookup)
    for word in words:
        form = _text(word, "word")
        if (_text(word, "lang") or "en").lower()[:2] != "en":
            found.skip("in another language", form)
            continue
        met = tuple(
            each
            for lookup in lookups_of[word.get("id")]
            for each in met_in(_text(lookup, "usage"), form, titles.get(lookup.get("book_key"), ""))
        )
        _take(
            found,
            _text(word, "stem") or form,
            KNOWN if word.get("category") == KINDLE_MASTERED else LEARNING,
            met,
        )
    return found


def _koreader(words: Rows, books: Rows) -> WordList:
    """Older versions have no `highlight`, and the oldest no context."""
    found, titles = WordList(), {book.get("id"): _text(book, "name") for book in books}
    for word in words:
        form = _text(word, "highlight") or _text(word, "word")
        before, after = _text(word, "prev_context"), _text(word, "next_context")
        title = titles.get(word.get("title_id")) or _text(word, "book_title")
        met = met_in(f"{before}{form}{after}", form, title) if before or after else ()
        _take(found, _text(word, "word"), LEARNING, met)
    return found
