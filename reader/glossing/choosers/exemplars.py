"""Labelled uses of each sense, as short vectors. A word is likely to mean what its nearest one meant."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense

UNIT = 127
"""The length of an exemplar, which is stored in whole numbers."""


def owner_number(sense: Sense) -> int:
    """Unlike its id, this stays the same when the lexicon gains senses."""
    return sense.synset << 32 | zlib.crc32(sense.lemma.encode())


def shortened(vectors: np.ndarray, axes: np.ndarray) -> np.ndarray:
    short = vectors @ axes
    return short / np.linalg.norm(short, axis=1, keepdims=True)


class Exemplars:
    def __init__(self, models: Path) -> None:
        self._vectors = np.asarray(np.load(models / "exemplars.npy", mmap_mode="r"))
        with np.load(models / "exemplar-index.npz") as index:
            self._axes, self._owners, self._bounds = index["axes"], index["owners"], index["bounds"]
        self._rows = lru_cache(CACHED_WORDS)(self._find)

    def _find(self, senses: tuple[Sense, ...]) -> np.ndarray:
        """The first row of each sense, and under that the row after its last."""
        numbers = [owner_number(sense) for sense in senses]
        return self._bounds[[self._owners.searchsorted(numbers, side) for side in ("left", "right")]]

    def features(self, vectors: np.ndarray, senses: Sequence[tuple[Sense, ...]]) -> np.ndarray:
        """For several words' vectors, with each word's senses.

        A row a sense: how much nearer its nearest exemplar is than its rivals', and whether it has any.
        """
        firsts, ends = np.hstack([self._rows(own) for own in senses])
        features = np.zeros((len(firsts), 2), np.float32)
        has_any = ends > firsts
        if has_any.any():
            words = np.arange(len(senses)).repeat([len(own) for own in senses])[has_any]
            counts = (ends - firsts)[has_any]
            starts = counts.cumsum() - counts
            rows = np.arange(counts.sum()) + (firsts[has_any] - starts).repeat(counts)
            asked = shortened(vectors, self._axes)[words].repeat(counts, axis=0)
            likeness = np.vecdot(self._vectors.take(rows, axis=0).astype(np.float32), asked)
            nearest = np.maximum.reduceat(likeness, starts) / UNIT
            features[has_any, 0] = nearest - np.bincount(words, nearest)[words] / np.bincount(words)[words]
            features[has_any, 1] = 1
        return features
