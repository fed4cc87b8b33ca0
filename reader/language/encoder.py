"""Runs the trained encoder: one pass gives each token a vector, a tag and its part in an expression."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from reader.language.pieces import Pieces
from reader.language.tokens import Token

# A passage of symbols can have a piece for each character, which is more than the model has positions for.
MOST_PIECES = 192


class Encoding(NamedTuple):
    """A row for each token."""

    vectors: np.ndarray
    """Of unit length, in the same space as the senses'."""
    tags: np.ndarray
    """Log probabilities of TAGS."""
    roles: np.ndarray
    """Log probabilities of ROLES."""


def _open_model(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Passages are small: reading several at once is faster than sharing one between threads.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


class Encoder:
    def __init__(self, models: Path) -> None:
        self._session = _open_model(models / "encoder.onnx")
        self._pieces = Pieces(models / "vocabulary.txt")

    def __call__(self, tokens: Sequence[Token]) -> Encoding:
        inputs = self._pieces(tokens)
        if len(inputs.pieces) > MOST_PIECES:
            halves = self(tokens[: len(tokens) // 2]), self(tokens[len(tokens) // 2 :])
            return Encoding(*map(np.concatenate, zip(*halves, strict=True)))
        arrays = {name: np.array(values, np.int64) for name, values in inputs._asdict().items()}
        return Encoding(*self._session.run(None, arrays))
