"""Runs the second, costlier model, which reads a word's surroundings and a few definitions together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reader.language.encoder import open_model
from reader.language.pieces import Pieces
from reader.language.tokens import Shape, Token
from reader.lexicon.sense import Sense

TOKENS_BEFORE, TOKENS_AFTER = 18, 12
DEFINITION_PIECES = 19
# All definitions start at one position, so that their order says nothing.
DEFINITION_POSITION = 80
# The encoder is never given this shape, so it is free to mark the word.
MARKED = Shape.NOT_A_WORD


class ComparerInput(NamedTuple):
    pieces: np.ndarray
    shapes: np.ndarray
    positions: np.ndarray
    mask: np.ndarray
    """Which pieces each may attend to: a definition sees itself and the passage, but not its rivals."""
    pooling: np.ndarray
    """Weights that average the word's pieces, in the first row, and then each definition's."""


def comparer_input(
    to_pieces: Pieces, tokens: Sequence[Token], parts: tuple[int, ...], senses: Sequence[Sense]
) -> ComparerInput:
    first = max(parts[0] - TOKENS_BEFORE, 0)
    pieces, shapes, firsts, lasts = to_pieces(tokens[first : parts[-1] + 1 + TOKENS_AFTER])
    for part in parts:
        for piece in range(firsts[part - first], lasts[part - first] + 1):
            shapes[piece] = MARKED
    positions, owners = list(range(len(pieces))), [0] * len(pieces)
    for number, sense in enumerate(senses, 1):
        text = f"{sense.hint.partition(', ')[0]}: {sense.definition}" if sense.written else sense.definition
        own = to_pieces.of_text(text)[:DEFINITION_PIECES]
        pieces += own
        shapes += [Shape.LOWER] * len(own)
        positions += range(DEFINITION_POSITION, DEFINITION_POSITION + len(own))
        owners += [number] * len(own)
    owner, shape = np.array(owners), np.array(shapes, np.int64)
    members = owner == np.arange(len(senses) + 1)[:, None]
    members[0] = shape == MARKED
    return ComparerInput(
        np.array(pieces, np.int64),
        shape,
        np.array(positions, np.int64),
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
        inputs = comparer_input(self._to_pieces, tokens, parts, senses)
        return self._session.run(None, inputs._asdict())[0].tolist()
