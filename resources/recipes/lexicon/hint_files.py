"""Reads the model-written tables in resources/hints; docs/hints.md describes them."""

import re
from collections.abc import Iterator
from pathlib import Path

RESOURCES = Path(__file__).parents[2]
HINTS = RESOURCES / "hints"


def rows(folder: Path, pattern: str) -> Iterator[list[str]]:
    for file in sorted(folder.glob(pattern)):
        lines = file.read_text(encoding="utf-8").splitlines()
        yield from (line.split("\t") for line in lines if line and not line.startswith("#"))


def lemma_of(key: str) -> str:
    return key.partition("%")[0].replace("_", " ")


def mentions(hint: str, lemma: str) -> bool:
    return lemma in hint and re.search(rf"\b{re.escape(lemma)}\b", hint) is not None


def written_hints() -> Iterator[tuple[str, str]]:
    """Each sense key with its hint."""
    for pattern in ("wordnet/*.tsv", "own-senses.tsv"):
        yield from ((key, hint) for key, hint, *_ in rows(HINTS, pattern))
