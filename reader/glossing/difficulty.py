"""How hard a word is in one of its senses, from 0 (everyone knows it) to 1."""

from functools import lru_cache

from reader.glossing.profile import level_difficulty
from reader.lexicon.lexicon import CACHED_WORDS, Lexicon
from reader.lexicon.sense import BANDS, Sense


class Difficulty:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_id = lru_cache(4 * CACHED_WORDS)(self._measure)

    def __call__(self, sense: Sense) -> float:
        return self._by_id(sense)

    def of_unlisted(self, word: str) -> float:
        """For a word with no senses, such as "the"."""
        return round(level_difficulty(self._band_by_frequency(word)), 3)

    def _band_by_frequency(self, lemma: str) -> float:
        zipf = min(self._lexicon.facts(word).zipf for word in lemma.split())
        return min(max(10.4 - 1.65 * zipf + (" " in lemma), 1), len(BANDS))

    def _measure(self, sense: Sense) -> float:
        by_frequency = self._band_by_frequency(sense.lemma)
        if sense.level is None:
            return level_difficulty(by_frequency)
        return level_difficulty(sense.level + min(max((by_frequency - sense.level) / 4, -0.45), 0.45))
