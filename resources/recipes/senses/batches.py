"""The bi-encoder's batches: passages of like length, with their targets."""

import random
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from reader.glossing.choosers.neural import prior_features
from reader.language.pieces import ROLES, TAGS, EncoderInput, Pieces
from reader.lexicon.sense import Sense
from resources.recipes.senses.example import BALANCED_SOURCES, Example, Prepared, Target
from resources.recipes.senses.fitting import on_all_cores, padded, to_device
from resources.recipes.senses.places import MODELS

BATCH_TOKENS = 12_000
NO_LABEL = -100
# Near enough to those that calibration finds, which are the ones that the product uses.
PRIOR_WEIGHTS = (0.3, -1.2, 0.5, 0.2, -0.5)
SOURCE_WEIGHTS = {"wordnet": 1.5, "written": 2.0, "novels": 2.0, "clues": 1.0}

to_pieces = Pieces(MODELS / "vocabulary.txt")


class Batch(NamedTuple):
    pieces: Any
    shapes: Any
    tags: Any
    roles: Any
    numbers: Any
    """Of its targets, among all of the prepared ones."""
    ends: Any
    """For each target: its first and last piece, counted through the flattened batch."""
    rows: Any
    """The synsets that occur, as rows of the features."""
    candidates: Any
    """For each target: its senses' places in `rows`, padded with -1."""
    priors: Any
    weights: Any


@cache
def _log_prior(sense: Sense, counted_here: bool) -> float:
    """A label must not see itself in SemCor's counts, or the counts would seem better than they are."""
    return float(
        np.dot(PRIOR_WEIGHTS, prior_features(sense._replace(count=max(sense.count - counted_here, 0))))
    )


def _priors(source: str, target: Target) -> list[float]:
    if target.senses and source in BALANCED_SOURCES:
        return [0] * len(target.candidates)
    return [
        _log_prior(sense, source.startswith("semcor") and sense in target.senses)
        for sense in target.candidates
    ]


def _weight(source: str, target: Target) -> float:
    if not target.senses:
        return 1
    # The commonest senses have examples to spare, and are not the ones that readers need.
    return SOURCE_WEIGHTS.get(source) or 1.5 / (1 + target.senses[0].count / 50) ** 0.5


def _labels(encoded: EncoderInput, labels: dict[int, str], names: Sequence[str]) -> list[int]:
    row = [NO_LABEL] * len(encoded.pieces)
    for token, label in labels.items():
        row[encoded.firsts[token]] = names.index(label)
    return row


def _batch(group: list[tuple[int, Example]], feature_rows: dict[int, int]) -> Batch:
    """Each example comes with the number of its first target."""
    encoded = [to_pieces(example.tokens) for _, example in group]
    width = max(len(each.pieces) for each in encoded)
    numbers, ends, options, priors, weights = [], [], [], [], []
    for line, ((first, example), (_, _, firsts, lasts)) in enumerate(zip(group, encoded, strict=True)):
        for number, target in enumerate(example.targets, first):
            numbers.append(number)
            ends.append((line * width + firsts[target.parts[0]], line * width + lasts[target.parts[-1]]))
            options.append([feature_rows[sense.synset] for sense in target.candidates])
            priors.append(_priors(example.source, target))
            weights.append(_weight(example.source, target))
    table = padded(options, -1)
    rows = np.unique(table[table >= 0])
    pairs = list(zip(encoded, (example for _, example in group), strict=True))
    return Batch(
        padded([each.pieces for each in encoded]),
        padded([each.shapes for each in encoded]),
        padded([_labels(each, example.tags, TAGS) for each, example in pairs], NO_LABEL),
        padded([_labels(each, example.roles, ROLES) for each, example in pairs], NO_LABEL),
        np.array(numbers),
        np.array(ends),
        rows,
        np.where(table < 0, -1, rows.searchsorted(table)).astype(np.int32),
        padded(priors, kind=np.float32),
        np.array(weights, np.float32),
    )


def passage_batches(prepared: Prepared, wanted: Sequence[bool]) -> list[Batch]:
    """Of the examples that are wanted."""
    firsts = accumulate((len(example.targets) for example in prepared.examples), initial=0)
    chosen = [
        (first, example)
        for first, example, is_wanted in zip(firsts, prepared.examples, wanted, strict=False)
        if is_wanted and example.targets
    ]
    chosen.sort(key=lambda pair: len(pair[1].tokens) * random.uniform(1, 1.15))
    groups, start = [], 0
    while start < len(chosen):
        groups.append(chosen[start : start + max(BATCH_TOKENS // max(len(chosen[start][1].tokens), 8), 1)])
        start += len(groups[-1])
    feature_rows = {synset: row for row, synset in enumerate(prepared.definitions)}
    made = on_all_cores(lambda number: _batch(groups[number], feature_rows), len(groups))
    return [Batch(*map(to_device, batch)) for batch in made]
