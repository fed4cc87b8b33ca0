"""When each word is next reviewed, and how past reviews went."""

from reader.store.database import Database
from reader.store.glossary import Entry

_LEARNING = """
FROM glossary LEFT JOIN review_card AS card ON card.lemma = glossary.lemma AND card.sense = glossary.sense
WHERE status = 'learning'
"""


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def due(self, now: float, limit: int) -> list[Entry]:
        """The longest overdue first, and then the words never reviewed."""
        return self._database.query(
            f"SELECT glossary.lemma, glossary.sense {_LEARNING} AND coalesce(due, 0) <= ?"
            " ORDER BY due NULLS LAST, marked LIMIT ?",
            (now, limit),
        )

    def count_due(self, now: float) -> int:
        return self._database.query(f"SELECT count(*) {_LEARNING} AND coalesce(due, 0) <= ?", (now,))[0][0]

    def next_due(self) -> float | None:
        return self._database.query(f"SELECT min(due) {_LEARNING}")[0][0]

    def card(self, entry: Entry) -> str | None:
        rows = self._database.query("SELECT card FROM review_card WHERE lemma = ? AND sense = ?", entry)
        return rows[0][0] if rows else None

    def times_reviewed(self, entry: Entry) -> int:
        return self._database.query("SELECT count(*) FROM review WHERE lemma = ? AND sense = ?", entry)[0][0]

    def record(self, entry: Entry, rating: int, now: float, card: str, due: float) -> None:
        with self._database.transaction() as connection:
            connection.execute("REPLACE INTO review_card VALUES (?, ?, ?, ?)", (*entry, card, due))
            connection.execute("INSERT INTO review VALUES (NULL, ?, ?, ?, ?)", (*entry, rating, now))

    def forget_card(self, entry: Entry) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM review_card WHERE lemma = ? AND sense = ?", entry)
