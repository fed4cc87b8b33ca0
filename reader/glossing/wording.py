"""How one reader wants hints worded: in their own words, in their own language, or in plain English."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from reader.lexicon.sense import LONGEST_HINT, Sense

BESIDE = " · "


@dataclass(frozen=True, slots=True)
class Wording:
    own_hints: Mapping[str, str] = field(default_factory=dict)
    """By sense key."""
    translate: Callable[[int], str | None] | None = None
    """From a synset."""
    with_english: bool = False

    def english(self, sense: Sense) -> str:
        return self.own_hints.get(sense.key, sense.hint)

    def hint(self, sense: Sense) -> str:
        translation = self.translate and sense.key not in self.own_hints and self.translate(sense.synset)
        if not translation:
            return self.english(sense)
        both = translation.split(", ")[0] + BESIDE + sense.hint.split(", ")[0]
        return both if self.with_english and len(both) <= LONGEST_HINT else translation
