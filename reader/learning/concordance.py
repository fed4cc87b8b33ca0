"""Levels and scores of other tests, as CEFR levels. Each table is the one that the test's makers publish."""

import re
from typing import NamedTuple

from reader.errors import GlosslineError
from reader.lexicon.sense import LEVELS


class Scale(NamedTuple):
    lowest: float
    highest: float
    least_for: dict[str, float]
    """A score below all of these is taken as the level before the first."""


SCALES = {
    "TOEIC": Scale(10, 990, {"A2": 225, "B1": 550, "B2": 785, "C1": 945}),
    "IELTS": Scale(1, 9, {"B1": 4, "B2": 5.5, "C1": 7, "C2": 8.5}),
    "TOEFL": Scale(0, 120, {"A2": 24, "B1": 42, "B2": 72, "C1": 95, "C2": 114}),
}
TOEFL_BANDS = {band / 2: LEVELS[band // 2 - 1] for band in range(2, 13)}
"""Since 2026 the TOEFL is reported in bands from 1 to 6, which are the CEFR's levels."""
GEPT = {
    "elementary": "A2",
    "intermediate": "B1",
    "high-intermediate": "B2",
    "advanced": "C1",
    "superior": "C2",
}
EXAMPLES = "B1, GEPT intermediate, TOEIC 650, IELTS 5.5 or TOEFL 80"


def level_of_score(test: str, score: float) -> str:
    if test == "TOEFL" and score in TOEFL_BANDS:
        return TOEFL_BANDS[score]
    scale = SCALES[test]
    if not scale.lowest <= score <= scale.highest:
        raise GlosslineError(f"{test} scores run from {scale.lowest:g} to {scale.highest:g}.")
    reached = [level for level, least in scale.least_for.items() if score >= least]
    return reached[-1] if reached else LEVELS[LEVELS.index(next(iter(scale.least_for))) - 1]


def parse_level(text: str) -> str:
    """The CEFR level for anything like EXAMPLES."""
    words = re.findall(r"[abc][12]\b|[a-z]+|\d+(?:[.,]\d+)?", text.lower())
    match [word for word in words if word not in ("cefr", "ibt", "band", "level", "score")]:
        case [level] if level.upper() in LEVELS:
            return level.upper()
        case ["gept", *name] if "-".join(name) in GEPT:
            return GEPT["-".join(name)]
        case ["gept", *_]:
            raise GlosslineError(f"The levels of the GEPT are {', '.join(GEPT)}.")
        case [test, score] if test.upper() in SCALES and score[0].isdigit():
            return level_of_score(test.upper(), float(score.replace(",", ".")))
    raise GlosslineError(f"“{text}” is not a level; give one such as {EXAMPLES}.")
