"""A frozen copy of what one reader knows, safe to hand to another thread."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from reader.lexicon.sense import BANDS, LEVELS, Sense
from reader.store.corrections import Correction

KNOWN = "known"
LEARNING = "learning"
WHOLE_WORD = ""


def level_difficulty(band: float) -> float:
    """Where a CEFR band (1 is A1, 6 is C2) sits on the difficulty scale from 0 to 1."""
    return (band - 0.5) / len(BANDS)


def level_threshold(level: str) -> float:
    """A reader at this level knows the words of its band, and none above."""
    return level_difficulty(LEVELS.index(level) + 1.5)


@dataclass(frozen=True, slots=True)
class Profile:
    threshold: float
    """Senses harder than this are glossed."""
    marks: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """KNOWN or LEARNING, by (lemma, sense key or WHOLE_WORD)."""
    corrections: Mapping[str, tuple[Correction, ...]] = field(default_factory=dict, kw_only=True)
    """By the first word of their lemma."""
    packs: tuple[Path, ...] = field(default=(), kw_only=True)

    def mark(self, sense: Sense, also_called: Iterable[str] = ()) -> str | None:
        """A mark on the sense itself outranks one on its whole word."""
        if not self.marks:
            return None
        entries = ((sense.lemma, sense.key), *((word, WHOLE_WORD) for word in (sense.lemma, *also_called)))
        return next(filter(None, map(self.marks.get, entries)), None)

    def needs_hint(self, sense: Sense, difficulty: float, also_called: Iterable[str] = ()) -> bool:
        mark = self.mark(sense, also_called)
        return mark == LEARNING or (mark is None and difficulty > self.threshold)

    def hint(self, sense: Sense) -> str:
        return sense.hint
