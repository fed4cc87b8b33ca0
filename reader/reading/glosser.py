"""The lexicon, the model and the cache, loaded once and shared by every book."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from reader.folders import RESOURCES, cache_folder
from reader.glossing.choosers import DEFAULT_METHOD, make_chooser
from reader.glossing.difficulty import Difficulty
from reader.glossing.first_pass import FirstPass, Sentence
from reader.glossing.meanings import pool
from reader.glossing.second_look import SURE, SecondLook, contenders, question_about, reconsidered
from reader.glossing.selection import Selector
from reader.glossing.simpler import Simplifier
from reader.glossing.support import Support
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
        self._second_look = SecondLook(self.first_pass, MODELS)
        self.weights = self.first_pass.neural.weights
        self._is_neural = method == DEFAULT_METHOD
        self.simplify = Simplifier(self.lemmatizer, self.first_pass.tokenize)
        self.cache = Cache(cache_folder() / "analysis.sqlite")
        self.tailor = Tailor(self.first_pass, MODELS, self.cache)
        self._version = json.dumps([ANALYSIS_VERSION, self.lexicon.version, self.weights, method])
        self._workers = ThreadPoolExecutor(WORKERS, "first-pass")

    def read(self, passages: Sequence[Sequence[Sentence]], *, remember: bool = True) -> list[Reading]:
        """The first pass over each passage, from the cache where it is there."""
        return self._cached(self.first_pass, passages, _pack, self._unpack, remember)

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
        questions = {
            number: question_about(word, text)
            for number, (word, text) in enumerate(placed)
            if self._is_neural
            and "second_look" in self.weights
            and contenders(word.odds)
            and not (only_for_hint and pool(word)[0].probability >= SURE)
        }
        answers = self._cached(
            self._second_look,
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

    def _cached[Job, Result](
        self,
        work: Callable[[Job], Result],
        jobs: Sequence[Job],
        pack: Callable[[Result], bytes],
        unpack: Callable[[bytes], Result],
        remember: bool,
    ) -> list[Result]:
        keys = [
            hashlib.blake2b(ascii((self._version, job)).encode(), digest_size=16).digest() for job in jobs
        ]
        results = {key: unpack(packed) for key, packed in self.cache.get(keys if remember else ()).items()}
        missing = {key: job for key, job in zip(keys, jobs, strict=True) if key not in results}
        fresh = dict(zip(missing, self._workers.map(work, missing.values()), strict=True))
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
