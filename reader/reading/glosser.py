"""The lexicon, the model and the cache, loaded once and shared by every book."""

import hashlib
import json
import os
import sys
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from reader.folders import RESOURCES, cache_folder
from reader.glossing.choosers import DEFAULT_METHOD, make_chooser
from reader.glossing.difficulty import Difficulty
from reader.glossing.selection import Selector
from reader.glossing.simpler import Simplifier
from reader.glossing.support import Support
from reader.glossing.weights import read_weights
from reader.glossing.word import Word
from reader.language.lemmas import Lemmatizer
from reader.language.tokens import Tokenizer
from reader.lexicon.lexicon import Lexicon
from reader.store.cache import Cache

if TYPE_CHECKING:
    from reader.glossing.first_pass import FirstPass, Sentence
    from reader.glossing.tailor import Tailor

MODELS = RESOURCES / "models"
ANALYSIS_VERSION = 1
"""Raise it when a change to the code changes what the first pass finds."""
WORKERS = min(os.cpu_count() or 1, 4)

Reading = list[list[Word]]
"""The words of each sentence of a passage."""


def _step_back() -> None:
    """On Linux, which does nothing to favour a window's threads, each thread has a priority of its own."""
    if sys.platform == "linux":
        os.nice(10)


class _Models(NamedTuple):
    first_pass: FirstPass
    tailor: Tailor


class Glosser:
    """Safe to share between threads. The models load only when something is not in the cache."""

    def __init__(self, method: str = DEFAULT_METHOD) -> None:
        self.lexicon = Lexicon()
        self.lemmatizer = Lemmatizer(self.lexicon)
        self.difficulty = Difficulty(self.lexicon)
        self.selector = Selector(self.lemmatizer, self.difficulty)
        self.weights = read_weights(MODELS)
        self.tokenize = Tokenizer(self.lemmatizer)
        self.simplify = Simplifier(self.lemmatizer, self.tokenize)
        self.cache = Cache(cache_folder() / "analysis.sqlite")
        self._method = method
        self._version = json.dumps([ANALYSIS_VERSION, self.lexicon.version, self.weights, method])
        self._workers = ThreadPoolExecutor(WORKERS, "analysis")
        self._patient_workers = ThreadPoolExecutor(WORKERS, "analysis ahead", _step_back)
        self._loaded: _Models | None = None
        self._lock = threading.Lock()

    def _models(self) -> _Models:
        with self._lock:
            if not self._loaded:
                from reader.glossing.first_pass import FirstPass
                from reader.glossing.tailor import Tailor

                chooser = make_chooser(self._method, self.lemmatizer)
                first_pass = FirstPass(self.lemmatizer, MODELS, chooser, self.tokenize)
                tailor = Tailor(first_pass, MODELS, self.cache)
                self._loaded = _Models(first_pass, tailor)
            return self._loaded

    @property
    def first_pass(self) -> FirstPass:
        return self._models().first_pass

    @property
    def tailor(self) -> Tailor:
        return self._models().tailor

    def load_models(self) -> None:
        """Ahead of a click, which would otherwise wait for them."""
        self._models()

    def read(
        self, passages: Sequence[Sequence[Sentence]], *, remember: bool = True, can_wait: bool = False
    ) -> list[Reading]:
        """The first pass over each passage, from the cache where it is there."""
        keys = [
            hashlib.blake2b(ascii((self._version, each)).encode(), digest_size=16).digest()
            for each in passages
        ]
        readings = {
            key: self._unpack(packed) for key, packed in self.cache.get(keys if remember else ()).items()
        }
        missing = {key: passage for key, passage in zip(keys, passages, strict=True) if key not in readings}
        # No caller queues many passages at once, and a click's single one doesn't queue at all.
        if len(missing) > 1:
            workers = self._patient_workers if can_wait else self._workers
            done = workers.map(self.first_pass, missing.values(), buffersize=WORKERS + 1)
        else:
            done = (self.first_pass(passage) for passage in missing.values())
        fresh = dict(zip(missing, done, strict=True))
        if remember:
            self.cache.put({key: _pack(reading) for key, reading in fresh.items()})
        readings |= fresh
        return [readings[key] for key in keys]

    def support(self, words: Iterable[Word]) -> Support:
        """The papers' methods stand alone."""
        strength = self.weights["support"] if self._method == DEFAULT_METHOD else 0
        return Support(words, strength)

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
