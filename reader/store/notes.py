"""Bookmarks and highlights as they are stored."""

from typing import NamedTuple

from reader.store.database import Database


class StoredNote(NamedTuple):
    id: int
    start_anchor: str
    end_anchor: str | None
    quote: str
    comment: str


class NoteStore:
    """Those of one book."""

    def __init__(self, database: Database, fingerprint: str) -> None:
        self._database = database
        self._book = fingerprint

    def all(self) -> list[StoredNote]:
        columns = ", ".join(StoredNote._fields)
        rows = self._database.query(f"SELECT {columns} FROM note WHERE book = ?", (self._book,))
        return [StoredNote(*row) for row in rows]

    def add(self, start_anchor: str, end_anchor: str | None, quote: str, comment: str) -> int:
        with self._database.transaction() as connection:
            return connection.execute(
                "INSERT INTO note (book, start_anchor, end_anchor, quote, comment)"
                " VALUES (?, ?, ?, ?, ?) RETURNING id",
                (self._book, start_anchor, end_anchor, quote, comment),
            ).fetchone()[0]

    def set_comment(self, note_id: int, comment: str) -> None:
        with self._database.transaction() as connection:
            connection.execute("UPDATE note SET comment = ? WHERE id = ?", (comment, note_id))

    def remove(self, note_id: int) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM note WHERE id = ?", (note_id,))
