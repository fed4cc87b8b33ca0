"""Signs of what a reader knows, from which their level is estimated."""

from typing import NamedTuple

from reader.store.database import Database

REMEMBERED = 2_000


class Sign(NamedTuple):
    subject: str
    """A sense key, or the name of a quiz's group of words."""
    knows: bool
    weight: float
    band: float
    related: str
    """The keys of the senses that follow it, with spaces between."""


_COLUMNS = ", ".join(Sign._fields)


class Evidence:
    """Only the latest sign about each subject counts."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def latest(self) -> list[tuple[int, Sign]]:
        """With their numbers, which only ever rise; oldest first."""
        rows = self._database.query(
            f"SELECT id, {_COLUMNS} FROM evidence ORDER BY id DESC LIMIT {REMEMBERED}"
        )
        return [(row[0], Sign._make(row[1:])) for row in reversed(rows)]

    def summary(self) -> tuple[int, int]:
        """Differs whenever the signs do, and is far quicker to read."""
        return self._database.query("SELECT count(*), sum(id) FROM evidence")[0]

    def last_number(self) -> int:
        return self._database.query("SELECT coalesce(max(id), 0) FROM evidence")[0][0]

    def about(self, subject: str) -> tuple[int, Sign] | None:
        rows = self._database.query(f"SELECT id, {_COLUMNS} FROM evidence WHERE subject = ?", (subject,))
        return (rows[0][0], Sign._make(rows[0][1:])) if rows else None

    def add(self, sign: Sign, number: int | None = None) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                f"REPLACE INTO evidence (id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", (number, *sign)
            )

    def put_back(self, subject: str, before: tuple[int, Sign] | None) -> None:
        """Takes what `about` gave."""
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM evidence WHERE subject = ?", (subject,))
            if before:
                self.add(before[1], before[0])
