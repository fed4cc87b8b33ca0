"""What a sense chooser is given, and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from reader.language.encoder import Encoding
from reader.language.tokens import Token
from reader.lexicon.sense import Sense


class Context(NamedTuple):
    tokens: Sequence[Token]
    """The whole passage."""
    sentence: range
    """The tokens of the word's own sentence."""
    parts: tuple[int, ...]
    """The word's tokens: several for an expression."""
    encoding: Encoding


Question = tuple[Context, tuple[Sense, ...]]
"""A word, and the senses that it may have."""


class SenseChooser(Protocol):
    def probabilities(self, context: Context, senses: tuple[Sense, ...]) -> np.ndarray:
        """One for each sense, summing to 1. The senses may be of several lemmas and parts of speech."""
        ...

    def all_probabilities(self, questions: Sequence[Question]) -> np.ndarray:
        """Those of one word after another, for words of one passage."""
        return np.concatenate([self.probabilities(*question) for question in questions])
