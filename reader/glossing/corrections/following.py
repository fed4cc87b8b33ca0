"""Judges whether a use of a word should follow the corrections made on its other uses."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reader.glossing.first_pass import FirstPass
from reader.glossing.uses import Use
from reader.glossing.word import Word
from reader.lexicon.sense import Sense

WEIGHTS_FILE = "corrections.json"
TITLED, UNTITLED = "titled", "untitled"
"""Each has its own judge: without a title, nothing tells which corrections were made in this text."""
LEAST_ODDS = 0.001
NEARNESS_SCALE = 0.1
# Uses this alike follow whatever the model thinks of the sense: the reader has the last word.
TWIN_WORDS_SHARED = 0.5
MISSING_WORDS_COST = 0.5
TWIN_ODDS = 0.95


class Lesson(NamedTuple):
    sense: Sense
    rejected: str
    use: Use
    is_here: bool
    """It has the same source as the use that is being judged."""


class Proposal(NamedTuple):
    sense: Sense
    features: dict[str, float]
    twin_likeness: float
    """How like this use the nearest correction is, in vector and words, if it is the nearest of all."""


def likeness(one: Use, other: Use) -> float:
    return float(one.vector @ other.vector)


def _shared(one: Use, other: Use) -> float:
    return len(one.words & other.words) / max(len(one.words), len(other.words), 1)


def _twin_likeness(one: Use, other: Use) -> float:
    """The fewer words they share, the nearer their vectors must be."""
    # Two uses in one sentence share every word, which says nothing.
    if one.sentence == other.sentence or not (shared := _shared(one, other)):
        return 0
    return likeness(one, other) - MISSING_WORDS_COST * max(TWIN_WORDS_SHARED - shared, 0)


def _log(odds: float) -> float:
    return math.log(max(odds, LEAST_ODDS))


def _model_view(word: Word, use: Use, own: list[Lesson], first_pass: FirstPass) -> dict[str, float]:
    """What the model makes of the two senses, here and where it was corrected."""
    (shown, shown_odds), taught = word.odds[0], own[0].sense
    taught_vector, shown_vector = first_pass.neural.sense_vectors((taught, shown))
    corrected = np.mean([lesson.use.vector for lesson in own], axis=0)
    if not taught_vector.any():
        # A pack's sense has no vector, so it is taken to fit its lessons as well as the shown one does.
        taught_vector = corrected * (shown_vector @ corrected) / (corrected @ corrected)
    lengths = np.linalg.norm(taught_vector) * np.linalg.norm(shown_vector)
    return {
        "taught odds": _log(sum(odds for sense, odds in word.odds if sense.key == taught.key)),
        "shown odds": _log(shown_odds),
        "doubt": _log(1 - shown_odds),
        "taught is second": any(sense.key == taught.key for sense, _ in word.odds[1:2]),
        "taught fit": taught_vector @ use.vector,
        "shown fit": shown_vector @ use.vector,
        "lead where corrected": (taught_vector - shown_vector) @ corrected,
        "senses alike": taught_vector @ shown_vector / (lengths or 1),
        "taught count": math.log1p(taught.count),
        "shown count": math.log1p(shown.count),
        "verb": shown.pos == "verb",
    }


def _context_view(use: Use, own: list[Lesson], rivals: list[Lesson]) -> dict[str, float]:
    uses = [lesson.use for lesson in own]
    nearness = sum(math.exp((likeness(lesson.use, use) - 1) / NEARNESS_SCALE) for lesson in rivals)
    return {
        "likeness": max(likeness(other, use) for other in uses),
        "rivals near": math.log(nearness + LEAST_ODDS),
        "words shared": math.sqrt(max(_shared(other, use) for other in uses)),
        "same form": any(other.form == use.form for other in uses),
        "same word before": any(other.neighbours[0] == use.neighbours[0] for other in uses),
        "same word after": any(other.neighbours[1] == use.neighbours[1] for other in uses),
        "same sentence": any(other.sentence == use.sentence for other in uses),
    }


def _source_view(taught: Sense, shown: Sense, here: list[Lesson], zipf: float) -> dict[str, float]:
    """A text tends to keep to one sense of a word, above all of a noun that is not common."""
    own = [lesson for lesson in here if lesson.sense.key == taught.key]
    return {
        "taught here": math.log1p(len(own)),
        "taught last here": bool(here) and here[-1].sense.key == taught.key,
        "shown rejected here": any(lesson.rejected == shown.key for lesson in own),
        "noun taught here": bool(own) and taught.pos == "noun",
        "common word taught here": bool(own) * (zipf - 5),
    }


def proposals(word: Word, use: Use, lessons: Sequence[Lesson], first_pass: FirstPass) -> Iterator[Proposal]:
    """One for each sense that the reader has taught, other than the one that the word has now."""
    shown = word.odds[0][0]
    zipf = first_pass.lemmatizer.lexicon.facts(shown.lemma).zipf
    ranked = sorted(lessons, key=lambda lesson: likeness(lesson.use, use))[::-1]  # The latest wins a tie.
    rivals = [lesson for lesson in ranked if lesson.sense.key == shown.key]
    here = [lesson for lesson in lessons if lesson.is_here]
    for key in dict.fromkeys(lesson.sense.key for lesson in ranked if lesson.sense.key != shown.key):
        nearest, *_ = own = [lesson for lesson in ranked if lesson.sense.key == key]
        features = {
            "constant": 1.0,
            **_model_view(word, use, own, first_pass),
            **_context_view(use, own, rivals),
            **_source_view(nearest.sense, shown, here, zipf),
        }
        yield Proposal(nearest.sense, features, _twin_likeness(nearest.use, use) * (nearest is ranked[0]))


class Judge(NamedTuple):
    """Fitted to one model by resources/recipes/corrections.py."""

    weights: dict[str, float]
    least: float
    """The probability from which a use follows."""
    twin_likeness: float

    def probability(self, proposal: Proposal) -> float:
        """That the taught sense is right, given that either it or the model's is."""
        score = sum(weight * proposal.features[name] for name, weight in self.weights.items())
        fitted = 1 / (1 + math.exp(-score))
        return max(fitted, TWIN_ODDS) if proposal.twin_likeness >= self.twin_likeness else fitted

    def choose(self, options: Iterable[Proposal]) -> tuple[Sense, float] | None:
        judged = ((proposal.sense, self.probability(proposal)) for proposal in options)
        return max((pair for pair in judged if pair[1] >= self.least), key=lambda pair: pair[1], default=None)


def read_judges(models: Path) -> dict[str, Judge]:
    stored = json.loads((models / WEIGHTS_FILE).read_text(encoding="utf-8"))
    return {kind: Judge(**fields) for kind, fields in stored.items()}
