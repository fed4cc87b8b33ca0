"""What an import found in a file."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from reader.store.encounters import Encounter


class Listed(NamedTuple):
    word: str
    status: str | None = None
    """None when the file doesn't say."""
    sense: str = ""
    met: tuple[Encounter, ...] = ()


@dataclass
class WordList:
    words: list[Listed] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """By the reason, which completes "Skipped 3 ..."."""

    def skip(self, reason: str, text: str) -> None:
        self.skipped.setdefault(reason, []).append(text)


def met_in(sentence: str, form: str, book: str) -> tuple[Encounter, ...]:
    """The lemma is left for the import to fill in."""
    sentence = " ".join(sentence.split())
    found = re.search(rf"(?i)(?<!\w){re.escape(form.strip())}\w*", sentence) if sentence else None
    return (Encounter("", "", sentence, *found.span(), book),) if found else ()
