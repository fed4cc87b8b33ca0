"""The senses that a reader has put right, each with its sentence."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from reader.store.database import Database


class Correction(NamedTuple):
    """Only text is kept, so that a new model can learn from it afresh."""

    sentence: str
    start: int
    end: int
    lemma: str
    sense: str
    hint: str
    definition: str
    """With the hint, what stands in for a pack's sense once the pack is gone."""
    rejected: str
    """The key of the sense that was shown, or ""."""
    source: str
    """The title of the book or page, or ""."""
    made: float
    id: int | None = None

    @property
    def word(self) -> str:
        return self.sentence[self.start : self.end]

    def as_json(self) -> dict[str, object]:
        """With the fields that `glossline correct --json` reads."""
        fields = self._asdict()
        return {"id": fields.pop("id"), "text": fields.pop("sentence"), **fields}


_COLUMNS = ", ".join(f'"{field}"' for field in Correction._fields)


def by_word(corrections: Iterable[Correction]) -> dict[str, tuple[Correction, ...]]:
    """By the first word of their lemma, in the order given."""
    groups = defaultdict(list)
    for correction in corrections:
        groups[correction.lemma.split()[0]].append(correction)
    return {word: tuple(group) for word, group in groups.items()}


class CorrectionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Correction]:
        """Oldest first."""
        rows = self._database.query(f"SELECT {_COLUMNS} FROM correction ORDER BY id")
        return list(map(Correction._make, rows))

    def change(self, add: Iterable[Correction] = (), remove: Iterable[Correction] = ()) -> list[Correction]:
        """One transaction. Returns what was added, with its ids."""
        insert = f"REPLACE INTO correction ({_COLUMNS}) VALUES ({', '.join('?' * len(Correction._fields))})"
        with self._database.transaction() as connection:
            connection.executemany("DELETE FROM correction WHERE id = ?", [(old.id,) for old in remove])
            return [new._replace(id=connection.execute(insert, new).lastrowid) for new in add]
