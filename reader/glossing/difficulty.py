"""How hard a word is in one of its senses, from 0 (everyone knows it) to 1.

People's ratings give a band to the word as it is written. They judge by its look, though, and overlook an
unusual meaning, as in "a capital fellow". So the sense's own level moves that band, and sets limits to it.
"""

import json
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
SENSE_WEIGHT = 0.45
"""For each band by which a sense is harder than its word's everyday one."""
MOST_ABOVE = 1.45
"""Bands above the sense's level. However long it is, an A2 word stays within B1."""
MOST_BELOW = 1.45
MOST_BELOW_IF_HIDDEN = 0.45
"""An idiom, or a seldom-used sense two bands above the everyday one, keeps its level however it looks."""
STRETCHED_FROM = 3.5
SELDOM_SHARE = 10
EXPRESSION_STEP = {"noun": 0.5}
"""An expression with no level is harder than its hardest word: a compound noun a little, an idiom more."""


class Weights(NamedTuple):
    sense: Features
    form: Features
    """This and `sense` each give a band: a weight for each feature, and "bias"."""
    stretch: float = 0
    """Ratings crowd the hardest words together, so bands above STRETCHED_FROM are spread by this much."""


class _Rating(NamedTuple):
    band: float
    everyday_level: float


def weighed(weights: Features, features: Features) -> float:
    return weights["bias"] + sum(weights[name] * value for name, value in features.items())


def _most_below(sense: Sense, everyday_level: float) -> float:
    if sense.level is None:
        return len(BANDS)
    is_idiom = not sense.lemma.isalpha() and sense.pos != "noun"
    is_unexpected = sense.level >= everyday_level + 2 and (sense.share or 0) < SELDOM_SHARE
    return MOST_BELOW_IF_HIDDEN if is_idiom or is_unexpected else MOST_BELOW


class Difficulty:
    def __init__(self, lexicon: Lexicon, weights: Weights | None = None) -> None:
        self._lexicon = lexicon
        self._weights = weights or Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
        self._measure = lru_cache(4 * CACHED_WORDS)(self._measure_use)
        self._rating = lru_cache(CACHED_WORDS)(self._rate_form)

    def __call__(self, sense: Sense, form: str = "") -> float:
        """`form` is the word as written, where that is an inflection."""
        return self._measure(sense, form if form.isalpha() else sense.lemma)

    def of_unlisted(self, word: str) -> float:
        """For a word with no senses, such as "the" or a name."""
        return round(level_difficulty(band_by_frequency(zipf_of(self._lexicon, word))), 3)

    def level(self, sense: Sense) -> float:
        """Its own, or else an estimate."""
        if sense.level is not None:
            return sense.level
        if not sense.lemma.isalpha() and (parts := self._parts(sense.lemma)):
            return min(max(map(self.level, parts)) + EXPRESSION_STEP.get(sense.pos, 1.5), len(BANDS))
        return min(max(weighed(self._weights.sense, sense_features(self._lexicon, sense)), 1), len(BANDS))

    def _parts(self, expression: str) -> list[Sense]:
        """Its words in their everyday senses; none if one of them is not in the dictionary."""
        words = [word for word in re.split("[ -]", expression) if word.isalpha() and word not in STOP_WORDS]
        senses = [everyday_sense(self._lexicon, word) for word in words]
        return [sense for sense in senses if sense] if all(senses) else []

    def _rate_form(self, lemma: str, form: str) -> _Rating | None:
        if not (everyday := everyday_sense(self._lexicon, lemma)):
            return None
        level = self.level(everyday)
        band = weighed(self._weights.form, form_features(self._lexicon, form, everyday, level))
        return _Rating(band + self._weights.stretch * max(band - STRETCHED_FROM, 0), level)

    def _measure_use(self, sense: Sense, form: str) -> float:
        band = level = everyday_level = self.level(sense)
        if not sense.lemma.isalpha():
            parts = [
                rating.band
                for part in self._parts(sense.lemma)
                if (rating := self._rating(part.lemma, part.lemma))
            ]
            band = sum(parts) / len(parts) if parts else level
        elif rating := self._rating(sense.lemma, form):
            everyday_level = rating.everyday_level
            band = rating.band + SENSE_WEIGHT * (level - everyday_level)
        band = min(max(band, level - _most_below(sense, everyday_level)), level + MOST_ABOVE)
        return min(max(level_difficulty(band), 0), 1)
