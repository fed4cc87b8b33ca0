"""Pools the senses that come to the same thing for a reader."""

from functools import lru_cache
from typing import NamedTuple

from reader.glossing.word import Word
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense


class Meaning(NamedTuple):
    """Senses that come to the same hint, under the likeliest of them."""

    sense: Sense
    probability: float


def wordings(hint: str) -> list[str]:
    return hint.split(", ")


@lru_cache(CACHED_WORDS)
def _says_the_same(one: str, other: str) -> bool:
    """As "continue talking" and "continue" do, or "very sad" and "sad", but not "give up" and "give"."""
    for left in wordings(one):
        for right in wordings(other):
            shorter, longer = sorted((left, right), key=len)
            words = longer.split()
            is_narrowed = len(words) == 2 and words[0] == shorter and words[1].endswith("ing")
            is_stressed = longer == f"very {shorter}"
            if left == right or is_narrowed or is_stressed:
                return True
    return False


def pool(word: Word) -> list[Meaning]:
    """Likeliest first."""
    meanings: list[Meaning] = []
    for sense, probability in word.odds:
        for number, meaning in enumerate(meanings):
            if sense.synset == meaning.sense.synset or _says_the_same(sense.hint, meaning.sense.hint):
                meanings[number] = Meaning(meaning.sense, meaning.probability + probability)
                break
        else:
            meanings.append(Meaning(sense, probability))
    return sorted(meanings, key=lambda meaning: -meaning.probability)
