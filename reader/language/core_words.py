"""The 2,000 plain words in which hints are written."""

import re
from collections.abc import Iterator
from functools import cache

from reader.folders import RESOURCES
from reader.language.lemmas import Lemmatizer

CORE_WORDS_FILE = RESOURCES / "hints" / "core-words.txt"
_WORD = re.compile(r"[^\W\d_]+(?:'t)?")


@cache
def core_words() -> frozenset[str]:
    return frozenset(CORE_WORDS_FILE.read_text(encoding="utf-8").split())


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("'s", ""))


def headwords(word: str, lemmatizer: Lemmatizer) -> Iterator[str]:
    """The word itself, then each word of which it is an inflection."""
    yield word
    yield from (sense.lemma for sense in lemmatizer.senses(word))


def outside_core(text: str, lemmatizer: Lemmatizer) -> list[str]:
    return [word for word in words_in(text) if core_words().isdisjoint(headwords(word, lemmatizer))]
