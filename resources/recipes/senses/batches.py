"""Packs examples of like length into tensors."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from reader.glossing.choosers.neural import prior_features
from reader.language.pieces import ROLES, TAGS, EncoderInput, Pieces
from reader.lexicon.sense import Sense
from resources.recipes.senses.example import BALANCED_SOURCES, Example, Target
from resources.recipes.senses.places import MODELS

BATCH_TOKENS = 800
NO_LABEL = -100
# Near enough to those that calibration finds, which are the ones that the product uses.
PRIOR_WEIGHTS = (0.3, -1.2, 0.5, 0.2, -0.5)
SOURCE_WEIGHTS = {"wordnet": 1.5, "written": 2.0, "novels": 2.0}

to_pieces = Pieces(MODELS / "vocabulary.txt")


class Batch(NamedTuple):
    pieces: Tensor
    shapes: Tensor
    tags: Tensor
    roles: Tensor
    ends: Tensor
    """For each target: its first and last piece, counted through the flattened batch."""
    candidates: Tensor
    """For each target: its senses' rows of the features, padded with -1."""
    right: Tensor
    priors: Tensor
    weights: Tensor


@cache
def _log_prior(sense: Sense, counted_here: bool) -> float:
    """A label must not see itself in SemCor's counts, or the counts would seem better than they are."""
    return float(
        np.dot(PRIOR_WEIGHTS, prior_features(sense._replace(count=max(sense.count - counted_here, 0))))
    )


def _weight(source: str, target: Target) -> float:
    # The commonest senses have examples to spare, and are not the ones that readers need.
    return SOURCE_WEIGHTS.get(source) or 1.5 / (1 + target.senses[0].count / 50) ** 0.5


def _labels(encoded: EncoderInput, labels: dict[int, str], names: Sequence[str]) -> list[int]:
    row = [NO_LABEL] * len(encoded.pieces)
    for token, label in labels.items():
        row[encoded.firsts[token]] = names.index(label)
    return row


def _padded(rows: Sequence[Sequence[float]], filler: int = 0) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)


def _batch(group: list[Example], feature_rows: dict[int, int]) -> Batch:
    pairs = [(to_pieces(example.tokens), example) for example in group]
    width = max(len(encoded.pieces) for encoded, _ in pairs)
    ends, options, right, priors, weights = [], [], [], [], []
    for line, ((_, _, firsts, lasts), example) in enumerate(pairs):
        is_counted, is_natural = example.source.startswith("semcor"), example.source not in BALANCED_SOURCES
        for target in filter(Target.is_a_choice, example.targets):
            senses = [sense for sense in target.candidates if sense.synset in feature_rows]
            ends.append((line * width + firsts[target.parts[0]], line * width + lasts[target.parts[-1]]))
            options.append([feature_rows[sense.synset] for sense in senses])
            right.append([sense in target.senses for sense in senses])
            priors.append(
                [is_natural * _log_prior(each, is_counted and each in target.senses) for each in senses]
            )
            weights.append(_weight(example.source, target))
    return Batch(
        _padded([encoded.pieces for encoded, _ in pairs]),
        _padded([encoded.shapes for encoded, _ in pairs]),
        _padded([_labels(encoded, example.tags, TAGS) for encoded, example in pairs], NO_LABEL),
        _padded([_labels(encoded, example.roles, ROLES) for encoded, example in pairs], NO_LABEL),
        torch.tensor(ends),
        _padded(options, -1),
        _padded(right),
        _padded(priors),
        torch.tensor(weights),
    )


def batches(examples: Sequence[Example], feature_rows: dict[int, int]) -> Iterator[Batch]:
    useful = [example for example in examples if any(map(Target.is_a_choice, example.targets))]
    useful.sort(key=lambda example: len(example.tokens) * random.uniform(1, 1.15))
    start = 0
    while start < len(useful):
        end = start + max(BATCH_TOKENS // max(len(useful[start].tokens), 8), 1)
        yield _batch(useful[start:end], feature_rows)
        start = end
