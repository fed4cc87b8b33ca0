"""What is measured of a word to tell how hard it is. The recipe that fits the weights uses the same."""

import math
import re

from reader.language.families import bases_of
from reader.lexicon.lexicon import Lexicon
from reader.lexicon.sense import BANDS, Sense

# Outside these, a rarer or a longer word is no harder for it.
ZIPF_RANGE = (2.75, 6.5)
LONGEST = 12
_VOWEL_SOUND, _VOWEL_GROUP = re.compile(r"\d"), re.compile("[aeiouy]+")

Features = dict[str, float]


def zipf_of(lexicon: Lexicon, lemma: str) -> float:
    """An expression is at most as common as its rarest word."""
    return min(lexicon.facts(word).zipf for word in re.split("[ -]", lemma))


def band_by_frequency(zipf: float) -> float:
    return min(max(10.4 - 1.65 * zipf, 1), len(BANDS))


def sense_features(lexicon: Lexicon, sense: Sense) -> Features:
    """For estimating the level of a sense that has none."""
    senses = lexicon.senses(sense.lemma)
    by_frequency = band_by_frequency(zipf_of(lexicon, sense.lemma))
    uses = sum(other.count for other in senses)
    return {
        "frequency": by_frequency,
        "cefr": lexicon.facts(sense.lemma).cefr or by_frequency,
        "uses": math.log1p(sense.count),
        "sense rarity": -math.log((sense.count + 1 / sense.rank) / (uses + 1)),
        "expression": not sense.lemma.isalpha(),
    }


def form_features(lexicon: Lexicon, form: str, everyday: Sense, level: float) -> Features:
    """Of a word as written, given its everyday sense and the level of that."""
    facts, of_lemma = lexicon.facts(form), lexicon.facts(everyday.lemma)
    sounds = facts.pronunciation
    commonest_base = max((lexicon.facts(base.lemma).zipf for base in bases_of(lexicon, everyday)), default=0)
    return {
        "level": level,
        "cefr": min(of_lemma.cefr or level, 4),
        "zipf": min(max(facts.zipf, ZIPF_RANGE[0]), ZIPF_RANGE[1]),
        "letters": min(len(form), LONGEST),
        "vowels": sum(letter in "aeiouy" for letter in form),
        "syllables": min(len(_VOWEL_SOUND.findall(sounds) if sounds else _VOWEL_GROUP.findall(form)), 3),
        "commoner base": max(commonest_base - of_lemma.zipf, 0),
    }
