"""A word with its sentence, taken out of a longer text."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from reader.language.sentences import sentence_spans

REACH = 240
"""The most characters kept on either side of the word."""
TEXTS_KEPT = 8


class Quote(NamedTuple):
    sentence: str
    start: int
    end: int


@lru_cache(TEXTS_KEPT)
def _sentence_starts(text: str) -> list[int]:
    return [*(start for start, _ in sentence_spans(text)), len(text)]


def quote(text: str, start: int, end: int) -> Quote:
    """The sentence around a span; a very long one is cut between words."""
    starts = _sentence_starts(text)
    left, right = starts[bisect_right(starts, start) - 1], starts[bisect_right(starts, end - 1)]
    before, after = text[max(left, start - REACH) : start], text[end : min(right, end + REACH)]
    before = (before.partition(" ")[2] if left < start - REACH else before).lstrip()
    after = (after.rpartition(" ")[0] if right > end + REACH else after).rstrip()
    return Quote(before + text[start:end] + after, len(before), len(before) + end - start)
