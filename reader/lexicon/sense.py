"""A dictionary meaning, and the scale on which its difficulty is told."""

from typing import NamedTuple

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
BANDS = (*LEVELS, "C3")
"""A sense can be harder than any level: C3 is for words that many native speakers lack."""
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
LONGEST_HINT = 32
SYNSETS_PER_POS = 10**8


class Sense(NamedTuple):
    id: int
    key: str
    """A WordNet 3.0 sense key, or `lemma%own:N` for a meaning that WordNet lacks."""
    lemma: str
    """Lower case, with spaces between the words of an expression."""
    pos: str
    synset: int
    rank: int
    """From 1, in the dictionary's order for this lemma and part of speech."""
    count: int  # type: ignore[assignment]  # It hides tuple.count, which no one wants of a sense.
    """Times tagged in SemCor."""
    share: int | None
    """Model-estimated percent of the lemma's uses."""
    level: float | None
    """Model-estimated CEFR band, from 1 (A1) to 6 (C2); 7 is rarer still."""
    proper: bool
    """The dictionary writes it with a capital."""
    hint: str
    written: bool
    """False when the hint is only trimmed from the definition."""
    definition: str
