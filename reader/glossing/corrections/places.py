"""Finds a corrected place again by the words around it, however the text is spaced, quoted or wrapped."""

import re
from collections.abc import Iterable
from functools import lru_cache

from reader.language.quotes import REACH, quote
from reader.language.tokens import plain_form
from reader.store.corrections import Correction

# A shorter quote, such as "The bank", turns up inside sentences that have nothing to do with it.
LEAST_LETTERS_AROUND = 14
QUOTES_KEPT = 8_000
LONGEST_SOURCE = 200
_NOT_LETTERS = re.compile(r"[\W_]+")


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", plain_form(text))


@lru_cache(QUOTES_KEPT)
def _halves(sentence: str, start: int) -> tuple[str, str]:
    return _letters(sentence[:start]), _letters(sentence[start:])


def made_at(corrections: Iterable[Correction], text: str, start: int, end: int) -> list[Correction]:
    """Those that were made on the word at this place."""
    before, rest = _halves(text[max(start - 2 * REACH, 0) : end + 2 * REACH], min(start, 2 * REACH))

    def fits(correction: Correction) -> bool:
        own = _halves(correction.sentence, correction.start)
        if not (before.endswith(own[0]) and rest.startswith(own[1])):
            return False
        around = len(own[0] + own[1]) - len(_letters(correction.word))
        return around >= LEAST_LETTERS_AROUND or own == _halves(*quote(text, start, end)[:2])

    return list(filter(fits, corrections))
