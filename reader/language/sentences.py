"""Finds where sentences end."""

import re

_ENDING = re.compile(r"""[.!?…]+["”’')\]]*\s+(?=["“‘'(\[]*[^\W_a-z])""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Messrs|Mme|Mlle|Dr|St|Mt|Prof|Rev|Capt|Col|Gen|Lieut|Lt|Sgt|Gov|Sen|Rep|Hon|No|Vol|Fig"
    r"|Jan|Feb|Aug|Sept|Oct|Nov|Dec|vs|viz|cf|pp)|(?<![\w’'])[A-HJ-Z]|\w\.\w)\.$"
)
_LONGEST_ABBREVIATION = 8


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Spans that cover the whole text, each with the space that follows its sentence."""
    starts = [0]
    for ending in _ENDING.finditer(text):
        stop = ending.start() + 1
        if not _ABBREVIATION.search(text, max(stop - _LONGEST_ABBREVIATION, 0), stop):
            starts.append(ending.end())
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def sentence_at(text: str, offset: int) -> str:
    return next((text[start:end].strip() for start, end in sentence_spans(text) if offset < end), "")
