"""Reviews the words being learned, each in its own sentence."""

from functools import partial
from typing import TYPE_CHECKING

from reader.learning.schedule import RATINGS
from reader.reading.review import Review
from reader.ui.learning.chart import ProgressChart
from reader.ui.learning.parts import MARGINS, LearningDialog, SentenceLabel, press_with
from reader.ui.popover import announce
from reader.ui.widgets import STRETCH, boxed, button, column, label, row

if TYPE_CHECKING:
    from reader.ui.window import Window

RATING_NAMES = {"Again": "I forgot", "Hard": "Hard", "Good": "I knew it", "Easy": "Easy"}


class ReviewDialog(LearningDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Review my words", 520)
        self.review = Review(self.reader)
        self.word = label(role="title")
        self.sentence = SentenceLabel("sentence")
        self._source = label(role="faint")
        self.hint = label(role="hint")
        self.definition = label()
        self.chart = ProgressChart(self.reader.glossary)
        self.show_button = button("Show the meaning", self._reveal, "primary")
        press_with(self.show_button, "Return", "Enter")
        self.ratings = {
            name: button(RATING_NAMES[name], partial(self._rate, rating)) for name, rating in RATINGS.items()
        }
        for name, each in self.ratings.items():
            press_with(each, str(RATINGS[name]))
            each.setToolTip(f"{each.text()} ({RATINGS[name]})")
        self._rating_row = boxed(row(*self.ratings.values(), spacing=8))
        self._done = button("Done", self.accept, "link")
        foot = row(self.status, self._done)
        foot.setStretch(0, 1)
        texts = (self.word, self.sentence, self._source, self.hint, self.definition, self.chart)
        self.setLayout(
            column(*texts, STRETCH, self.show_button, self._rating_row, foot, spacing=10, margins=MARGINS)
        )
        self.resize(560, 420)
        self.finished.connect(lambda: self.session.refresh_profile() if self.review.reviewed else None)
        self._show_next()

    def _show_next(self) -> None:
        card = self.review.card
        met = card.met[:1] if card else []
        self.word.setText(
            card.lemma if card else "Well done" if self.review.reviewed else "Nothing to review"
        )
        self.sentence.show_sentences(met)
        self._source.setText(met[0].book if met else "")
        self._source.setVisible(bool(met))
        self.definition.setText("" if card else self.review.summary())
        self.status.setText(f"{self.review.left} to go" if card else "")
        self.hint.hide()
        self._rating_row.hide()
        self.show_button.setVisible(bool(card))
        self.chart.setVisible(not card)
        if not card:
            self.chart.refresh()
        (self.show_button if card else self._done).setFocus()
        announce(self, f"{self.word.text()}. {self.sentence.accessibleName()} {self.definition.text()}")

    def _reveal(self) -> None:
        card = self.review.card
        assert card
        self.hint.setText(card.hint)
        self.definition.setText(card.definition or "The dictionary has nothing on this word.")
        self.hint.show()
        self._rating_row.show()
        self.ratings["Good"].setFocus()
        self.show_button.hide()
        announce(self, f"{card.hint}. {card.definition}")

    def _rate(self, rating: int) -> None:
        self.review.rate(rating)
        self._show_next()
