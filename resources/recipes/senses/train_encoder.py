"""Fine-tunes the bi-encoder, one stage a run: `python -m resources.recipes.senses.train_encoder STAGE`."""

import random
import sys
from collections import defaultdict
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from resources.recipes.senses.batches import UNLABELLED, Batch, batches
from resources.recipes.senses.corpora import Example, all_examples
from resources.recipes.senses.definitions import sense_features
from resources.recipes.senses.fitting import Stage, fit, seed
from resources.recipes.senses.network import BiEncoder

STAGES = {
    1: Stage({"semcor": 3, "semcor verbs": 1, "wordnet": 2, "written": 1.5, "novels": 1.5}, 1.0, 0.8),
    2: Stage({"semcor": 2, "semcor verbs": 1, "wordnet": 1, "written": 2, "novels": 1.5}, 0.8, 0.0),
}
TAG_WEIGHT = ROLE_WEIGHT = 0.3
# Telling a sense from other words' senses, too, teaches what a definition says about a context.
OTHER_WORDS_WEIGHT = 0.15
# Hiding some pieces makes the model read the context, and not only remember it.
HIDDEN_SHARE = 0.06
MASK_PIECE = 103
# A batch's loss is its sum over this, so that a label counts the same in a sparse batch as in a dense one.
LABELS_A_BATCH = 200


def _losses(model: BiEncoder, features: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
    """The loss, and whether each target was right."""
    rows, places = batch.candidates.clamp(min=0).unique(return_inverse=True)
    pieces = batch.pieces.masked_fill(
        torch.rand(batch.pieces.shape) < HIDDEN_SHARE * model.training, MASK_PIECE
    )
    with torch.autocast("cpu"):
        outputs = *model.passages(pieces, batch.shapes, batch.mask), model.senses(features[rows])
    vectors, tags, roles, senses = (output.float() for output in outputs)
    words = normalize(vectors.flatten(0, 1)[batch.ends].sum(1), dim=-1)
    similarity = words @ senses.T * model.log_sharpness.exp()
    scores = similarity.gather(1, places) + batch.priors * model.prior_weight
    scores = scores.masked_fill(batch.candidates < 0, -1e4).log_softmax(1)
    among_own, among_all = (
        table.masked_fill(~batch.right, -1e4).logsumexp(1)
        for table in (scores, similarity.log_softmax(1).gather(1, places))
    )
    loss = -((among_own + OTHER_WORDS_WEIGHT * among_all) * batch.weights).sum()
    for weight, guess, labels in ((TAG_WEIGHT, tags, batch.tags), (ROLE_WEIGHT, roles, batch.roles)):
        loss += weight * cross_entropy(
            guess.flatten(0, 1), labels.flatten(), ignore_index=UNLABELLED, reduction="sum"
        )
    return loss / LABELS_A_BATCH, batch.right.gather(1, scores.argmax(1, keepdim=True))


def train(number: int) -> None:
    stage = STAGES[number]
    seed(number)
    feature_rows, matrix = sense_features()
    features = torch.from_numpy(matrix)
    readings: dict[int, list[Example]] = defaultdict(list)
    aside = defaultdict(list)
    for example in all_examples():
        if example.held_out:
            aside[example.source].append(example)
        else:
            for reading in range(int(stage.shares[example.source] + random.random())):
                readings[reading].append(example)
    steps = [batch for examples in readings.values() for batch in batches(examples, feature_rows)]
    random.shuffle(steps)
    held_out = {source: list(batches(group, feature_rows)) for source, group in aside.items()}

    model = BiEncoder(matrix)
    fit(model, "encoder", number, stage, steps, held_out, partial(_losses, model, features))


if __name__ == "__main__":
    train(int(sys.argv[1]))
