"""A costly second look at a doubtful word, which reads its likeliest definitions beside the sentence."""

import math
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.glossing.gloss import Span
from reader.glossing.word import Odds, Word
from reader.lexicon.sense import Sense

if TYPE_CHECKING:
    from reader.glossing.first_pass import FirstPass
    from reader.language.comparer import Comparer

MOST_CONTENDERS = 4
LEAST_CONTENDER = 0.03
SURE = 0.92
"""Above this, a second look hardly ever changes anything."""
CHARACTERS_BEFORE, CHARACTERS_AFTER = 130, 90


class Question(NamedTuple):
    text: str
    parts: tuple[Span, ...]
    senses: tuple[Sense, ...]


def contenders(odds: Odds) -> tuple[Sense, ...]:
    """None, unless there is doubt."""
    senses = tuple(sense for sense, probability in odds[:MOST_CONTENDERS] if probability >= LEAST_CONTENDER)
    return senses if len(senses) > 1 and odds[0][1] < SURE else ()


def question_about(word: Word, text: str) -> Question:
    start = max(word.start - CHARACTERS_BEFORE, 0)
    parts = tuple((left - start, right - start) for left, right in word.parts)
    return Question(text[start : word.end + CHARACTERS_AFTER], parts, contenders(word.odds))


def reconsidered(word: Word, scores: dict[Sense, float], weights: Sequence[float]) -> Word:
    first_weight, second_weight = weights
    best = max(scores.values())
    return word.with_shares(
        {
            sense: odds**first_weight * math.exp(second_weight * (scores[sense] - best))
            for sense, odds in word.odds
            if sense in scores
        }
    )


class SecondLook:
    """Its model loads on first use, so that it does not hold up the first pass."""

    def __init__(self, first_pass: FirstPass, models: Path) -> None:
        self._first_pass = first_pass
        self._models = models
        self._compare: Comparer | None = None
        self._lock = threading.Lock()

    def load(self) -> Comparer:
        from reader.language.comparer import Comparer

        with self._lock:
            self._compare = self._compare or Comparer(self._models, self._first_pass.encode.to_pieces)
            return self._compare

    def __call__(self, question: Question) -> list[float]:
        tokens = self._first_pass.tokenize(question.text)
        parts = tuple(
            number
            for number, token in enumerate(tokens)
            if any(start < token.end and token.start < end for start, end in question.parts)
        )
        return [round(score, 2) for score in self.load()(tokens, parts, question.senses)]
