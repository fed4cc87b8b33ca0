"""One sitting of reviews."""

import time
from collections import deque

from reader.glossing.profile import KNOWN
from reader.learning.flashcards import Flashcard, flashcard
from reader.learning.observer import REVIEWING
from reader.learning.schedule import RATINGS, after_review
from reader.reading.reader import Reader
from reader.store.reviews import ReviewStore

WORDS_A_SITTING = 20
_UNITS = (("month", 30 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


def describe_wait(seconds: float) -> str:
    unit, length = next((each for each in _UNITS if seconds >= 0.95 * each[1]), _UNITS[-1])
    count = max(round(seconds / length), 1)
    return f"{count} {unit}{'s' * (count != 1)}"


class Review:
    """Show `card` and pass the rating to `rate`, until there is no card left. Each is saved at once."""

    def __init__(self, reader: Reader, now: float | None = None) -> None:
        self._reader = reader
        self._store = ReviewStore(reader.database)
        self._profile = reader.profile()
        self._queue = deque(self._store.due(now or time.time(), WORDS_A_SITTING))
        self.reviewed: set[str] = set()
        self.learned: list[str] = []
        self.card = self._next_card()

    @property
    def left(self) -> int:
        return len(self._queue)

    def _next_card(self) -> Flashcard | None:
        if not self._queue:
            return None
        card = flashcard(self._queue[0], self._reader.encounters, self._reader.observer, self._profile)
        # Each review has another of its sentences, so that the word is remembered and not the sentence.
        turn = self._store.times_reviewed(card.entry) % max(len(card.met), 1)
        return card._replace(met=card.met[turn:] + card.met[:turn])

    def rate(self, rating: int, now: float | None = None) -> None:
        """A forgotten word comes back at the end of the sitting; one that has stuck becomes known."""
        assert self.card
        reader, entry, now = self._reader, self.card.entry, now or time.time()
        is_recalled = rating > RATINGS["Again"]
        with reader.database.transaction():
            card, due, is_learned = after_review(self._store.card(entry), rating, now)
            self._store.record(entry, rating, now, card, due)
            if self.card.sense:
                reader.levels.evidence.add(reader.observer.sign(self.card.sense, is_recalled, REVIEWING))
            if is_learned:
                self._store.forget_card(entry)
                reader.glossary.change({entry: KNOWN})
        self.reviewed.add(entry[0])
        self.learned += [entry[0]] * is_learned
        self._queue.popleft()
        self._queue += [entry] * (not is_recalled)
        self.card = self._next_card()

    def summary(self) -> str:
        count, now = len(self.reviewed), time.time()
        sentences = [f"You reviewed {count} word{'s' * (count != 1)}."] if count else []
        if self.learned:
            sentences.append(f"You now know: {', '.join(self.learned)}.")
        if due := self._store.count_due(now):
            sentences.append(f"{due:,} more can be reviewed now.")
        elif next_due := self._store.next_due():
            sentences.append(f"The next review is in {describe_wait(next_due - now)}.")
        return (
            " ".join(sentences) or "There is nothing to review. Choose “I’m learning this” on a word first."
        )
