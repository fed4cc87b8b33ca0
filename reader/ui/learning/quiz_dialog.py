"""The placement quiz, one question at a time."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar

from reader.learning.questions import OPTIONS, QuestionMaker
from reader.learning.quiz import AdaptiveQuiz, Quiz
from reader.lexicon.sense import LEVELS
from reader.reading.quiz_words import quiz_from
from reader.ui.bars import LEVEL_NAMES
from reader.ui.learning.parts import MARGINS, LearningDialog, SentenceLabel, press_with
from reader.ui.popover import announce
from reader.ui.widgets import STRETCH, boxed, button, column, label, row

if TYPE_CHECKING:
    from reader.ui.window import Window


class QuizDialog(LearningDialog):
    quiz: Quiz

    def __init__(self, window: Window) -> None:
        super().__init__(window, "Find my level", 500)
        self.heading = label("Find my level", "title")
        self.sentence = SentenceLabel("sentence")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")

        self.general_button = button("Use words of every level", lambda: self._prepare(False), "primary")
        self.book_button = button("Use words from this book", lambda: self._prepare(True))
        self.book_button.setVisible(self.session.has_book)
        about = "Say what some words mean. It takes about three minutes, and there is no need to guess."
        self._start = boxed(column(label(about), self.general_button, self.book_button, spacing=10))

        self.options = [button("", partial(self._answer, number), "option") for number in range(OPTIONS)]
        self.unknown_button = button("I don’t know", partial(self._answer, None))
        for key, each in enumerate((self.unknown_button, *self.options)):
            press_with(each, str(key))
        self._answers = boxed(column(*self.options, self.unknown_button, spacing=8))

        self.verdict = label()
        self.use_button = button("Use this level", self._use_result, "primary")
        self._result = boxed(column(self.verdict, self.use_button, spacing=14))

        self.stop_button = button("Not now", self.reject, "link")
        foot = row(self.status, self.stop_button)
        foot.setStretch(0, 1)
        parts = (
            self._bar,
            self.heading,
            self.sentence,
            self._start,
            STRETCH,
            self._answers,
            self._result,
            foot,
        )
        self.setLayout(column(*parts, spacing=12, margins=MARGINS))
        for part in (self._bar, self.sentence, self._answers, self._result):
            part.hide()
        self.finished.connect(lambda: self.session.chores.drop("quiz"))

    def _prepare(self, from_book: bool) -> None:
        session, observer = self.session, self.reader.observer
        book, place = session.open if from_book else None, session.place

        def steps() -> Iterator[Quiz | None]:
            maker = QuestionMaker(observer)
            yield from quiz_from(book.analysed, place, maker) if book else [AdaptiveQuiz(maker)]

        self._start.setEnabled(False)
        self.tell("Choosing the words…")
        session.chores.run("quiz", steps(), self._begin)

    def _begin(self, quiz: Quiz) -> None:
        self.quiz = quiz
        self._start.hide()
        self._bar.show()
        self._answers.show()
        # One height for every question, so that the buttons stay under the pointer.
        self.sentence.setMinimumHeight(3 * self.sentence.fontMetrics().lineSpacing() + 12)
        self.stop_button.setText("Stop")
        self._show_next()

    def _answer(self, option: int | None) -> None:
        self.quiz.answer(option)
        self._show_next()

    def _show_next(self) -> None:
        quiz, question = self.quiz, self.quiz.question
        if not question:
            return self._show_result()
        self._bar.setMaximum(quiz.length)
        self._bar.setValue(len(quiz.answers))
        self.status.setText(f"{len(quiz.answers) + 1} of {quiz.length}")
        self.heading.setText(f"What does “{question.word}” mean{' here' * bool(question.met)}?")
        self.sentence.show_sentences([question.met] if question.met else [])
        for number, (each, option) in enumerate(zip(self.options, question.options, strict=True), 1):
            each.setText(f"{number}    {option.replace('&', '&&')}")
        self.unknown_button.setFocus()
        announce(
            self, f"{self.heading.text()} {self.sentence.accessibleName()} {'; '.join(question.options)}"
        )
        return None

    def _show_result(self) -> None:
        result = self.quiz.result()
        for part in (self._bar, self.sentence, self._answers):
            part.hide()
        self.heading.setText(f"{result.level}: {LEVEL_NAMES[LEVELS.index(result.level)].lower()}")
        self.verdict.setText(
            f"You know about {result.vocabulary:,} words. Harder ones will get a hint, and Glossline will "
            "keep adjusting as you mark and look up words."
        )
        self.status.clear()
        self.stop_button.setText(f"Keep {self.reader.level}")
        self._result.show()
        self.use_button.setFocus()
        self.adjustSize()
        announce(self, f"{self.heading.text()}. {self.verdict.text()}")

    def _use_result(self) -> None:
        result = self.quiz.result()
        self.reader.levels.accept_quiz(result.estimate, result.signs)
        self.session.refresh_profile()
        self.accept()
