"""A frozen copy of what one reader knows, safe to hand to another thread."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reader.lexicon.sense import LEVELS, Sense

KNOWN = "known"
LEARNING = "learning"
WHOLE_WORD = ""


def level_difficulty(band: float) -> float:
    """Where a CEFR band (1 is A1, 6 is C2) sits on the difficulty scale from 0 to 1."""
    return (band - 0.5) / (len(LEVELS) + 1)


def level_threshold(level: str) -> float:
    """A reader at this level knows the words of its band, and none above."""
    return level_difficulty(LEVELS.index(level) + 1.5)


@dataclass(frozen=True, slots=True)
class Profile:
    threshold: float
    """Senses harder than this are glossed."""
    marks: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """KNOWN or LEARNING, by (lemma, sense key or WHOLE_WORD)."""

    def mark(self, sense: Sense) -> str | None:
        return self.marks.get((sense.lemma, sense.key)) or self.marks.get((sense.lemma, WHOLE_WORD))

    def needs_hint(self, sense: Sense, difficulty: float) -> bool:
        mark = self.mark(sense)
        return mark == LEARNING or (mark is None and difficulty > self.threshold)

    def hint(self, sense: Sense) -> str:
        return sense.hint
