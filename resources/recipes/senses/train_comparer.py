"""Fine-tunes the cross-encoder: `python -m resources.recipes.senses.train_comparer STAGE`."""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from reader.glossing.second_look import MOST_CONTENDERS
from reader.language.comparer import ComparerInput, comparer_input
from reader.language.stop_words import STOP_WORDS
from resources.recipes.senses.batches import BATCH_PIECES, candidates, to_pieces
from resources.recipes.senses.corpora import Example, Target, all_examples
from resources.recipes.senses.fitting import Stage, fit, seed
from resources.recipes.senses.network import CrossEncoder

STAGES = {
    1: Stage({"semcor": 1, "semcor verbs": 1, "wordnet": 0.8, "written": 1, "novels": 1}, 0.8, 0.6),
    2: Stage({"semcor": 0.6, "semcor verbs": 0.6, "wordnet": 0.3, "written": 0.8, "novels": 0.6}, 0.6, 0.0),
}
# So few that the model cannot learn which senses are common: the first pass knows that already.
USES_A_SENSE = 3
TARGETS_A_BATCH = 20


class Question(NamedTuple):
    """The right sense is the first."""

    inputs: ComparerInput
    source: str


def _question(example: Example, target: Target) -> Question | None:
    right = target.senses[0]
    rivals = [
        sense
        for sense in candidates(example, target)
        if sense not in target.senses and sense.synset != right.synset and not sense.proper
    ]
    # The first pass seldom mistakes the part of speech, so rivals of another are seldom asked about.
    alike = [sense for sense in rivals if sense.pos == right.pos or random.random() < 0.1]
    if not alike or example.tokens[target.parts[0]].form in STOP_WORDS:
        return None
    senses = [right, *random.sample(alike, min(len(alike), MOST_CONTENDERS - 1))]
    return Question(comparer_input(to_pieces, example.tokens, target.parts, senses), example.source)


def _questions(examples: list[Example], shares: dict[str, float]) -> Iterator[Question]:
    targets = [(example, target) for example in examples for target in example.targets if target.senses]
    random.shuffle(targets)
    uses: Counter[tuple[str, int]] = Counter()
    for example, target in targets:
        use = example.source.split()[0], target.senses[0].id
        uses[use] += 1
        is_wanted = uses[use] <= USES_A_SENSE and random.random() < shares[example.source]
        if is_wanted and (question := _question(example, target)):
            yield question


def _batches(questions: list[Question]) -> Iterator[list[ComparerInput]]:
    inputs = sorted((question.inputs for question in questions), key=lambda each: len(each.pieces))
    start = 0
    while start < len(inputs):
        end = start + round(1.3 * BATCH_PIECES / len(inputs[start].pieces))
        yield inputs[start:end]
        start = end


def _stacked(arrays: tuple[np.ndarray, ...]) -> Tensor:
    stack = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for layer, array in zip(stack, arrays, strict=True):
        layer[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stack)


def _losses(model: CrossEncoder, batch: list[ComparerInput]) -> tuple[Tensor, Tensor]:
    *inputs, pooling = map(_stacked, zip(*batch, strict=True))
    with torch.autocast("cpu"):
        scores = model(*inputs, pooling).masked_fill(pooling[:, 1:].sum(-1) == 0, -1e4)
    return -scores.log_softmax(1)[:, 0].sum() / TARGETS_A_BATCH, scores[:, 0] > scores[:, 1:].amax(1)


def train(number: int) -> None:
    seed(number)
    examples, stage = all_examples(), STAGES[number]
    steps = list(_batches(list(_questions([each for each in examples if not each.held_out], stage.shares))))
    random.shuffle(steps)
    aside = defaultdict(list)
    for question in _questions([each for each in examples if each.held_out], STAGES[1].shares):
        aside[question.source].append(question)
    held_out = {source: list(_batches(group[:1500])) for source, group in aside.items()}
    model = CrossEncoder()
    fit(model, "comparer", number, stage, steps, held_out, partial(_losses, model))


if __name__ == "__main__":
    train(int(sys.argv[1]))
