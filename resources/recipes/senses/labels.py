"""Tables with a row for each target: a few of its candidates, and the odds on each."""

import random
from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

import torch
from torch import Tensor

from resources.recipes.senses.example import Example, Target
from resources.recipes.senses.fitting import DEVICE, padded, to_device

OPTIONS = 5
LEAST_OPTION = 0.008
HARD_COUNT = 10

Targets = list[tuple[Example, Target]]


class Labels(NamedTuple):
    options: Tensor
    """Places among the target's candidates, padded with -1."""
    odds: Tensor

    def where(self, chosen: Tensor, otherwise: Labels) -> Labels:
        return Labels(*(torch.where(chosen[:, None], *pair) for pair in zip(self, otherwise, strict=True)))


def known_labels(targets: Targets) -> Labels:
    """No odds at all where there is no label."""
    rights = [
        [target.candidates.index(sense) for sense in target.senses if sense in target.candidates]
        for _, target in targets
    ]
    options = to_device(padded([[-1] * OPTIONS, *(right[:OPTIONS] for right in rights)], -1))[1:]
    return Labels(options, (options >= 0) / (options >= 0).sum(1, keepdim=True).clamp(min=1))


def plausible(guesses: Labels, at_least: int, at_most: int = OPTIONS) -> Labels:
    """Guesses come likeliest first."""
    places = torch.arange(OPTIONS, device=DEVICE)
    is_kept = ((guesses.odds >= LEAST_OPTION) | (places < at_least)) & (places < at_most)
    return Labels(guesses.options.masked_fill(~is_kept, -1), guesses.odds * is_kept)


def is_right(options: Tensor, known: Labels) -> Tensor:
    return (options[:, :, None] == known.options[:, None]).any(2) & (options >= 0)


def among_rivals(known: Labels, guesses: Labels) -> Labels:
    """The right sense among the guessed ones. If it was not guessed, it takes the place of the second."""
    options = guesses.options.clone()
    is_missing = ~is_right(options, known).any(1)
    options[:, 1] = torch.where(is_missing, known.options[:, 0], options[:, 1])
    right = is_right(options, known)
    return Labels(options, right / right.sum(1, keepdim=True).clamp(min=1))


def capped(targets: Targets, numbers: list[int], uses_a_sense: int) -> list[int]:
    """So that a cross-encoder learns little of which senses are common: the first pass knows that."""
    uses: Counter[tuple[str, int]] = Counter()
    kept = []
    for number in random.sample(numbers, len(numbers)):
        example, target = targets[number]
        use = example.source.split()[0], target.senses[0].id
        uses[use] += 1
        kept += [number] * (uses[use] <= uses_a_sense)
    return kept


def mixed(guesses: Labels, scores: Tensor, weights: tuple[float, float]) -> Labels:
    logits = weights[0] * (guesses.odds + 1e-6).log() + weights[1] * scores
    return Labels(guesses.options, logits.masked_fill(guesses.options < 0, -1e4).softmax(1))


def best_mix(guesses: Labels, scores: Tensor, known: Labels, numbers: list[int]) -> tuple[float, float]:
    """The weights for `mixed` under which these targets' labels are likeliest."""
    guesses, known = (Labels(table.options[numbers], table.odds[numbers]) for table in (guesses, known))
    right, scores = is_right(guesses.options, known), scores[numbers]

    def likelihood(weights: tuple[float, float]) -> float:
        return float(((mixed(guesses, scores, weights).odds * right).sum(1) + 1e-3).log().sum())

    steps = [step / 10 for step in range(13)]
    return max(product(steps, steps), key=likelihood)


def report(title: str, labels: Labels, known: Labels, targets: Targets, numbers: list[int]) -> None:
    chosen = labels.options.gather(1, labels.odds.argmax(1, keepdim=True))
    groups = defaultdict(list)
    for number, right in zip(numbers, is_right(chosen, known)[numbers, 0].tolist(), strict=True):
        example, target = targets[number]
        groups[example.source].append(right)
        if example.document and sum(sense.count for sense in target.candidates) < HARD_COUNT:
            groups["semcor, rare words"].append(right)
    print(
        title, *(f"{name} {sum(all_) / len(all_):.1%};" for name, all_ in sorted(groups.items())), flush=True
    )
