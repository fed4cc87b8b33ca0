"""Fetches the Open Multilingual Wordnet through NLTK, and compiles one short translation for each sense."""

import re
import sqlite3
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import nltk
from nltk.downloader import Downloader, ErrorMessage, ProgressMessage
from opencc import OpenCC

from reader.errors import GlosslineError
from reader.lexicon.languages import LANGUAGES, SIMPLIFIED_CHINESE, TRADITIONAL_CHINESE
from reader.lexicon.lexicon import Lexicon
from reader.lexicon.sense import LEVELS, LONGEST_HINT, SYNSETS_PER_POS
from reader.lexicon.translations import SCHEMA

PACKAGES = ("omw-1.4", "extended_omw")
OPENCC_CONVERSIONS = {SIMPLIFIED_CHINESE: "t2s", TRADITIONAL_CHINESE: "s2twp"}
POS_NUMBERS = {"n": 1, "v": 2, "a": 3, "s": 3, "r": 4}
# Two translations are shown where they are this short together, as each guards against the other's errors.
ROOM_FOR_TWO = 20
_ENTRY = re.compile(r"^(\d{8})-([nvasr])\t(?:\w+:)?lemma\t([^\t\r\n]+)", re.MULTILINE)
_TABLE = re.compile(r"wn-(data|wikt)-(\w+)\.tab")

Folder = Path | zipfile.Path


class Progress(NamedTuple):
    doing: str
    share: float


def _installed(package: str, roots: list[str]) -> Folder | None:
    for folder in (Path(root, "corpora") for root in roots):
        if (folder / package).is_dir():
            return folder / package
        if zipfile.is_zipfile(folder / f"{package}.zip"):
            return zipfile.Path(folder / f"{package}.zip", f"{package}/")
    return None


def _download(package: str, folder: str) -> Iterator[Progress]:
    doing = f"Downloading part {PACKAGES.index(package) + 1} of {len(PACKAGES)}"
    yield Progress(doing, 0)
    for message in Downloader(download_dir=folder).incr_download(package):
        if isinstance(message, ErrorMessage):
            raise GlosslineError(
                "The languages could not be downloaded; please check your internet connection and try again."
            )
        if isinstance(message, ProgressMessage):
            yield Progress(doing, message.progress / 100)


def _tables(packages: list[Folder]) -> dict[str, list[Folder]]:
    """By language. Wiktionary's come first: people chose them, while some wordnets were machine-made."""
    tables: dict[str, list[Folder]] = defaultdict(list)
    for package in reversed(packages):
        for folder in (each for each in package.iterdir() if each.is_dir()):
            files: list[Folder] = list(folder.iterdir())
            for file in sorted(files, key=str):
                if found := _TABLE.fullmatch(file.name):
                    tables[found[2]].append(file)
    tables[TRADITIONAL_CHINESE] = tables[SIMPLIFIED_CHINESE]
    return tables


def _translations(code: str, tables: list[Folder], english: dict[int, set[str]]) -> dict[int, str]:
    convert = OpenCC(OPENCC_CONVERSIONS[code]).convert if code in OPENCC_CONVERSIONS else str
    votes: dict[int, dict[str, float]] = defaultdict(dict)
    for number, table in enumerate(tables):
        entries = _ENTRY.findall(table.read_text(encoding="utf-8", errors="replace"))
        for offset, pos, written in dict.fromkeys(entries):
            synset = POS_NUMBERS[pos] * SYNSETS_PER_POS + int(offset)
            # Some sources keep Latin and English names, mark particles with "+" and gaps with "GAP!".
            word = convert(written.replace("+", "").replace("_", " ").strip())
            if synset in english and word.lower() not in english[synset] and 0 < len(word) <= LONGEST_HINT:
                votes[synset][word] = votes[synset].get(word, 0) + 1 + (number == 0) / 2
    uses = Counter(word for words in votes.values() for word in words)
    chosen = {}
    for synset, words in votes.items():
        # A word that serves many senses is the more likely to be an everyday one.
        ranked = sorted(
            (word for word in words if "!" not in word), key=lambda w: (-words[w], -uses[w], len(w))
        )
        if ranked:
            both = ", ".join(ranked[:2])
            chosen[synset] = both if len(both) <= ROOM_FOR_TWO else ranked[0]
    return chosen


def _compile(packages: list[Folder], lexicon: Lexicon, draft: Path) -> Iterator[Progress]:
    english: dict[int, set[str]] = defaultdict(set)
    wanted: dict[int, float] = defaultdict(float)
    for sense in lexicon.all_senses():
        english[sense.synset].add(sense.lemma)
        if sense.level and sense.level > LEVELS.index("B1") + 1 and sense.share:
            wanted[sense.synset] += sense.share * 10 ** lexicon.facts(sense.lemma).zipf
    tables = _tables(packages)
    with closing(sqlite3.connect(draft)) as database, database:
        database.executescript(SCHEMA)
        for number, (code, name) in enumerate(LANGUAGES.items()):
            yield Progress("Preparing the languages", number / len(LANGUAGES))
            if found := _translations(code, tables[code], english):
                coverage = sum(wanted[synset] for synset in wanted.keys() & found) / sum(wanted.values())
                database.execute("INSERT INTO language VALUES (?, ?, ?)", (code, name, round(coverage, 3)))
                database.executemany(
                    "INSERT INTO translation VALUES (?, ?, ?)",
                    ((code, *each) for each in sorted(found.items())),
                )


def fetch_languages(lexicon: Lexicon, target: Path) -> Iterator[Progress]:
    """Downloads only what no NLTK data folder has. The caller may stop between steps, and nothing changes."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            roots = [*map(str, nltk.data.path), folder]
            failure = None
            for package in (package for package in PACKAGES if not _installed(package, roots)):
                try:
                    yield from _download(package, folder)
                except GlosslineError as error:
                    failure = error
            # Offline, a data folder with only one of the two packages still serves.
            packages = [found for package in PACKAGES if (found := _installed(package, roots))]
            if failure and not any(_installed(package, roots[:-1]) for package in PACKAGES):
                raise failure
            yield from _compile(packages, lexicon, Path(folder, "draft"))
            Path(folder, "draft").replace(target)
    except (OSError, sqlite3.Error, zipfile.BadZipFile) as error:
        raise GlosslineError(f"The languages could not be prepared in {target.parent}: {error}.") from error
