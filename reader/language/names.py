"""Tells names from words, by the sentence and by how the rest of the book writes them."""

import math
import re
from collections import Counter

# After a word or a comma, a capital is the writer's choice and not the sentence's.
_MID_SENTENCE_WORD = re.compile(r"(?:[a-z,;]|\b(?:Mrs?|Dr|St)\.) (?=([A-Z][a-z]+|[a-z]{3,}))")
_STRONGEST_SENTENCE_ODDS = 3.0
# The encoder often takes a name that is also a word for the word, so one capital in mid-sentence wins.
_STRONGEST_DENIAL = 1.5
_STRONGEST_BOOK_ODDS = 6.0
_BOOK_WEIGHT = 1.5


def count_spellings(text: str) -> Counter[str]:
    """How often each word is written with and without a capital, in mid-sentence."""
    return Counter(_MID_SENTENCE_WORD.findall(text))


def is_name(written: str, name_probability: float, *spellings: Counter[str]) -> bool:
    """For a word with a capital, given the encoder's view of it."""
    capitalised = sum(counts[written.capitalize()] for counts in spellings)
    lower = sum(counts[written.lower()] for counts in spellings)
    sentence_odds = math.log((name_probability + 1e-6) / (1 - name_probability + 1e-6))
    sentence_odds = max(-_STRONGEST_DENIAL, min(sentence_odds, _STRONGEST_SENTENCE_ODDS))
    book_odds = _BOOK_WEIGHT * math.log((capitalised + 0.5) / (lower + 0.5))
    return sentence_odds + max(-_STRONGEST_BOOK_ODDS, min(book_odds, _STRONGEST_BOOK_ODDS)) > 0
