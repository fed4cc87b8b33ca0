"""Fine-tunes the bi-encoder and exports it: `python -m resources.recipes.senses.train`.

A run that was interrupted goes on from its last checkpoint.
"""

import random
from itertools import cycle, islice
from typing import NamedTuple

import torch

from resources.recipes.senses.batches import Batch, batches
from resources.recipes.senses.corpora import all_examples
from resources.recipes.senses.definitions import definition_texts, sense_features
from resources.recipes.senses.export import export
from resources.recipes.senses.network import BiEncoder
from resources.recipes.senses.places import WORK


class Phase(NamedTuple):
    readings: dict[str, float]
    """How many times each source goes into the batches that the steps are drawn from."""
    steps: int
    head_rate: float
    frozen_layers: int


PHASES = (
    Phase({"semcor": 1, "wordnet": 1, "written": 0.65}, 700, 5e-4, frozen_layers=0),
    Phase({"semcor": 1.6, "wordnet": 0.4, "written": 0.6, "novels": 0.6}, 1800, 4e-4, frozen_layers=2),
)
BASE_RATE = 1.5e-4
WARM_UP = 0.06
CHECKPOINT_STEPS = 100


def _optimiser(model: BiEncoder) -> torch.optim.AdamW:
    named = list(model.named_parameters())
    groups = [
        {"params": [weights for name, weights in named if (".base." in name) == side]} for side in (1, 0)
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-7, weight_decay=0.02, fused=True)


def fit(model: BiEncoder, number: int, steps: list[Batch]) -> None:
    phase, checkpoint, optimiser, done = PHASES[number], WORK / f"phase{number}.pt", _optimiser(model), 0
    if phase.frozen_layers:
        base = model.passages.base
        for part in (base.embeddings, model.passages.shapes, *base.encoder.layer[: phase.frozen_layers]):
            part.requires_grad_(False)
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    model.train()
    for step, batch in islice(enumerate(cycle(steps)), done, phase.steps):
        rate = min((step + 1) / (WARM_UP * phase.steps), (1 - step / phase.steps) / (1 - WARM_UP))
        for group, peak in zip(optimiser.param_groups, (BASE_RATE, phase.head_rate), strict=True):
            group["lr"] = peak * rate
        model(batch).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()
        optimiser.zero_grad()
        if (step + 1) % CHECKPOINT_STEPS == 0:
            torch.save((model.state_dict(), optimiser.state_dict(), step + 1), WORK / "draft.pt")
            (WORK / "draft.pt").replace(checkpoint)
            print(f"phase {number + 1}, step {step + 1} of {phase.steps}", flush=True)


def train() -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    texts = definition_texts()
    model, feature_rows = BiEncoder(sense_features(texts)), {synset: row for row, synset in enumerate(texts)}
    examples = [example for example in all_examples() if not example.held_out]
    for number, phase in enumerate(PHASES):
        chosen = [
            example
            for example in examples
            for _ in range(int(phase.readings.get(example.source, 0) + random.random()))
        ]
        steps = list(batches(chosen, feature_rows))
        fit(model, number, random.sample(steps, len(steps)))
    export(model.eval(), list(texts))


if __name__ == "__main__":
    train()
