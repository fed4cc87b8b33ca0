"""The default chooser: the word's vector against each sense's, weighed with how common each sense is."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.prior import prior_features
from reader.language.pieces import TAGS
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense

# Candidates' vectors take about 10 kB a word.
CACHED_CANDIDATES = CACHED_WORDS // 8


class Candidates(NamedTuple):
    vectors: np.ndarray
    priors: np.ndarray
    tags: np.ndarray


def word_vector(context: Context) -> np.ndarray:
    vectors = context.encoding.vectors
    if len(context.parts) == 1:
        return vectors[context.parts[0]]
    both = vectors[context.parts[0]] + vectors[context.parts[-1]]
    return both / np.linalg.norm(both)


class NeuralChooser:
    def __init__(self, models: Path) -> None:
        self.weights = json.loads((models / "weights.json").read_text(encoding="utf-8"))
        self._synsets = np.load(models / "synsets.npy")
        self._vectors = np.load(models / "sense-vectors.npy", mmap_mode="r")
        self._candidates: dict[tuple[int, ...], Candidates] = {}

    def sense_vectors(self, senses: tuple[Sense, ...]) -> np.ndarray:
        """Zero for a sense that the model has no vector for."""
        synsets = [sense.synset for sense in senses]
        rows = np.searchsorted(self._synsets, synsets).clip(max=len(self._synsets) - 1)
        is_listed = self._synsets[rows] == synsets
        return (self._vectors[rows] * (is_listed * self.weights["vector_step"])[:, None]).astype(np.float32)

    def candidates(self, senses: tuple[Sense, ...]) -> Candidates:
        key = tuple(sense.id for sense in senses)
        if (found := self._candidates.get(key)) is None:
            if len(self._candidates) >= CACHED_CANDIDATES:
                self._candidates = {}
            priors = np.array([prior_features(sense) for sense in senses]) @ self.weights["prior"]
            tags = np.array([TAGS.index(sense.pos) for sense in senses])
            found = self._candidates[key] = Candidates(self.sense_vectors(senses), priors, tags)
        return found

    def probabilities(self, context: Context, senses: tuple[Sense, ...]) -> np.ndarray:
        vectors, priors, tags = self.candidates(senses)
        scores = vectors @ word_vector(context) * self.weights["similarity"] + priors
        if len(context.parts) == 1:
            scores += context.encoding.tags[context.parts[0]][tags] * self.weights["tag"]
        odds = np.exp(scores - scores.max())
        return odds / odds.sum()
