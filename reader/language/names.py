"""Tells names from words, by the sentence and by how the rest of the book writes them."""

import math
import re
from collections import Counter

from reader.lexicon.sense import Sense

# After a word or a comma, a capital is the writer's choice and not the sentence's.
_MID_SENTENCE_WORD = re.compile(r"(?:[a-z,;]|\b(?:Mrs?|Dr|St)\.) (?=([A-Z][a-z]+|[a-z]{3,}))")
_STRONGEST_SENTENCE_ODDS = 3.0
# The encoder often takes a name that is also a word for the word, so one capital in mid-sentence wins.
_STRONGEST_DENIAL = 1.5
# People's names take no article: "the Commissioner" is a name only if the book keeps writing it so.
_STRONGEST_DENIAL_AFTER_ARTICLE = 3.5
_ARTICLE = re.compile(r"(?i)\b(?:the|an?|his|her|our|their) $")
_STRONGEST_BOOK_ODDS = 6.0
_BOOK_WEIGHT = 1.5
# In a sense key: adjectives, and WordNet's files of nouns for beliefs, languages and times.
_CAPITALISED_KIND = re.compile(r"%(?:[35]:|1:(?:09|10|28):)")


def count_spellings(text: str) -> Counter[str]:
    """How often each word is written with and without a capital, in mid-sentence."""
    return Counter(_MID_SENTENCE_WORD.findall(text))


def is_name(
    text: str, start: int, end: int, sense: Sense, name_probability: float, *spellings: Counter[str]
) -> bool:
    """For a word with a capital, given its likeliest sense and the encoder's view of it."""
    if sense.proper and _CAPITALISED_KIND.search(sense.key):
        # "Sunday" and "Greek" always have a capital, so it says nothing.
        return name_probability > 0.5
    written = text[start:end].split()[0]
    follows_article = _ARTICLE.search(text, max(start - len("their "), 0), start)
    denial = _STRONGEST_DENIAL_AFTER_ARTICLE if follows_article or sense.pos == "adj" else _STRONGEST_DENIAL
    capitalised = sum(counts[written.capitalize()] for counts in spellings)
    lower = sum(counts[written.lower()] for counts in spellings)
    sentence_odds = math.log((name_probability + 1e-6) / (1 - name_probability + 1e-6))
    sentence_odds = max(-denial, min(sentence_odds, _STRONGEST_SENTENCE_ODDS))
    book_odds = _BOOK_WEIGHT * math.log((capitalised + 0.5) / (lower + 0.5))
    return sentence_odds + max(-_STRONGEST_BOOK_ODDS, min(book_odds, _STRONGEST_BOOK_ODDS)) > 0
