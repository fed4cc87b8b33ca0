"""Turns what a reader does with a word into a sign of what they know."""

from functools import cached_property

from reader.glossing.difficulty import Difficulty
from reader.glossing.profile import difficulty_band
from reader.language.families import everyday_sense, family_of
from reader.language.lemmas import Lemmatizer
from reader.lexicon.lexicon import Lexicon
from reader.lexicon.sense import Sense
from reader.store.evidence import Sign

MARKING = 0.2
"""Far less than a quiz's answer, because people mark the hard words they know and pass over the rest."""
LOOKING_UP = 0.25
"""A little more, because a missing hint does more harm than a needless one."""
REVIEWING = 0.05
"""A word that has been studied says little about those that have not."""


class Observer:
    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(Lexicon())

    @cached_property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.lemmatizer.lexicon)

    def sense(self, lemma: str, key: str = "") -> Sense | None:
        """Without a key, the word's everyday sense."""
        lexicon = self.lemmatizer.lexicon
        return lexicon.sense_by_key(key) if key else everyday_sense(lexicon, lemma)

    def band(self, sense: Sense) -> float:
        return difficulty_band(self.difficulty(sense))

    def sign(self, sense: Sense, knows: bool, weight: float) -> Sign:
        """Its relatives follow it. A known sense itself is left to the glossary, to be unmarked at will."""
        related = [other.key for other in family_of(self.lemmatizer.lexicon, sense)] + [sense.key] * (
            not knows
        )
        return Sign(sense.key, knows, weight, self.band(sense), " ".join(related))
