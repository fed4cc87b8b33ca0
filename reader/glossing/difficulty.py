"""How hard a word is in one of its senses, from 0 (everyone knows it) to 1.

The sense's own CEFR level is the start, since only it tells "a capital fellow" from a capital city.
People's ratings of words then move it, by a band or so at most.
"""

import json
import math
import re
from functools import lru_cache
from typing import NamedTuple

from reader.folders import RESOURCES
from reader.glossing.profile import level_difficulty
from reader.glossing.word_features import Features, band_by_frequency, form_features, sense_features, zipf_of
from reader.language.families import everyday_sense
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.lexicon import CACHED_WORDS, Lexicon
from reader.lexicon.sense import BANDS, Sense

WEIGHTS_FILE = RESOURCES / "models" / "difficulty.json"
MOST_HARDER = 1.45
"""In bands. However long it is, an A2 word stays within B1."""
MOST_EASIER = 1.45
EXPRESSION_STEP = {"noun": 0.5}
"""An expression with no level is harder than its hardest word: a compound noun a little, an idiom more."""


class Weights(NamedTuple):
    """Each gives a band: a weight for each feature, and "bias"."""

    sense: Features
    form: Features


def _weighed(weights: Features, features: Features) -> float:
    return weights["bias"] + sum(weights[name] * value for name, value in features.items())


class Difficulty:
    def __init__(self, lexicon: Lexicon, weights: Weights | None = None) -> None:
        self._lexicon = lexicon
        self._weights = weights or Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
        self._measure = lru_cache(4 * CACHED_WORDS)(self._measure_use)
        self._rating = lru_cache(CACHED_WORDS)(self._rate_form)

    def __call__(self, sense: Sense, form: str = "") -> float:
        """`form` is the word as written, where that is an inflection."""
        return self._measure(sense, form or sense.lemma)

    def of_unlisted(self, word: str) -> float:
        """For a word with no senses, such as "the"."""
        return round(level_difficulty(band_by_frequency(zipf_of(self._lexicon, word))), 3)

    def level(self, sense: Sense) -> float:
        if sense.level is not None:
            return sense.level
        if not sense.lemma.isalpha() and (parts := self._parts(sense.lemma)):
            return min(max(map(self.level, parts)) + EXPRESSION_STEP.get(sense.pos, 1.5), len(BANDS))
        return min(max(_weighed(self._weights.sense, sense_features(self._lexicon, sense)), 1), len(BANDS))

    def _parts(self, expression: str) -> list[Sense]:
        """Its words in their everyday senses; none if one of them is not in the dictionary."""
        words = [word for word in re.split("[ -]", expression) if word not in STOP_WORDS]
        senses = [everyday_sense(self._lexicon, word) for word in words if word.isalpha()]
        return [sense for sense in senses if sense] if all(senses) else []

    def _rate_form(self, lemma: str, form: str) -> tuple[float, float]:
        """The level of the word's everyday sense, and how much harder people would find the form."""
        everyday = everyday_sense(self._lexicon, lemma)
        if not everyday or not form.isalpha() or not lemma.isalpha():
            return 0, 0
        level = self.level(everyday)
        gap = _weighed(self._weights.form, form_features(self._lexicon, form, everyday, level)) - level
        limit = MOST_HARDER if gap > 0 else MOST_EASIER
        return level, limit * math.tanh(gap / limit)

    def _measure_use(self, sense: Sense, form: str) -> float:
        level, (everyday_level, gap) = self.level(sense), self._rating(sense.lemma, form)
        if gap < 0 and level > everyday_level:
            # That a word looks easy is no help with a meaning that it seldom has.
            gap /= 1 + (level - everyday_level) ** 2
        return min(max(level_difficulty(level + gap), 0), 1)
