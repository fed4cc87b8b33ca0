"""Describes one use of a word from its sentence alone, so that uses from anywhere can be compared."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.neural import word_vector
from reader.glossing.first_pass import FirstPass
from reader.language.encoder import Encoding
from reader.language.quotes import Quote
from reader.language.stop_words import STOP_WORDS
from reader.language.tokens import Shape, Token

USES_KEPT = 8_000
SENTENCES_KEPT = 16


class Use(NamedTuple):
    sentence: str
    vector: np.ndarray
    form: str
    neighbours: tuple[str, str]
    words: frozenset[str]
    """The lemmas of the sentence's other words, but for stop words."""


class Uses:
    """Safe to share between threads."""

    def __init__(self, first_pass: FirstPass) -> None:
        self._first_pass = first_pass
        self.model: int = first_pass.neural.weights["encoder_checksum"]
        """The encoder's checksum. Vectors from two encoders can't be compared."""
        self.encoded = lru_cache(SENTENCES_KEPT)(self._encode)
        self._lemma = lru_cache(USES_KEPT)(first_pass.lemmatizer.lemma)
        self.remembered = lru_cache(USES_KEPT)(self.describe)

    def _encode(self, sentence: str) -> tuple[list[Token], Encoding]:
        tokens = self._first_pass.tokenize(sentence) or [Token(0, 0, "", Shape.NOT_A_WORD)]
        return tokens, self._first_pass.encode(tokens)

    def content_words(self, tokens: list[Token]) -> frozenset[str]:
        forms = (token.form for token in tokens if token.shape != Shape.NOT_A_WORD)
        return frozenset(self._lemma(form) for form in forms if form not in STOP_WORDS and len(form) > 2)

    def describe(self, quoted: Quote) -> Use:
        tokens, encoding = self.encoded(quoted.sentence)
        own = [n for n, token in enumerate(tokens) if token.overlaps(quoted.start, quoted.end)]
        first, last = (own[0], own[-1]) if own else (0, 0)
        context = Context(tokens, range(len(tokens)), tuple({first: 0, last: 0}), encoding)
        before, after = tokens[:first], tokens[last + 1 :]
        return Use(
            quoted.sentence,
            word_vector(context).copy(),
            tokens[first].form,
            (before[-1].form if before else "", after[0].form if after else ""),
            self.content_words(before + after) - self.content_words(tokens[first : last + 1]),
        )
