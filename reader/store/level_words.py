"""The word list that serves as a reader's level, when one does."""

from collections.abc import Iterable

from reader.store.database import Database


class LevelWords:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._words: frozenset[str] = frozenset()
        self._edition: object = None

    def all(self) -> frozenset[str]:
        with self._database.unchanging() as edition:
            if edition != self._edition:
                self._words = frozenset(
                    lemma for (lemma,) in self._database.query("SELECT lemma FROM level_word")
                )
                self._edition = edition
            return self._words

    def replace(self, lemmas: Iterable[str]) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM level_word")
            connection.executemany("INSERT OR IGNORE INTO level_word VALUES (?)", zip(lemmas))
            self._edition = None
