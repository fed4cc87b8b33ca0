"""Corrections that say that a word with a capital is a name, or that it is not."""

import re
from collections.abc import Sequence

from reader.glossing.corrections.following import Lesson, likeness
from reader.glossing.uses import Use
from reader.glossing.word import NAME, Word
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.sense import Sense

_MARK = "%name"
_HINT = "the name of a person or place"
_DEFINITION = "here it is not an ordinary word, and needs no hint"
_NEIGHBOUR_REACH = 40


def name_sense(form: str) -> Sense:
    """Stands for "this is a name" wherever a sense is wanted: on the card, and in a correction."""
    key = form.replace(" ", "_") + _MARK
    return Sense(-1, key, form, NAME, -1, 1, 0, None, None, True, _HINT, True, _DEFINITION)


def is_name_key(key: str) -> bool:
    return key.endswith(_MARK)


def is_in_longer_name(word: Word, text: str) -> bool:
    """As in "Mr. Heron" or "Heron Street"."""
    before = re.search(
        r"(?:(\w+)|\b(Mrs?|Dr|St)\.) $", text[max(word.start - _NEIGHBOUR_REACH, 0) : word.start]
    )
    after = re.match(r" (\w+)", text[word.end : word.end + _NEIGHBOUR_REACH])
    neighbours = (found[found.lastindex or 0] for found in (before, after) if found)
    return any(each[0].isupper() and each.lower() not in STOP_WORDS for each in neighbours)


def overturning(word: Word, use: Use, lessons: Sequence[Lesson], least_likeness: float) -> Sense | None:
    """What the nearest lesson taught, if it makes a name of this word or a word of this name."""
    nearest = max(reversed(lessons), key=lambda lesson: likeness(lesson.use, use))
    is_alike = likeness(nearest.use, use) >= least_likeness
    if nearest.sense.pos == NAME:
        # A missing hint misleads less than a wrong one, so a name holds all through its own book.
        return nearest.sense if word.pos != NAME and (is_alike or nearest.is_here) else None
    was_taken_for_name = any(not lesson.rejected and lesson.sense.pos != NAME for lesson in lessons)
    return nearest.sense if word.pos == NAME and is_alike and was_taken_for_name else None
