"""The one shape of all training text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reader.language.tokens import Token
from reader.lexicon.sense import Sense

# These have a few examples a sense, so how common a sense is says nothing about them.
BALANCED_SOURCES = ("wordnet", "written")


class Target(NamedTuple):
    parts: tuple[int, ...]
    """Token numbers: several for an expression."""
    candidates: tuple[Sense, ...]
    senses: tuple[Sense, ...]
    """All that are right. None for an expression's literal look-alike."""

    def is_a_choice(self) -> bool:
        return 0 < len(self.senses) < len(self.candidates) and self.senses[0] in self.candidates


@dataclass(slots=True)
class Example:
    source: str
    tokens: list[Token]
    held_out: bool = False
    document: str = ""
    targets: list[Target] = field(default_factory=list)
    tags: dict[int, str] = field(default_factory=dict)
    roles: dict[int, str] = field(default_factory=dict)
