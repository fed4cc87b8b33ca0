"""Look-ups in the compiled lexicon."""

import sqlite3
import threading
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.lexicon.sense import Sense
from reader.store.files import sqlite_address

LEXICON_FILE = RESOURCES / "lexicon.sqlite"
# Each word takes about 7 kB in all the caches together.
CACHED_WORDS = 5_000

_SELECT_SENSES = "SELECT sense.*, definition FROM sense JOIN synset ON synset.id = sense.synset"


class WordFacts(NamedTuple):
    zipf: float = 0.0
    cefr: float | None = None
    pronunciation: str | None = None


class Lexicon:
    """Read-only, and safe to share between threads. Words are given in lower case."""

    def __init__(self, path: Path = LEXICON_FILE) -> None:
        if not path.is_file():
            raise GlosslineError(f"The dictionary {path} is missing; please install Glossline again.")
        self._connection = sqlite3.connect(
            sqlite_address(path, "immutable=1"), uri=True, check_same_thread=False
        )
        self._lock = threading.Lock()
        self.version: int = self._query("PRAGMA user_version")[0][0]
        remember = lru_cache(CACHED_WORDS)
        self.senses = remember(self._senses)
        self.sense = remember(self._sense)
        self.facts = remember(self._facts)
        self.related = remember(self._related)

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()

    def _select_senses(self, condition: str, *parameters: object) -> tuple[Sense, ...]:
        rows = self._query(f"{_SELECT_SENSES} WHERE {condition} ORDER BY sense.id", *parameters)
        return tuple(map(Sense._make, rows))

    def _senses(self, lemma: str) -> tuple[Sense, ...]:
        return self._select_senses("lemma = ?", lemma)

    def _sense(self, sense_id: int) -> Sense:
        return self._select_senses("sense.id = ?", sense_id)[0]

    def _facts(self, word: str) -> WordFacts:
        rows = self._query("SELECT zipf, cefr, pronunciation FROM word WHERE text = ?", word)
        return WordFacts(*rows[0]) if rows else WordFacts()

    def _related(self, synset: int) -> tuple[tuple[str, int], ...]:
        """(kind, synset) pairs; schema.sql lists the kinds."""
        return tuple(self._query("SELECT kind, target FROM relation WHERE source = ?", synset))

    def all_senses(self) -> tuple[Sense, ...]:
        return self._select_senses("TRUE")

    def sense_by_key(self, key: str) -> Sense | None:
        lemma = key.partition("%")[0].replace("_", " ")
        return next((sense for sense in self.senses(lemma) if sense.key == key), None)

    def synonyms(self, synset: int) -> tuple[Sense, ...]:
        return self._select_senses("synset = ?", synset)

    def examples(self, synset: int) -> list[str]:
        return self._query("SELECT examples FROM synset WHERE id = ?", synset)[0][0].splitlines()

    def bases(self, form: str) -> list[tuple[str, str, str]]:
        """The (lemma, part of speech, tag) of each listed word of which this is an inflection."""
        return self._query("SELECT lemma, pos, tag FROM inflection WHERE form = ?", form)

    def inflections(self, lemma: str) -> dict[str, str]:
        """The usual form for each Penn Treebank tag."""
        return dict(self._query("SELECT tag, form FROM inflection WHERE lemma = ? AND rank = 0", lemma))

    def expressions(self, head: str) -> list[tuple[str, int | None]]:
        """The expressions that start with this word, each with its percent of literal uses."""
        return self._query("SELECT lemma, literal FROM expression WHERE head = ?", head)

    def common_words(self, lowest_zipf: float) -> list[tuple[str, float]]:
        """Lemmas with their Zipf frequency, commonest first."""
        return self._query(
            "SELECT text, zipf FROM word WHERE zipf >= ?"
            " AND text IN (SELECT lemma FROM sense WHERE NOT proper) ORDER BY zipf DESC, text",
            lowest_zipf,
        )

    @cached_property
    def modern_spellings(self) -> dict[str, str]:
        return dict(self._query("SELECT old, modern FROM spelling"))

    @cached_property
    def foreign_words(self) -> frozenset[str]:
        return frozenset(word for (word,) in self._query("SELECT text FROM foreign_word"))
