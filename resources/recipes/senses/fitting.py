"""The training loop that all three networks share, and the making of batches on every core."""

import random
import time
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from resources.recipes.senses.places import WORK

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
WARM_UP = 0.06
REPORTS = 8

_forked_work: list[Callable[[int], Any]] = []


class Phase(NamedTuple):
    name: str
    steps: int
    base_rate: float
    head_rate: float


def _call(number: int) -> Any:
    return _forked_work[-1](number)


def on_all_cores[Result](work: Callable[[int], Result], count: int) -> list[Result]:
    """The processes are forked, so they need no copy of the data that `work` reads."""
    _forked_work.append(work)
    with get_context("fork").Pool() as pool:
        return pool.map(_call, range(count), chunksize=1)


def padded(rows: Sequence[Any], filler: int = 0, kind: type = np.int32) -> np.ndarray:
    table: np.ndarray = np.full((len(rows), max(map(len, rows))), filler, kind)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return table


def to_device(array: np.ndarray) -> Tensor:
    tensor = torch.from_numpy(array).to(DEVICE)
    return tensor if tensor.is_floating_point() else tensor.long()


def _optimiser(model: nn.Module, phase: Phase) -> torch.optim.AdamW:
    named = list(model.named_parameters())
    groups = [
        {"params": [weights for name, weights in named if "base." in name], "lr": phase.base_rate},
        {"params": [weights for name, weights in named if "base." not in name], "lr": phase.head_rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-7, weight_decay=0.02, fused=True)


def fit[Batch](model: nn.Module, phase: Phase, batches: list[Batch], loss: Callable[[Batch], Tensor]) -> None:
    """A phase that was finished in an earlier run is only loaded."""
    checkpoint = WORK / f"{phase.name}.pt"
    if checkpoint.exists():
        model.load_state_dict(torch.load(checkpoint))
        model.eval()
        return
    print(f"{phase.name}: {phase.steps / len(batches):.1f} passes over {len(batches)} batches", flush=True)
    optimiser = _optimiser(model.train(), phase)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / (WARM_UP * phase.steps), (1 - step / phase.steps) / (1 - WARM_UP)),
    )
    started, recent = time.monotonic(), []
    for step in range(phase.steps):
        if step % len(batches) == 0:
            random.shuffle(batches)
        value = loss(batches[step % len(batches)])
        value.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent.append(value.detach())
        if len(recent) * REPORTS >= phase.steps:
            seconds = time.monotonic() - started
            print(
                f"  step {step + 1}, loss {torch.stack(recent).mean():.3f}, {seconds:.0f} s",
                flush=True,
            )
            recent.clear()
    torch.save(model.eval().state_dict(), checkpoint)
