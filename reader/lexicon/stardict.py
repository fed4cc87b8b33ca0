"""Imports a StarDict dictionary, through PyGlossary."""

import hashlib
import logging
import re
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import lxml.html
import pyglossary.core
from lxml.etree import LxmlError
from pyglossary.glossary_v2 import Glossary
from pyglossary.plugins.stardict import Reader as StarDictReader

from reader.errors import GlosslineError
from reader.lexicon.dictionaries import SCHEMA, dictionaries_folder

SIGNATURE = b"StarDict's dict ifo file"
MOST_ENTRIES = 5_000_000
LONGEST_ENTRY = 4000
"""Characters kept of each: a card has no room for more."""
ENTRIES_A_STEP = 2000
_PART = re.compile(r"(?i)\.(ifo|idx|idx\.gz|dict|dict\.dz|syn)$")
_BLOCKS = ("br", "div", "p", "li", "tr", "blockquote", "hr", "h1", "h2", "h3", "h4", "dd", "dt")

# In a frozen build, PyGlossary would look for its own files beside the program, where they are not.
pyglossary.core.rootDir = str(Path(pyglossary.core.__file__).parents[1])


def _description_file(path: Path) -> Path:
    """Any of the dictionary's files may be chosen, or their folder."""
    if not path.exists():
        raise GlosslineError(f"{path} does not exist.")
    found = (
        sorted(path.glob("*.ifo")) if path.is_dir() else [path.with_name(f"{_PART.sub('', path.name)}.ifo")]
    )
    if len(found) != 1 or not found[0].is_file():
        raise GlosslineError(
            f"{path} is not a StarDict dictionary; unpack it if need be, and choose its .ifo file."
        )
    with found[0].open("rb") as file:
        if SIGNATURE not in file.read(64):
            raise GlosslineError(f"{found[0]} is not a StarDict dictionary.")
    return found[0]


def _plain(definition: str, is_html: bool) -> str:
    if is_html:
        page = lxml.html.fragment_fromstring(definition[: 50 * LONGEST_ENTRY], create_parent="div")
        for hidden in list(page.iter("script", "style")):
            hidden.drop_tree()
        for element in page.iter():
            element.text, element.tail = (
                (text or "").replace("\n", " ") for text in (element.text, element.tail)
            )
            if element.tag in _BLOCKS:
                element.text, element.tail = f"\n{element.text}", f"\n{element.tail}"
        definition = page.text_content()
    lines = (" ".join(line.split()) for line in definition.splitlines())
    return "\n".join(filter(None, lines))[:LONGEST_ENTRY]


def _copy(source: Path, database: sqlite3.Connection) -> Iterator[float]:
    glossary = Glossary()
    with closing(StarDictReader(glossary)) as dictionary:
        dictionary.open(str(source))
        if len(dictionary) > MOST_ENTRIES:
            raise GlosslineError(f"{source} has more than {MOST_ENTRIES:,} entries.")
        database.execute("INSERT INTO about VALUES (?)", (glossary.getInfo("name") or source.stem,))
        promised, number = int(glossary.getInfo("wordcount") or 0), 0
        # Pictures and sounds come last, and are not wanted.
        for number, entry in zip(range(1, promised + 1), filter(None, dictionary), strict=False):
            if entry.isData():
                break
            text = _plain(entry.defi, entry.defiFormat == "h")
            database.execute("INSERT INTO entry VALUES (?, ?)", (number, text))
            words = [(word.casefold().strip(), number) for word in entry.l_term]
            database.executemany("INSERT OR IGNORE INTO headword VALUES (?, ?)", words)
            if number % ENTRIES_A_STEP == 0:
                yield number / promised
    (copied,) = database.execute("SELECT count(*) FROM entry").fetchone()
    if not copied or copied < 0.99 * promised:
        raise GlosslineError(f"{source} is damaged: only {copied:,} of its {promised:,} entries can be read.")


def import_stardict(path: Path) -> Iterator[float]:
    """Yields the share done. Importing a dictionary again replaces it."""
    logging.getLogger("pyglossary").disabled = True
    try:
        source, folder = _description_file(path), dictionaries_folder()
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as drafts:
            draft = Path(drafts, "draft")
            with closing(sqlite3.connect(draft)) as database, database:
                database.executescript(SCHEMA)
                yield from _copy(source, database)
                (title,) = database.execute("SELECT title FROM about").fetchone()
            draft.replace(folder / f"{hashlib.sha256(title.encode()).hexdigest()[:16]}.sqlite")
    except FileNotFoundError as error:
        raise GlosslineError(
            f"{path} cannot be imported without its file {Path(error.filename).name}."
        ) from error
    except (OSError, sqlite3.Error) as error:
        raise GlosslineError(f"{path} cannot be imported: {error}.") from error
    except (ValueError, LookupError, EOFError, zlib.error, LxmlError) as error:
        raise GlosslineError(f"{path} is damaged, or is not in UTF-8 as StarDict requires.") from error
