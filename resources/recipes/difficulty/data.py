"""Readers for the sets on which difficulty is fitted."""

import csv
import zlib
from collections.abc import Iterator
from pathlib import Path

from reader.lexicon.sense import LEVELS

POS = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}


def is_held_out(word: str) -> bool:
    """A fifth of all words are kept out of every set, for the benchmarks."""
    return zlib.crc32(word.lower().encode()) % 5 == 0


def _tab_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def complex_rows(corpora: Path, split: str) -> Iterator[tuple[str, str, float]]:
    """CompLex: a sentence, a word in it, and its rating from 0 to 1."""
    for _, _, text, word, rating in _tab_rows(corpora / f"difficulty/lcp_single_{split}.tsv")[1:]:
        yield text, word, float(rating)


def word_ratings(corpora: Path) -> Iterator[tuple[str, float]]:
    """The Word Complexity Lexicon: a word, and its mean rating from 1 to 6."""
    for word, rating in _tab_rows(corpora / "difficulty/word-complexity.tsv"):
        yield word, float(rating)


def cefr_levels(corpora: Path) -> Iterator[tuple[str, str, int]]:
    """CEFR-J (A1 to B2) and Octanove (C1, C2): a word, its part of speech, and its band from 1 to 6."""
    for name in ("cefrj-vocabulary-profile-1.5.csv", "octanove-vocabulary-profile-c1c2-1.0.csv"):
        with (corpora / "levels" / name).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if row["pos"] in POS and row["CEFR"] in LEVELS:
                    yield row["headword"].split("/")[0], POS[row["pos"]], LEVELS.index(row["CEFR"]) + 1
