"""Splits text into words and marks. The text is never altered: tokens are offsets into it."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.lexicon import CACHED_WORDS

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_ACCENTS = "\u0300-\u036f"
_LETTERS = rf"[^\W_]+(?:[{_ACCENTS}{INVISIBLE}]+[^\W_]+|[{_ACCENTS}]+)*"
_JOINER = rf"[{INVISIBLE}]?[-‐‑'’ʼ][{INVISIBLE}]?"
_ADDRESS = (
    r"(?:https?://|www\.)[^\s<>\"”]+|[\w.]{1,64}@\w+\.[\w.]+|[a-z]\w{0,63}(?:_\w+|\.(?:com|org|net)\b\S*)"
)
_CHUNK = re.compile(rf"{_ADDRESS}|['’‘]?{_LETTERS}(?:{_JOINER}{_LETTERS}){{0,8}}['’]?|--+|[^\s{INVISIBLE}]")
_PLAIN = str.maketrans("’‘ʼ“”‐‑", "'''\"\"--", INVISIBLE)
_CLITIC = re.compile(r"(?i)['’ʼ](?:s|d|ll|m|re|ve)$")
_WORD = re.compile(r"'?[^\W\d_]+(?:['-][^\W\d_]+)*'?")
_PARTS = re.compile(rf"{_LETTERS}(?:['’ʼ]{_LETTERS})*['’]?|[^{INVISIBLE}]")
LONGEST_WORD = 60


class Shape(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    ALL_CAPS = 2
    NOT_A_WORD = 3


class Token(NamedTuple):
    start: int
    end: int
    form: str
    """Lower case, in the dictionary's spelling."""
    shape: Shape

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


def plain_form(written: str) -> str:
    return unicodedata.normalize("NFKC", written.translate(_PLAIN)).lower()


def _shape(written: str, form: str) -> Shape:
    if len(form) > LONGEST_WORD or not _WORD.fullmatch(form):
        return Shape.NOT_A_WORD
    if written.isupper() and len(written) > 1:
        return Shape.ALL_CAPS
    return Shape.CAPITALISED if written.lstrip("'’‘")[:1].isupper() else Shape.LOWER


class Tokenizer:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer
        self._split = lru_cache(CACHED_WORDS)(lambda chunk: tuple(self._split_chunk(chunk)))

    def __call__(self, text: str, offset: int = 0) -> list[Token]:
        return [
            Token(offset + found.start() + start, offset + found.start() + end, form, shape)
            for found in _CHUNK.finditer(text)
            for start, end, form, shape in self._split(found[0])
        ]

    def _split_chunk(self, chunk: str, start: int = 0) -> Iterator[Token]:
        """A chunk is tried whole, then without its quotes or clitic, then by its parts."""
        form = plain_form(chunk)
        shape = _shape(chunk, form)
        if shape == Shape.NOT_A_WORD and (
            len(chunk) > LONGEST_WORD or not re.search("[-'].*[a-z]|[a-z].*[-']", form)
        ):
            yield Token(start, start + len(chunk), "—" if form.startswith("--") else form, shape)
        elif parts := self._parts(chunk, form):
            for part_start, part_end in parts:
                yield from self._split_chunk(chunk[part_start:part_end], start + part_start)
        else:
            modern = form if form in STOP_WORDS else self._lemmatizer.modern(form)
            yield Token(start, start + len(chunk), modern, shape)

    def _parts(self, chunk: str, form: str) -> list[tuple[int, int]]:
        lemmatizer = self._lemmatizer
        end = len(chunk)
        if form.isalpha() or form in lemmatizer.lexicon.modern_spellings or lemmatizer.lexicon.senses(form):
            return []
        if form[0] == "'" and form not in STOP_WORDS:
            return [(0, 1), (1, end)]
        is_known = bool(lemmatizer.senses(lemmatizer.modern(form)))
        if form[-1] == "'" and not (form.endswith("in'") and is_known and not lemmatizer.senses(form[:-1])):
            return [(0, end - 1), (end - 1, end)]
        clitic = _CLITIC.search(chunk)
        is_elided_verb = form.endswith("'d") and is_known and form[:-2] not in STOP_WORDS
        if clitic and clitic.start() and not is_elided_verb:
            return [(0, clitic.start()), (clitic.start(), end)]
        parts = [part.span() for part in _PARTS.finditer(chunk)] if "-" in form and not is_known else []
        return parts if len(parts) > 1 and not lemmatizer.derivation(form) else []
