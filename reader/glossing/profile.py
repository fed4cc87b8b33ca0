"""A frozen copy of what one reader knows, safe to hand to another thread."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from reader.glossing.wording import Wording
from reader.lexicon.sense import BANDS, LEVELS, Sense
from reader.store.corrections import Correction

KNOWN = "known"
LEARNING = "learning"
WHOLE_WORD = ""
RARE_SHARE = 20


def is_rare(sense: Sense) -> bool:
    """Whether it is too seldom used to stand for its word, in a list or when it is marked."""
    return sense.share is not None and sense.share < RARE_SHARE


def level_difficulty(band: float) -> float:
    """Where a CEFR band (1 is A1, 6 is C2) sits on the difficulty scale from 0 to 1."""
    return (band - 0.5) / len(BANDS)


def difficulty_band(difficulty: float) -> float:
    return difficulty * len(BANDS) + 0.5


def level_threshold(level: str) -> float:
    """A reader at this level knows the words of its band, and none above."""
    return level_difficulty(LEVELS.index(level) + 1.5)


@dataclass(frozen=True, slots=True)
class ListedWords:
    """A word list that serves as the level."""

    lemmas: frozenset[str]
    threshold: float
    """A listed word is still glossed in a rare sense that is harder than this."""

    def cover(self, sense: Sense, difficulty: float, also_called: Iterable[str]) -> bool:
        is_beyond = is_rare(sense) and difficulty > self.threshold
        return not is_beyond and not self.lemmas.isdisjoint((sense.lemma, *also_called))


@dataclass(frozen=True, slots=True)
class Profile:
    threshold: float
    """Senses harder than this are glossed."""
    marks: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """KNOWN or LEARNING, by (lemma, sense key or WHOLE_WORD)."""
    shifts: Mapping[str, float] = field(default_factory=dict, kw_only=True)
    """By sense key: how much harder or easier it is for this reader, going by words related to it."""
    listed: ListedWords | None = field(default=None, kw_only=True)
    corrections: Mapping[str, tuple[Correction, ...]] = field(default_factory=dict, kw_only=True)
    """By the first word of their lemma."""
    packs: tuple[Path, ...] = field(default=(), kw_only=True)
    wording: Wording = field(default_factory=Wording, kw_only=True)

    @property
    def is_tailored(self) -> bool:
        return bool(self.corrections or self.packs)

    def mark(self, sense: Sense, also_called: Iterable[str] = ()) -> str | None:
        """A mark on the sense itself outranks one on its whole word.

        `also_called` has the keys of senses that read the same, and then other forms of the word.
        """
        if not self.marks:
            return None
        for name in (sense.key, *also_called, sense.lemma):
            if mark := self.marks.get((sense.lemma, name) if "%" in name else (name, WHOLE_WORD)):
                return mark
        return None

    def needs_hint(self, sense: Sense, difficulty: float, also_called: tuple[str, ...] = ()) -> bool:
        if mark := self.mark(sense, also_called):
            return mark == LEARNING
        if self.listed and self.listed.cover(sense, difficulty, also_called):
            return False
        return difficulty + self.shifts.get(sense.key, 0) > self.threshold

    def hint(self, sense: Sense) -> str:
        return self.wording.hint(sense)
