"""The lexicon, the model and the cache, loaded once and shared by every book."""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from reader.folders import RESOURCES, cache_folder
from reader.glossing.choosers import DEFAULT_METHOD, make_chooser
from reader.glossing.difficulty import Difficulty
from reader.glossing.meanings import pool
from reader.glossing.second_look import SURE, Question, SecondLook, contenders, question_about, reconsidered
from reader.glossing.selection import Selector
from reader.glossing.simpler import Simplifier
from reader.glossing.support import Support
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


class _Models(NamedTuple):
    first_pass: FirstPass
    second_look: SecondLook
    tailor: Tailor


class Glosser:
    """Safe to share between threads. The models load only when something is not in the cache."""

    def __init__(self, method: str = DEFAULT_METHOD) -> None:
        self.lexicon = Lexicon()
        self.lemmatizer = Lemmatizer(self.lexicon)
        self.difficulty = Difficulty(self.lexicon)
        self.selector = Selector(self.lemmatizer, self.difficulty)
        self.weights = json.loads((MODELS / "weights.json").read_text(encoding="utf-8"))
        self.simplify = Simplifier(self.lemmatizer, Tokenizer(self.lemmatizer))
        self.cache = Cache(cache_folder() / "analysis.sqlite")
        self._method = method
        self._is_neural = method == DEFAULT_METHOD
        self._looks_again = self._is_neural and "second_look" in self.weights
        self._version = json.dumps([ANALYSIS_VERSION, self.lexicon.version, self.weights, method])
        self._workers = ThreadPoolExecutor(WORKERS, "analysis")
        self._loaded: _Models | None = None
        self._lock = threading.Lock()

    def _models(self) -> _Models:
        with self._lock:
            if not self._loaded:
                from reader.glossing.first_pass import FirstPass
                from reader.glossing.tailor import Tailor

                first_pass = FirstPass(self.lemmatizer, MODELS, make_chooser(self._method, self.lemmatizer))
                tailor = Tailor(first_pass, MODELS, self.cache)
                self._loaded = _Models(first_pass, SecondLook(first_pass, MODELS), tailor)
            return self._loaded

    @property
    def first_pass(self) -> FirstPass:
        return self._models().first_pass

    @property
    def tailor(self) -> Tailor:
        return self._models().tailor

    def load_models(self) -> None:
        """Ahead of a click, which would otherwise wait for them."""
        models = self._models()
        if self._looks_again:
            models.second_look.load()

    def read(self, passages: Sequence[Sequence[Sentence]], *, remember: bool = True) -> list[Reading]:
        """The first pass over each passage, from the cache where it is there."""
        return self._cached(lambda: self.first_pass, passages, _pack, self._unpack, remember)

    def support(self, words: Iterable[Word]) -> Support | None:
        return Support(words, self.weights["support"], self.weights["prior"]) if self._is_neural else None

    def settle(
        self,
        placed: Sequence[tuple[Word, str]],
        support: Support | None,
        *,
        remember: bool,
        only_for_hint: bool = False,
    ) -> list[Word]:
        """Weighs in each word's other uses, and looks again at the doubtful. A word comes with its paragraph.

        With `only_for_hint`, doubt between senses that come to the same hint is left alone.
        """
        questions = self._questions(placed, only_for_hint)
        answers = self._cached(
            lambda: self._models().second_look,
            list(questions.values()),
            lambda row: json.dumps(row).encode(),
            json.loads,
            remember,
        )
        words = [support(word) if support else word for word, _ in placed]
        for (number, question), scores in zip(questions.items(), answers, strict=True):
            by_sense = dict(zip(question.senses, scores, strict=True))
            words[number] = reconsidered(words[number], by_sense, self.weights["second_look"])
        return words

    def awaiting_second_look(self, placed: Sequence[tuple[Word, str]]) -> set[int]:
        """Which of the words `settle` could not give a hint without running a model."""
        keys = {number: self._key(question) for number, question in self._questions(placed, True).items()}
        answered = self.cache.get(keys.values())
        return {number for number, key in keys.items() if key not in answered}

    def _questions(self, placed: Sequence[tuple[Word, str]], only_for_hint: bool) -> dict[int, Question]:
        return {
            number: question_about(word, text)
            for number, (word, text) in enumerate(placed)
            if self._looks_again
            and contenders(word.odds)
            and not (only_for_hint and pool(word)[0].probability >= SURE)
        }

    def _key(self, job: object) -> bytes:
        return hashlib.blake2b(ascii((self._version, job)).encode(), digest_size=16).digest()

    def _cached[Job, Result](
        self,
        load: Callable[[], Callable[[Job], Result]],
        jobs: Sequence[Job],
        pack: Callable[[Result], bytes],
        unpack: Callable[[bytes], Result],
        remember: bool,
    ) -> list[Result]:
        keys = list(map(self._key, jobs))
        results = {key: unpack(packed) for key, packed in self.cache.get(keys if remember else ()).items()}
        missing = {key: job for key, job in zip(keys, jobs, strict=True) if key not in results}
        # No caller queues many jobs at once, and a click's single one doesn't queue at all.
        if len(missing) > 1:
            done = self._workers.map(load(), missing.values(), buffersize=WORKERS + 1)
        else:
            done = (load()(job) for job in missing.values())
        fresh = dict(zip(missing, done, strict=True))
        if remember:
            self.cache.put({key: pack(result) for key, result in fresh.items()})
        results |= fresh
        return [results[key] for key in keys]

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
