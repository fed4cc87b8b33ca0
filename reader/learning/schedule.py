"""When to review a word again, by the FSRS model of memory."""

from datetime import UTC, datetime
from typing import NamedTuple

import fsrs

RATINGS = {"Again": 1, "Hard": 2, "Good": 3, "Easy": 4}
LEARNED_AFTER_DAYS = 60
"""A word is learned once it would stay in mind for this long."""


class Scheduled(NamedTuple):
    card: str
    due: float
    is_learned: bool


def after_review(card: str | None, rating: int, now: float) -> Scheduled:
    moment = datetime.fromtimestamp(now, UTC)
    before = fsrs.Card.from_json(card) if card else fsrs.Card(card_id=0, due=moment)
    after, _ = fsrs.Scheduler().review_card(before, fsrs.Rating(rating), moment)
    is_learned = rating >= RATINGS["Good"] and (after.stability or 0) >= LEARNED_AFTER_DAYS
    return Scheduled(after.to_json(), after.due.timestamp(), is_learned)
