"""Judges whether a use of a word should follow the corrections made on its other uses."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from operator import eq
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reader.glossing.choosers.neural import NeuralChooser
from reader.glossing.uses import Use
from reader.glossing.word import Word
from reader.lexicon.sense import Sense

WEIGHTS_FILE = "corrections.json"
LEAST_ODDS = 0.001
# Uses this alike follow whatever the model thinks of the sense: the reader has the last word.
TWIN_WORDS_SHARED = 0.5
MISSING_WORDS_COST = 0.5
TWIN_ODDS = 0.95


class Lesson(NamedTuple):
    sense: Sense
    rejected: str
    use: Use


class Proposal(NamedTuple):
    sense: Sense
    features: list[float]
    twin_likeness: float
    """How like this use the nearest correction is, in vector and words, if it is the nearest of all."""


def _shared(one: Use, other: Use) -> float:
    return len(one.words & other.words) / max(len(one.words), len(other.words), 1)


def _twin_likeness(one: Use, other: Use) -> float:
    """The fewer words they share, the nearer their vectors must be."""
    # Two uses in one sentence share every word, which says nothing.
    if one.sentence == other.sentence or not (shared := _shared(one, other)):
        return 0
    return float(one.vector @ other.vector) - MISSING_WORDS_COST * max(TWIN_WORDS_SHARED - shared, 0)


def proposals(word: Word, use: Use, lessons: Sequence[Lesson], neural: NeuralChooser) -> Iterator[Proposal]:
    """One for each sense that the reader has taught, other than the one that the word has now."""
    shown, shown_odds = word.odds[0]
    odds = {sense.key: probability for sense, probability in word.odds}
    likeness = {id(lesson): float(lesson.use.vector @ use.vector) for lesson in lessons}
    ranked = sorted(lessons, key=lambda lesson: likeness[id(lesson)])[::-1]  # The latest wins a tie.
    rivals = [likeness[id(lesson)] for lesson in ranked if lesson.sense.key == shown.key]
    for key in dict.fromkeys(lesson.sense.key for lesson in ranked if lesson.sense.key != shown.key):
        own = [lesson for lesson in ranked if lesson.sense.key == key]
        nearest, like = own[0], likeness[id(own[0])]
        taught_vector, shown_vector = neural.sense_vectors((nearest.sense, shown))
        features = [
            1,
            like,
            math.log(max(odds.get(key, 0), LEAST_ODDS)),
            math.log(max(1 - shown_odds, LEAST_ODDS)),
            # Whether this use leans further to the taught sense than the corrected one did.
            float((taught_vector - shown_vector) @ (use.vector - nearest.use.vector)),
            math.log1p(sum(lesson.rejected == shown.key for lesson in own)),
            math.log(len(own) / len(lessons)),
            math.log1p(len(rivals)),
            rivals[0] - like if rivals else 0,
            lessons[-1].sense.key == key,
            nearest.sense.pos != shown.pos,
            nearest.use.form == use.form,
            max(sum(map(eq, lesson.use.neighbours, use.neighbours, strict=True)) for lesson in own),
            max(math.sqrt(_shared(lesson.use, use)) for lesson in own),
            math.log(len(own)),
            math.log1p(shown.count),
            math.log1p(nearest.sense.count),
            shown.pos == "verb",
            shown.pos == "noun",
        ]
        yield Proposal(nearest.sense, features, _twin_likeness(nearest.use, use) * (nearest is ranked[0]))


class Judge(NamedTuple):
    """Fitted to one model by resources/recipes/corrections.py."""

    weights: list[float]
    least: float
    """The probability from which a use follows."""
    twin_likeness: float

    @classmethod
    def load(cls, models: Path) -> Judge:
        return cls(**json.loads((models / WEIGHTS_FILE).read_text(encoding="utf-8")))

    def probability(self, proposal: Proposal) -> float:
        """That the taught sense is right, given that either it or the model's is."""
        fitted = 1 / (1 + math.exp(-np.dot(self.weights, proposal.features)))
        return max(fitted, TWIN_ODDS) if proposal.twin_likeness >= self.twin_likeness else fitted

    def choose(self, options: Iterable[Proposal]) -> tuple[Sense, float] | None:
        judged = ((proposal.sense, self.probability(proposal)) for proposal in options)
        return max((pair for pair in judged if pair[1] >= self.least), key=lambda pair: pair[1], default=None)
