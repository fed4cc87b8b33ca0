"""The default chooser: the word's vector against each sense's and its exemplars', and how common each is."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reader.glossing.choosers.chooser import Context, Question, SenseChooser
from reader.glossing.choosers.exemplars import Exemplars
from reader.glossing.choosers.prior import prior_features
from reader.glossing.weights import read_weights
from reader.language.pieces import TAGS
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense


class Candidates(NamedTuple):
    """An entry for each sense."""

    rows: np.ndarray
    steps: np.ndarray
    priors: np.ndarray
    tags: np.ndarray


def word_vector(context: Context) -> np.ndarray:
    vectors = context.encoding.vectors
    if len(context.parts) == 1:
        return vectors[context.parts[0]]
    both = vectors[context.parts[0]] + vectors[context.parts[-1]]
    return both / np.linalg.norm(both)


class NeuralChooser(SenseChooser):
    def __init__(self, models: Path) -> None:
        self.weights = read_weights(models)
        self._synsets = np.load(models / "synsets.npy").astype(np.int64)
        self._vectors = np.asarray(np.load(models / "sense-vectors.npy", mmap_mode="r"))
        self._exemplars = Exemplars(models)
        self._places = lru_cache(CACHED_WORDS)(self._find)
        self.candidates = lru_cache(CACHED_WORDS)(self._candidates)

    def _find(self, senses: tuple[Sense, ...]) -> tuple[np.ndarray, np.ndarray]:
        """Each sense's row of whole numbers, and the step that they count: zero if it has no row."""
        synsets = np.array([sense.synset for sense in senses])
        rows = self._synsets[:-1].searchsorted(synsets)
        return rows, (self._synsets[rows] == synsets) * np.float32(self.weights["vector_step"])

    def sense_vectors(self, senses: tuple[Sense, ...]) -> np.ndarray:
        """Zero for a sense that the model has no vector for."""
        rows, steps = self._places(senses)
        return self._vectors[rows] * steps[:, None]

    def _candidates(self, senses: tuple[Sense, ...]) -> Candidates:
        priors = np.array([prior_features(sense) for sense in senses]) @ self.weights["prior"]
        return Candidates(
            *self._places(senses), priors, np.array([TAGS.index(sense.pos) for sense in senses])
        )

    def probabilities(self, context: Context, senses: tuple[Sense, ...]) -> np.ndarray:
        return self.all_probabilities([(context, senses)])

    def all_probabilities(self, questions: Sequence[Question]) -> np.ndarray:
        """In a few calls to NumPy for the whole passage: it is the calls that cost, not the sums."""
        contexts, senses = zip(*questions, strict=True)
        rows, steps, priors, tags = map(np.concatenate, zip(*map(self.candidates, senses), strict=True))
        counts = np.array([len(own) for own in senses])
        starts = counts.cumsum() - counts
        vectors = np.array([word_vector(context) for context in contexts])
        fits = np.vecdot(self._vectors[rows].astype(np.float32), vectors.repeat(counts, axis=0)) * steps
        tokens = np.repeat([context.parts[0] for context in contexts], counts)
        is_one_word = np.repeat([len(context.parts) == 1 for context in contexts], counts)
        tag_fits = contexts[0].encoding.tags[tokens, tags] * is_one_word
        scores = fits * self.weights["similarity"] + priors + tag_fits * self.weights["tag"]
        scores += self._exemplars.features(vectors, senses) @ self.weights["exemplars"]
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(counts))
        return odds / np.add.reduceat(odds, starts).repeat(counts)
