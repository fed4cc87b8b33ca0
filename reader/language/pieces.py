"""Turns tokens into the encoder's inputs, the same way for training and for reading."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from reader.language.tokens import Shape, Token
from reader.lexicon.lexicon import CACHED_WORDS

TAGS = ("noun", "verb", "adj", "adv", "name", "other")
"""What the encoder calls each token."""
ROLES = ("alone", "opens", "continues")
"""A token's part in a multi-word expression."""
PASSAGE_TOKENS = 96
"""The most that the encoder is given at once."""
MOST_PIECES_A_TOKEN = 5


class EncoderInput(NamedTuple):
    pieces: list[int]
    shapes: list[int]
    """The vocabulary has no capitals, so case goes in separately."""
    firsts: list[int]
    lasts: list[int]


class Pieces:
    def __init__(self, vocabulary: Path) -> None:
        numbers = {piece: number for number, piece in enumerate(vocabulary.read_text("utf-8").splitlines())}
        splitter: Any = Tokenizer(models.WordPiece(numbers, unk_token="[UNK]"))
        splitter.normalizer = normalizers.BertNormalizer()
        splitter.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        # Training needs transformers, which holds tokenizers at a version with nothing to compile.
        self._splitter = splitter.compile() if hasattr(splitter, "compile") else splitter
        self._open, self._close, self._unknown = numbers["[CLS]"], numbers["[SEP]"], numbers["[UNK]"]
        self._pieces = lru_cache(CACHED_WORDS)(self._split)

    def _split(self, form: str) -> list[int]:
        pieces = self._splitter.encode(form, add_special_tokens=False).ids
        return pieces[:MOST_PIECES_A_TOKEN] or [self._unknown]

    def __call__(self, tokens: Sequence[Token]) -> EncoderInput:
        pieces, firsts, lasts = [self._open], [], []
        shapes: list[int] = [Shape.LOWER]
        for token in tokens:
            own = self._pieces(token.form)
            firsts.append(len(pieces))
            pieces += own
            lasts.append(len(pieces) - 1)
            shapes += [token.shape % Shape.NOT_A_WORD] * len(own)
        return EncoderInput([*pieces, self._close], [*shapes, Shape.LOWER], firsts, lasts)
