"""Words learned over time."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from reader.glossing.profile import KNOWN
from reader.store.glossary import Mark

FEWEST_POINTS, MOST_POINTS = 7, 30


class Tally(NamedTuple):
    day: date
    learned: int
    learning: int


def tallies(studied: Sequence[Mark], today: date) -> list[Tally]:
    """The totals at the end of evenly spaced days, from the first word studied until today."""
    began = sorted(date.fromtimestamp(mark.began or mark.marked) for mark in studied)
    learned = sorted(date.fromtimestamp(mark.marked) for mark in studied if mark.status == KNOWN)
    span = max((today - began[0]).days if began else 0, FEWEST_POINTS - 1)
    step = span // MOST_POINTS + 1
    days = [today - timedelta(back) for back in reversed(range(0, span + 1, step))]
    return [
        Tally(day, done := bisect_right(learned, day), max(bisect_right(began, day) - done, 0))
        for day in days
    ]
