"""What a dump says about terms, gathered in a working database so that memory stays flat."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

from reader.glossing.packs import wikitext
from reader.glossing.packs.dump import Dump, Page
from reader.glossing.packs.naming import Namer, base_title
from reader.glossing.packs.wikitext import Line, page_title
from reader.language.quotes import Quote, quote
from reader.lexicon.pack import LONGEST_TEXT

PAGES_A_TRANSACTION = 25
LINKED_EXAMPLES = 60
OWN_EXAMPLES = 20
FEWEST_WORDS = 4
LONGEST_REDIRECT_CHAIN = 5

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS progress (pages INTEGER, is_read INTEGER, site TEXT, name TEXT);
INSERT INTO progress SELECT 0, 0, '', '' WHERE NOT EXISTS (SELECT 1 FROM progress);
-- A disambiguation page's opening is NULL.
CREATE TABLE IF NOT EXISTS page (title TEXT PRIMARY KEY, opening TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS redirect (title TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;
-- Each reason to think that a term can stand for a page, before redirects are followed.
CREATE TABLE IF NOT EXISTS mention (
    term TEXT, target TEXT,
    links INTEGER DEFAULT 0,
    named INTEGER DEFAULT 0,  -- by a disambiguation page, or the page's own title or opening
    description TEXT DEFAULT '',
    is_work INTEGER DEFAULT 0,
    PRIMARY KEY (term, target)
) WITHOUT ROWID;
-- A linked use, or one in the target's own article.
CREATE TABLE IF NOT EXISTS example (term TEXT, target TEXT, linked INTEGER, sentence TEXT, start, stop);
"""
_COUNT_LINK = """
INSERT INTO mention (term, target, links) VALUES (?, ?, 1)
ON CONFLICT DO UPDATE SET links = links + 1 RETURNING links
"""
_NAME = """
INSERT INTO mention (term, target, named, description, is_work) VALUES (?, ?, 1, ?, ?)
ON CONFLICT DO UPDATE SET
    named = 1, description = max(description, excluded.description), is_work = max(is_work, excluded.is_work)
"""


class Mine:
    def __init__(self, path: Path, namer: Namer) -> None:
        self.database = sqlite3.connect(path)
        self.database.executescript(_SCHEMA)
        self._term_of = lru_cache(2_000)(namer.term)

    def dig(self, dump: Dump) -> Iterator[int]:
        """Yields the count of pages that are safely stored. It carries on from where it was stopped."""
        done, is_read, site, name = self.database.execute("SELECT * FROM progress").fetchone()
        if is_read:
            dump.site, dump.name = site, name
            return
        pages = enumerate(dump.pages(), 1)
        while True:
            number = 0
            with self.database:
                for number, page in islice(pages, PAGES_A_TRANSACTION):
                    if number > done:
                        self._add(page)
                self.database.execute("UPDATE progress SET pages = max(pages, ?)", (number,))
            if not number:
                break
            yield number
        with self.database:
            self.database.execute("CREATE INDEX IF NOT EXISTS example_by_term ON example (term, target)")
            self.database.execute(
                "UPDATE progress SET is_read = 1, site = ?, name = ?", (dump.site, dump.name)
            )

    def _add(self, page: Page) -> None:
        title = page_title(page.title)
        if target := page.redirect or wikitext.redirect_in(page.text):
            self.database.execute("REPLACE INTO redirect VALUES (?, ?)", (title, page_title(target)))
            # Plain redirects are often to a wider subject, but "Tablet (computing)" names a sense.
            if base_title(title) != title:
                self._name(base_title(title), title)
        elif wikitext.is_disambiguation(title, page.text):
            self.database.execute("REPLACE INTO page VALUES (?, NULL)", (title,))
            self._add_listing(base_title(title), wikitext.lines(page.text))
        elif lines := wikitext.lines(page.text):
            self._add_article(title, lines)

    def _name(self, words: str, target: str, description: str = "", is_work: bool = False) -> None:
        if term := self._term_of(words):
            self.database.execute(_NAME, (term, target, description[: LONGEST_TEXT // 2], is_work))

    def _add_listing(self, words: str, lines: list[Line]) -> None:
        """An entry opens with its link. One that only mentions a page, like a song's album, is left out."""
        for line in lines:
            if line.is_item and line.links:
                start, end, target = line.links[0]
                if line.text[:start].strip('" ').lower() in ("", "a", "an", "the"):
                    described = re.match(r"[^,:–—]*(?:[,:–—]| - | is )(.+)|", line.text[end:])
                    self._name(words, target, ((described and described[1]) or "").strip(), line.is_work)

    def _add_article(self, title: str, lines: list[Line]) -> None:
        opening = next((line for line in lines if not line.is_item and len(line.text.split()) > 3), lines[0])
        self.database.execute("REPLACE INTO page VALUES (?, ?)", (title, opening.text[:LONGEST_TEXT]))
        names = [base_title(title), *opening.bold[: 0 if opening.is_work else 4]]
        for name in names:
            self._name(name, title, is_work=opening.is_work)
        for line in lines:
            for start, end, target in line.links:
                if "#" not in target and (term := self._term_of(line.text[start:end])):
                    (links,) = self.database.execute(_COUNT_LINK, (term, target)).fetchone()
                    if links <= LINKED_EXAMPLES:
                        self._add_example(term, target, True, quote(line.text, start, end))
        self._add_own_uses(title, [*names, *names[0].split()[:3]], lines)

    def _add_own_uses(self, title: str, names: list[str], lines: list[Line]) -> None:
        """An article keeps to its own sense of the words that it is called by, and does not link them."""
        if not (terms := set(filter(None, map(self._term_of, names)))):
            return
        pattern = re.compile(rf"\b({'|'.join(map(re.escape, sorted(terms)))})(?:e?s)?\b", re.IGNORECASE)
        counts: Counter[str] = Counter()
        for line in lines:
            for found in pattern.finditer(line.text):
                term = found[1].lower()
                is_linked = any(start <= found.start() < end for start, end, _ in line.links)
                if counts[term] < OWN_EXAMPLES and not is_linked:
                    counts[term] += self._add_example(term, title, False, quote(line.text, *found.span()))

    def _add_example(self, term: str, target: str, linked: bool, quoted: Quote) -> bool:
        if is_useful := len(quoted.sentence.split()) >= FEWEST_WORDS:
            self.database.execute(
                "INSERT INTO example VALUES (?, ?, ?, ?, ?, ?)", (term, target, linked, *quoted)
            )
        return is_useful

    def resolve(self, title: str) -> str | None:
        """Follows redirects. None for a loop, a section of a page, or a disambiguation page."""
        for _ in range(LONGEST_REDIRECT_CHAIN):
            row = self.database.execute("SELECT target FROM redirect WHERE title = ?", (title,)).fetchone()
            if not row:
                is_listing = self.opening(title) is None or title.endswith("(disambiguation)")
                return None if is_listing or "#" in title else title
            (title,) = row
        return None

    def opening(self, title: str) -> str | None:
        """Empty for a page that is not in the dump."""
        row = self.database.execute("SELECT opening FROM page WHERE title = ?", (title,)).fetchone()
        return row[0] if row else ""

    def count_terms(self, after: str = "") -> int:
        return self.database.execute(
            "SELECT count(DISTINCT term) FROM mention WHERE term > ?", (after,)
        ).fetchone()[0]

    def terms(self, after: str) -> Iterator[str]:
        rows = self.database.execute(
            "SELECT DISTINCT term FROM mention WHERE term > ? ORDER BY term", (after,)
        )
        return (term for (term,) in rows)

    def mentions(self, term: str) -> list[tuple[str, int, int, str, int]]:
        """(target, links, named, description, is_work), the most linked first."""
        columns = "target, links, named, description, is_work"
        sql = f"SELECT {columns} FROM mention WHERE term = ? ORDER BY links DESC, target LIMIT 500"
        return self.database.execute(sql, (term,)).fetchall()

    def examples(self, term: str, target: str) -> list[Quote]:
        order = "linked DESC, rowid"
        sql = f"SELECT sentence, start, stop FROM example WHERE term = ? AND target = ? ORDER BY {order}"
        return list(map(Quote._make, self.database.execute(sql, (term, target))))
