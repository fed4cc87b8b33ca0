"""The training loop that both networks share. A stage that was interrupted goes on from its checkpoint."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from resources.recipes.senses.workspace import WORK

BASE_RATE, HEAD_RATE = 1.6e-4, 5e-4
WARM_UP_STEPS = 40
CHECKPOINT_STEPS = 500

Step = TypeVar("Step")


class Stage(NamedTuple):
    shares: dict[str, float]
    """How many times it reads each source."""
    first_rate: float
    last_rate: float


def seed(number: int) -> None:
    random.seed(number)
    torch.manual_seed(number)
    torch.set_flush_denormal(True)


def saved_weights(name: str, stage: int) -> dict[str, Tensor]:
    return torch.load(WORK / f"{name}{stage}.pt")["model"]


def _optimiser(model: nn.Module) -> torch.optim.AdamW:
    trained = [(name, weights) for name, weights in model.named_parameters() if weights.requires_grad]
    groups = [
        {"params": [weights for name, weights in trained if "base." in name], "lr": BASE_RATE},
        {"params": [weights for name, weights in trained if "base." not in name], "lr": HEAD_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)


def fit(
    model: nn.Module,
    name: str,
    number: int,
    stage: Stage,
    steps: Sequence[Step],
    held_out: Mapping[str, Sequence[Step]],
    losses: Callable[[Step], tuple[Tensor, Tensor]],
) -> None:
    """`losses` gives a step's loss, and whether each of its targets was right."""
    optimiser = _optimiser(model.train())
    checkpoint, done = WORK / f"{name}{number}.pt", 0
    if checkpoint.exists() or number > 1:
        saved = torch.load(checkpoint if checkpoint.exists() else WORK / f"{name}{number - 1}.pt")
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["steps"] if checkpoint.exists() else 0

    started, recent = time.monotonic(), []
    for step, batch in enumerate(steps[done:], done + 1):
        rate = stage.first_rate + (stage.last_rate - stage.first_rate) * step / len(steps)
        for group, peak in zip(optimiser.param_groups, (BASE_RATE, HEAD_RATE), strict=True):
            group["lr"] = peak * rate * (min(step / WARM_UP_STEPS, 1) if number == 1 else 1)
        loss, right = losses(batch)
        loss.backward()
        recent.append(right)
        nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % CHECKPOINT_STEPS == 0 or step == len(steps):
            draft = checkpoint.with_suffix(".draft")
            torch.save(
                {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "steps": step}, draft
            )
            draft.replace(checkpoint)
            seconds, accuracy = time.monotonic() - started, torch.cat(recent).float().mean()
            print(f"step {step} of {len(steps)}, {seconds:.0f} s, {accuracy:.1%} right", flush=True)
            recent.clear()

    model.eval()
    for source, batches in held_out.items():
        with torch.no_grad():
            right = torch.cat([losses(batch)[1] for batch in batches])
        print(f"  held-out {source}: {right.float().mean():.1%} of {len(right)}", flush=True)
