"""The lexicon, the model and the cache, loaded once and shared by every book."""

import hashlib
import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from reader.folders import RESOURCES, cache_folder
from reader.glossing.choosers import DEFAULT_METHOD, make_chooser
from reader.glossing.difficulty import Difficulty
from reader.glossing.first_pass import FirstPass, Sentence
from reader.glossing.selection import Selector
from reader.glossing.simpler import Simplifier
from reader.glossing.tailor import Tailor
from reader.glossing.word import Word
from reader.language.lemmas import Lemmatizer
from reader.lexicon.lexicon import Lexicon
from reader.store.cache import Cache

MODELS = RESOURCES / "models"
ANALYSIS_VERSION = 1
"""Raise it when a change to the code changes what the first pass finds."""
WORKERS = min(os.cpu_count() or 1, 4)

Reading = list[list[Word]]
"""The words of each sentence of a passage."""


class Glosser:
    """Safe to share between threads."""

    def __init__(self, method: str = DEFAULT_METHOD) -> None:
        self.lexicon = Lexicon()
        self.lemmatizer = Lemmatizer(self.lexicon)
        self.difficulty = Difficulty(self.lexicon)
        self.selector = Selector(self.lemmatizer, self.difficulty)
        self.first_pass = FirstPass(self.lemmatizer, MODELS, make_chooser(method, self.lemmatizer))
        self.simplify = Simplifier(self.lemmatizer, self.first_pass.tokenize)
        self.cache = Cache(cache_folder() / "analysis.sqlite")
        self.tailor = Tailor(self.first_pass, MODELS, self.cache)
        self._version = json.dumps(
            [ANALYSIS_VERSION, self.lexicon.version, self.first_pass.neural.weights, method]
        )
        self._workers = ThreadPoolExecutor(WORKERS, "first-pass")

    def read(self, passages: Sequence[Sequence[Sentence]], *, remember: bool = True) -> list[Reading]:
        """The first pass over each passage, from the cache where it is there."""
        keys = [
            hashlib.blake2b(ascii((self._version, passage)).encode(), digest_size=16).digest()
            for passage in passages
        ]
        readings = {
            key: self._unpack(packed) for key, packed in self.cache.get(keys if remember else ()).items()
        }
        missing = {key: passage for key, passage in zip(keys, passages, strict=True) if key not in readings}
        fresh = dict(zip(missing, self._workers.map(self.first_pass, missing.values()), strict=True))
        if remember:
            self.cache.put({key: _pack(reading) for key, reading in fresh.items()})
        readings |= fresh
        return [readings[key] for key in keys]

    def _unpack(self, packed: bytes) -> Reading:
        sense = self.lexicon.sense
        return [
            [
                Word(
                    tuple(map(tuple, parts)),
                    form,
                    pos,
                    tuple([(sense(number), p) for number, p in odds]),
                    *rest,
                )
                for parts, form, pos, odds, *rest in words
            ]
            for words in json.loads(packed)
        ]


def _pack(reading: Reading) -> bytes:
    rows = [
        [
            (*word[:3], [(sense.id, probability) for sense, probability in word.odds], *word[4:])
            for word in words
        ]
        for words in reading
    ]
    return json.dumps(rows, separators=(",", ":")).encode()
