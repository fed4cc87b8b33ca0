"""A word as analysis found it. Nothing in it depends on the reader."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reader.glossing.gloss import Span
from reader.lexicon.sense import Sense

Odds = tuple[tuple[Sense, float], ...]
"""Senses with their probabilities, likeliest first; the hopeless ones are left out."""

NAME = "name"
OTHER = "other"
AS_IS = "{}"


class Word(NamedTuple):
    parts: tuple[Span, ...]
    """Offsets into its paragraph: one span, or two for a split phrasal verb."""
    form: str
    """Lower case, in the dictionary's spelling. For an expression, its lemma."""
    pos: str
    """One of PARTS_OF_SPEECH, NAME or OTHER."""
    odds: Odds = ()
    name_probability: float | None = None
    """The encoder's view of a word written with a capital."""
    wording: str = AS_IS
    """For a regular derivation, which has its base's senses: how to change their hints."""
    corrected: bool = False
    """Set only by the Tailor, on its copy: the reader chose the sense of this very place."""

    @property
    def start(self) -> int:
        return self.parts[0][0]

    @property
    def end(self) -> int:
        return self.parts[-1][1]

    @property
    def lemma(self) -> str:
        return self.odds[0][0].lemma if self.odds else self.form

    def touches(self, spans: Sequence[Span]) -> bool:
        return bool(spans) and any(
            start < right and left < end for start, end in spans for left, right in self.parts
        )

    def with_shares(self, shares: Mapping[Sense, float]) -> Word:
        """These senses divide, in these proportions, the probability that they had between them."""
        scale = sum(odds for sense, odds in self.odds if sense in shares) / (sum(shares.values()) or 1)
        shifted = [(sense, shares[sense] * scale if sense in shares else odds) for sense, odds in self.odds]
        return self._replace(odds=tuple(sorted(shifted, key=lambda pair: -pair[1])))

    def pos_in(self, sense: Sense) -> str:
        return sense.pos if self.wording == AS_IS else self.pos
