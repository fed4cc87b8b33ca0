"""What both placement quizzes share, and the one that needs no book."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from reader.learning.estimate import HIGHEST, LOWEST, SLOPE, Estimate, chance_of_knowing, level_name
from reader.learning.questions import OPTIONS, Question, QuestionMaker
from reader.store.evidence import Sign

MOST_QUESTIONS = 25
SURE_ENOUGH = 0.2
"""The quiz ends early once the standard deviation of the band falls to this."""
SLIP = 0.05
_BANDS = np.linspace(LOWEST - 0.5, HIGHEST + 0.5, 141)[:, None]
_GUESSING = np.array([0.05, 0.5, 0.95])
"""How often a reader who doesn't know picks an option anyway. The answers show which kind they are."""


class Result(NamedTuple):
    estimate: Estimate
    vocabulary: int
    signs: tuple[Sign, ...] = ()

    @property
    def level(self) -> str:
        return level_name(self.estimate.band)


class Belief:
    """The probability of each band, given the answers so far."""

    def __init__(self) -> None:
        self._odds = np.exp(-(((_BANDS - 3.5) / 2.2) ** 2) / 2) * np.ones_like(_GUESSING)

    def observe(self, sense_band: float, is_right: bool | None) -> None:
        """None stands for "I don't know"."""
        knows = 1 / (1 + np.exp(-SLOPE * (_BANDS + 0.5 - sense_band)))
        guesses = (1 - knows) * _GUESSING
        if is_right is None:
            self._odds *= 1 - knows - guesses + knows * SLIP / 5
        elif is_right:
            self._odds *= knows * (1 - SLIP) + guesses / OPTIONS
        else:
            self._odds *= knows * SLIP * 4 / 5 + guesses * (1 - 1 / OPTIONS)
        self._odds /= self._odds.sum()

    @property
    def estimate(self) -> Estimate:
        bands, weights = _BANDS[:, 0], self._odds.sum(axis=1)
        mean = float(np.average(bands, weights=weights))
        doubt = float(np.sqrt(np.average((bands - mean) ** 2, weights=weights)))
        return Estimate(min(max(mean, LOWEST), HIGHEST), doubt)


class Quiz(ABC):
    """Show `question` and pass the choice to `answer`, until there is no question left."""

    question: Question | None

    def __init__(self, maker: QuestionMaker) -> None:
        self._maker = maker
        self._belief = Belief()
        self.answers: list[tuple[Question, bool]] = []

    def answer(self, option: int | None) -> None:
        """None stands for "I don't know"."""
        assert self.question
        is_right = option == self.question.answer
        self._belief.observe(self.question.band, None if option is None else is_right)
        self.answers.append((self.question, is_right))
        self.question = self._next_question()

    @abstractmethod
    def _next_question(self) -> Question | None: ...

    @property
    @abstractmethod
    def length(self) -> int:
        """How many questions there will be, as far as is known."""

    def result(self) -> Result:
        estimate = self._belief.estimate
        known = sum(
            each.stands_for * chance_of_knowing(estimate.band, each.band) for each in self._maker.sample
        )
        return Result(estimate, int(float(f"{known:.2g}")))


class AdaptiveQuiz(Quiz):
    """Each word is as hard as the reader's level seems to be by then, where an answer tells most."""

    def __init__(self, maker: QuestionMaker) -> None:
        super().__init__(maker)
        self._unasked = list(maker.askable)
        self.question = self._next_question()

    @property
    def length(self) -> int:
        return MOST_QUESTIONS

    def _next_question(self) -> Question | None:
        band, doubt = self._belief.estimate
        if len(self.answers) >= MOST_QUESTIONS or doubt <= SURE_ENOUGH:
            return None
        # A little on the easy side, since a hard word can be guessed; and the first is easier, to encourage.
        wanted = band + 0.35 if self.answers else 2.5
        self._unasked.sort(key=lambda each: -abs(each.band - wanted))
        while self._unasked:
            nearest = self._unasked.pop(-self._maker.chance.randint(1, min(10, len(self._unasked))))
            if question := self._maker.ask(nearest.sense):
                return question
        return None
