"""Packs examples of like length into tensors."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from reader.language.pieces import ROLES, TAGS, EncoderInput, Pieces
from reader.lexicon.sense import Sense
from resources.recipes.senses.corpora import Example, Target
from resources.recipes.senses.workspace import MODELS, lemmatizer, lexicon

BATCH_PIECES = 1000
UNLABELLED = -100
# These have one example a sense, so how common a sense is says nothing about them.
BALANCED_SOURCES = ("wordnet", "written")
# Auxiliaries are a tenth of SemCor's labels, and are never glossed.
SELDOM_TRAINED = ("be", "have")
SOURCE_WEIGHTS = {"semcor": 1.0, "semcor verbs": 1.0, "wordnet": 2.0, "written": 3.0, "novels": 3.0}

to_pieces = Pieces(MODELS / "vocabulary.txt")


@dataclass
class Batch:
    pieces: Tensor
    shapes: Tensor
    mask: Tensor
    tags: Tensor
    roles: Tensor
    ends: Tensor
    """For each target: its first and last piece, counted through the flattened batch."""
    candidates: Tensor
    """For each target: its senses' feature rows, padded with -1."""
    right: Tensor
    priors: Tensor
    weights: Tensor


def candidates(example: Example, target: Target) -> tuple[Sense, ...]:
    found = lemmatizer.senses(example.tokens[target.parts[0]].form) if len(target.parts) == 1 else ()
    return found if target.senses and target.senses[0] in found else lexicon.senses(target.lemma)


def _log_prior(sense: Sense, counted_here: bool) -> float:
    """A label must not see itself in SemCor's counts, or the counts would seem better than they are."""
    estimate = 0.6 / sense.rank if sense.share is None else 0.04 * (sense.share + 1)
    return math.log(max(sense.count - counted_here, 0) + estimate)


def _labels(encoded: EncoderInput, labels: dict[int, str], names: Sequence[str]) -> Tensor:
    row = [UNLABELLED] * len(encoded.pieces)
    for token, label in labels.items():
        row[encoded.firsts[token]] = names.index(label)
    return torch.tensor(row)


def _padded(rows: Sequence[Sequence[float] | Tensor], filler: float = 0) -> Tensor:
    return pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True, padding_value=filler)


def _batch(group: list[tuple[Example, EncoderInput]], feature_rows: dict[int, int]) -> Batch | None:
    width = max(len(encoded.pieces) for _, encoded in group)
    ends, options, right, priors, weights = [], [], [], [], []
    for line, (example, encoded) in enumerate(group):
        for target in example.targets:
            senses = [sense for sense in candidates(example, target) if sense.synset in feature_rows]
            is_right = [sense in target.senses for sense in senses]
            if (
                not any(is_right)
                or all(is_right)
                or (target.lemma in SELDOM_TRAINED and random.random() > 0.1)
            ):
                continue
            ends.append(
                [
                    line * width + encoded.firsts[target.parts[0]],
                    line * width + encoded.lasts[target.parts[-1]],
                ]
            )
            options.append([feature_rows[sense.synset] for sense in senses])
            right.append(is_right)
            counted = example.source.startswith("semcor")
            natural = example.source not in BALANCED_SOURCES
            priors.append(
                [natural * _log_prior(sense, counted and sense in target.senses) for sense in senses]
            )
            # The commonest senses have examples to spare, and are not the ones that readers need.
            weights.append(
                SOURCE_WEIGHTS[example.source] / (1 + counted * target.senses[0].count / 100) ** 0.5
            )
    if not ends:
        return None
    return Batch(
        _padded([encoded.pieces for _, encoded in group]),
        _padded([encoded.shapes for _, encoded in group]),
        _padded([[1] * len(encoded.pieces) for _, encoded in group]),
        _padded([_labels(encoded, example.tags, TAGS) for example, encoded in group], UNLABELLED),
        _padded([_labels(encoded, example.roles, ROLES) for example, encoded in group], UNLABELLED),
        torch.tensor(ends),
        _padded(options, -1),
        _padded(right),
        _padded(priors),
        torch.tensor(weights),
    )


def batches(
    examples: Sequence[Example], feature_rows: dict[int, int], size: int = BATCH_PIECES
) -> Iterator[Batch]:
    encoded = [(example, to_pieces(example.tokens)) for example in examples]
    encoded.sort(key=lambda pair: len(pair[1].pieces) + random.random())
    start = 0
    while start < len(encoded):
        end = start + max(size // len(encoded[start][1].pieces), 1)
        if batch := _batch(encoded[start:end], feature_rows):
            yield batch
        start = end
