"""The one shape of all training text. It needs no lexicon, so training can run on another machine."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reader.language.tokens import Token
from reader.lexicon.sense import Sense

# These have a few examples a sense, so how common a sense is says nothing about them.
BALANCED_SOURCES = ("wordnet", "written", "clues")
UNLABELLED_SOURCE = "unlabelled"


class Target(NamedTuple):
    parts: tuple[int, ...]
    """Token numbers: several for an expression."""
    candidates: tuple[Sense, ...]
    senses: tuple[Sense, ...] = ()
    """All that are right. None for an expression's literal look-alike, or for a word with no label."""


@dataclass(slots=True)
class Example:
    source: str
    tokens: list[Token]
    held_out: bool = False
    document: str = ""
    targets: list[Target] = field(default_factory=list)
    tags: dict[int, str] = field(default_factory=dict)
    roles: dict[int, str] = field(default_factory=dict)


class Prepared(NamedTuple):
    examples: list[Example]
    definitions: dict[int, str]
    """By synset, in order, each after its synonyms."""
    relations: dict[int, tuple[tuple[str, int], ...]]
