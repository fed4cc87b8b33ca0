"""Runs the second, costlier model, which reads a word's surroundings and a few definitions together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reader.language.encoder import open_model
from reader.language.pieces import Pieces
from reader.language.tokens import Shape, Token
from reader.lexicon.sense import Sense

# The encoder is never given this shape, so it is free to mark the word.
MARKED = Shape.NOT_A_WORD


class Reach(NamedTuple):
    before: int = 18
    after: int = 12
    definition: int = 19
    """In pieces; the other two are in tokens."""
    definition_position: int = 80
    """All definitions start here, so that their order says nothing."""


class Layout(NamedTuple):
    pieces: list[int]
    shapes: list[int]
    positions: list[int]
    owners: list[int]
    """0 for the passage, and from 1 for each definition."""


class ComparerInput(NamedTuple):
    pieces: np.ndarray
    shapes: np.ndarray
    positions: np.ndarray
    mask: np.ndarray
    """Which pieces each may attend to: a definition sees itself and the passage, but not its rivals."""
    pooling: np.ndarray
    """Weights that average the word's pieces, in the first row, and then each definition's."""


def lay_out(
    to_pieces: Pieces,
    tokens: Sequence[Token],
    parts: tuple[int, ...],
    senses: Sequence[Sense],
    reach: Reach = Reach(),  # noqa: B008
) -> Layout:
    first = max(parts[0] - reach.before, 0)
    pieces, shapes, firsts, lasts = to_pieces(tokens[first : parts[-1] + 1 + reach.after])
    for part in parts:
        for piece in range(firsts[part - first], lasts[part - first] + 1):
            shapes[piece] = MARKED
    positions, owners = list(range(len(pieces))), [0] * len(pieces)
    for number, sense in enumerate(senses, 1):
        text = f"{sense.hint.partition(', ')[0]}: {sense.definition}" if sense.written else sense.definition
        own = to_pieces.of_text(text)[: reach.definition]
        pieces += own
        shapes += [Shape.LOWER] * len(own)
        positions += range(reach.definition_position, reach.definition_position + len(own))
        owners += [number] * len(own)
    return Layout(pieces, shapes, positions, owners)


def _as_input(layout: Layout) -> ComparerInput:
    pieces, shapes, positions, owner = np.array(layout, np.int64)
    members = owner == np.arange(owner[-1] + 1)[:, None]
    members[0] = shapes == MARKED
    return ComparerInput(
        pieces,
        shapes,
        positions,
        ((owner == owner[:, None]) | (owner * owner[:, None] == 0)).astype(np.int32),
        (members / members.sum(axis=1, keepdims=True)).astype(np.float32),
    )


class Comparer:
    def __init__(self, models: Path, to_pieces: Pieces) -> None:
        self._session = open_model(models / "comparer.onnx")
        self._to_pieces = to_pieces

    def __call__(
        self, tokens: Sequence[Token], parts: tuple[int, ...], senses: Sequence[Sense]
    ) -> list[float]:
        """A score for each sense, with no regard for how common it is."""
        inputs = _as_input(lay_out(self._to_pieces, tokens, parts, senses))
        return self._session.run(None, inputs._asdict())[0].tolist()
