"""ARTH's quiz: a book's words are clustered by difficulty, and a few answers settle each cluster."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from reader.language.syllables import syllable_breaks
from reader.learning.questions import Question, QuestionMaker, is_askable
from reader.learning.quiz import Quiz, Result
from reader.lexicon.sense import Sense
from reader.store.encounters import Encounter
from reader.store.evidence import Sign

SHORT_TEXT_WORDS = 400
QUESTIONS_A_GROUP = 4
QUESTIONS_A_HALF = 3
EASY_SHARE, HARD_SHARE = 0.75, 0.25
# ARTH's two features, and our own measure. It counts double, as it alone knows which sense is meant.
FEATURE_WEIGHTS = (1, 1, 2)
K_MEANS_ROUNDS = 50


class BookWord(NamedTuple):
    sense: Sense
    met: Encounter | None
    """A sentence that is safe to show, if it has one."""


@dataclass
class Group:
    words: list[BookWord]
    features: np.ndarray
    is_half: bool = False
    questions: list[Question] = field(default_factory=list)
    results: list[bool] = field(default_factory=list)
    is_easy: bool | None = None


def k_means(points: np.ndarray, count: int) -> list[np.ndarray]:
    """The rows of each cluster, in the order of the last column. It starts from that column's quantiles."""
    parts = np.array_split(np.argsort(points[:, -1], kind="stable"), min(count, len(points)))
    for _ in range(K_MEANS_ROUNDS):
        centres = np.array([points[part].mean(axis=0) for part in parts])
        nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
        parts = [np.flatnonzero(nearest == number) for number in np.unique(nearest)]
    return sorted(parts, key=lambda part: points[part, -1].mean())


class BookQuiz(Quiz):
    def __init__(self, maker: QuestionMaker, words: Sequence[BookWord], text_length: int) -> None:
        """`words` has each sense once; `text_length` counts the words of the whole text."""
        super().__init__(maker)
        self._asked: set[str] = set()
        self.groups: list[Group] = []
        if words:
            raw = np.array([self._features(word.sense) for word in words])
            scores = (raw - raw.mean(axis=0)) / (raw.std(axis=0) + 1e-9) * FEATURE_WEIGHTS
            self.groups = self._divide(Group(list(words), scores), 5 if text_length > SHORT_TEXT_WORDS else 3)
        self.question = self._next_question()

    def _features(self, sense: Sense) -> tuple[float, float, float]:
        observer = self._maker.observer
        facts = observer.lemmatizer.lexicon.facts(sense.lemma)
        return 1 + len(syllable_breaks(sense.lemma, facts.pronunciation)), facts.zipf, observer.band(sense)

    def _divide(self, whole: Group, count: int, into_halves: bool = False) -> list[Group]:
        groups = [
            Group([whole.words[row] for row in rows], whole.features[rows], into_halves)
            for rows in k_means(whole.features, count)
        ]
        for group in groups:
            for sense, met in self._maker.chance.sample(group.words, len(group.words)):
                is_fresh = met and is_askable(sense) and sense.lemma not in self._asked
                if is_fresh and (question := self._maker.ask(sense, met)):
                    group.questions.append(question)
                    self._asked.add(sense.lemma)
                if len(group.questions) == (QUESTIONS_A_HALF if into_halves else QUESTIONS_A_GROUP):
                    break
        return groups

    @property
    def length(self) -> int:
        return len(self.answers) + sum(len(group.questions) - len(group.results) for group in self.groups)

    def _current(self) -> Group | None:
        return next((group for group in self.groups if len(group.results) < len(group.questions)), None)

    def _next_question(self) -> Question | None:
        if self.answers and (group := self._current()):
            group.results.append(self.answers[-1][1])
            if len(group.results) == len(group.questions):
                self._judge(group)
        group = self._current()
        return group.questions[len(group.results)] if group else None

    def _judge(self, group: Group) -> None:
        share = sum(group.results) / len(group.results)
        if group.is_half:
            group.is_easy = share > 0.5
        elif not HARD_SHARE < share < EASY_SHARE:
            group.is_easy = share >= EASY_SHARE
        else:
            place = next(number for number, each in enumerate(self.groups) if each is group)
            self.groups[place : place + 1] = self._divide(group, 2, into_halves=True)

    def result(self) -> Result:
        """Besides the level, the words of each group move the way that its verdict points."""
        signs = [
            Sign(
                f"group of {words[0].sense.key}",
                group.is_easy,
                0,
                0,
                " ".join(word.sense.key for word in words),
            )
            for group in self.groups
            if group.is_easy is not None and (words := self._in_doubt(group))
        ]
        return super().result()._replace(signs=tuple(signs))

    def _in_doubt(self, group: Group) -> list[BookWord]:
        """Only words near the reader's level: of the rest, a few answers about others prove nothing."""
        edge = self._belief.estimate.band + 0.5
        return [word for word in group.words if abs(self._maker.observer.band(word.sense) - edge) < 0.75]
