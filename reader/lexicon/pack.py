"""A term pack: one SQLite file of text and numbers. It comes from others, so nothing in it is trusted."""

import json
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from reader.errors import GlosslineError
from reader.lexicon.articles import article_key, article_sense
from reader.lexicon.sense import LONGEST_HINT, Sense
from reader.store.files import sqlite_address

SUFFIX = ".glosspack"
APPLICATION_ID = int.from_bytes(b"Glos")
FORMAT = 1
MOST_ARTICLES = 12
MOST_EXAMPLES = 100
MOST_LINKS = 10**9
LONGEST_TEXT = 600
LONGEST_VALUE = 2**21
SITE = re.compile(r"[a-z0-9.-]{1,100}(/[\w.-]{1,40}){0,4}/", re.ASCII)
TABLES = (
    "CREATE TABLE about (title TEXT NOT NULL, site TEXT NOT NULL, credit TEXT NOT NULL)",
    # `articles` is JSON. The chooser is float16 weights, valid only for the encoder with that checksum.
    "CREATE TABLE term (term TEXT PRIMARY KEY, articles TEXT NOT NULL, model INTEGER, chooser BLOB)",
)
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")


class About(NamedTuple):
    title: str
    site: str
    """Where the articles are, such as "en.wikipedia.org/wiki/"."""
    credit: str


class Article(NamedTuple):
    """One thing that a term can stand for."""

    title: str
    hint: str
    """Empty when the dump did not describe it; it is then only a rival to the others."""
    definition: str
    proper: bool
    new: bool
    """The dictionary lacks it."""
    topic: list[str]
    """Words typical of its uses."""
    examples: list[tuple[str, int, int]]
    """Sentences with the term's span, from which the chooser is fitted again for another model."""
    links: int = 0
    """How often the wiki links the term to it."""


class Term(NamedTuple):
    term: str
    articles: list[Article]
    model: int
    chooser: bytes


def _is_text(value: Any, longest: int = LONGEST_TEXT) -> bool:
    return isinstance(value, str) and len(value) <= longest and not _UNPRINTABLE.search(value)


def _checked(fields: Any) -> Article:
    article = Article(**fields)
    if not (
        all(map(_is_text, (article.title, article.definition, *article.topic)))
        and _is_text(article.hint, LONGEST_HINT)
        and 0 <= article.links <= MOST_LINKS
        and 0 < len(article.examples) <= MOST_EXAMPLES
        and all(
            _is_text(text) and type(start) is type(end) is int and 0 <= start < end <= len(text)
            for text, start, end in article.examples
        )
    ):
        raise ValueError("an article is malformed")
    return article


class Pack:
    """Read-only, and safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        if not path.is_file():
            raise GlosslineError(f"There is no term pack at {self.path}.")
        with self._plain_errors():
            address = sqlite_address(path, "immutable=1")
            self._connection = sqlite3.connect(address, uri=True, check_same_thread=False)
            self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
            try:
                self.about = self._read_about()
            except BaseException:
                self.close()
                raise

    def _read_about(self) -> About:
        self._query("PRAGMA trusted_schema = OFF")
        if self._query("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise GlosslineError(f"{self.path} is not a Glossline term pack.")
        if self._query("PRAGMA user_version")[0][0] > FORMAT:
            raise GlosslineError(f"{self.path} was made by a newer Glossline; please update the program.")
        # A view or a computed column in a table's place could make a query run for ever.
        if {sql for (sql,) in self._query("SELECT sql FROM sqlite_master") if sql} != set(TABLES):
            raise ValueError("its tables are not a pack's")
        (about,) = map(About._make, self._query("SELECT * FROM about LIMIT 2"))
        if not (all(map(_is_text, about)) and SITE.fullmatch(about.site)):
            raise ValueError("its description is malformed")
        return about

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError, TypeError, RecursionError) as error:
            raise GlosslineError(f"{self.path} is damaged, or is not a Glossline term pack.") from error

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, self._plain_errors():
            return self._connection.execute(sql, parameters).fetchall()

    def __len__(self) -> int:
        return self._query("SELECT count(*) FROM term")[0][0]

    def __contains__(self, term: str) -> bool:
        return bool(self._query("SELECT 1 FROM term WHERE term = ?", term))

    def names(self) -> list[str]:
        return [name for (name,) in self._query("SELECT term FROM term ORDER BY term")]

    def term(self, name: str) -> Term:
        with self._plain_errors():
            ((name, listed, model, chooser),) = self._query("SELECT * FROM term WHERE term = ?", name)
            articles = [_checked(fields) for fields in json.loads(listed)]
            if not (_is_text(name) and 0 < len(articles) <= MOST_ARTICLES and isinstance(chooser, bytes)):
                raise ValueError("a term is malformed")
            return Term(name, articles, model, chooser)

    def sense(self, term: str, article: Article) -> Sense:
        key = article_key(term, self.about.site, article.title)
        return article_sense(key, article.hint, article.definition or article.hint, bool(article.proper))

    def close(self) -> None:
        self._connection.close()


class PackWriter:
    """Adds terms in alphabetical order, and can carry on with a file that it began earlier."""

    def __init__(self, path: Path, about: About) -> None:
        self._connection = sqlite3.connect(path)
        with self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {FORMAT}")
                for table in TABLES:
                    connection.execute(table)
            connection.execute("DELETE FROM about")
            connection.execute("INSERT INTO about VALUES (?, ?, ?)", about)

    @property
    def last_term(self) -> str:
        return self._connection.execute("SELECT max(term) FROM term").fetchone()[0] or ""

    def add(self, term: Term) -> None:
        articles = json.dumps([article._asdict() for article in term.articles], ensure_ascii=False)
        with self._connection as connection:
            connection.execute("INSERT INTO term VALUES (?, ?, ?, ?)", (term.term, articles, *term[2:]))

    def close(self) -> None:
        self._connection.close()
