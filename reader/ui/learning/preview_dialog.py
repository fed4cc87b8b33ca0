"""Before a chapter: how much of it the reader knows, and the words to learn first."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from reader.glossing.profile import KNOWN, LEARNING, WHOLE_WORD, is_rare
from reader.reading.preview import Preview, UsefulWord, preview_steps
from reader.ui.background import Urgency
from reader.ui.learning.parts import MARGINS, LearningDialog, clear
from reader.ui.popover import Scroller
from reader.ui.widgets import STRETCH, ElidedLabel, boxed, button, column, label, row, tool_button

if TYPE_CHECKING:
    from reader.ui.window import Window

ADVICE = (
    (98, "This should be easy to read."),
    (95, "With the hints, this should read well."),
    (0, "Learning these words first will help."),
)
"""By the percent of words known."""


class PreviewDialog(LearningDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Words to learn first", 560)
        self._index = self.session.place.chapter
        self.preview: Preview | None = None
        self._chapter = ElidedLabel("faint")
        self._earlier = tool_button("previous", "The chapter before", lambda: self._turn(-1))
        self._later = tool_button("next", "The chapter after", lambda: self._turn(1))
        self.heading = label(role="title")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Words known")
        self.words = column(spacing=4)
        scroller = Scroller(boxed(column(self.words, STRETCH)))
        head = row(self._chapter, self._earlier, self._later, spacing=2)
        head.setStretch(0, 1)
        foot = row(self.status, button("Done", self.accept, "primary"))
        foot.setStretch(0, 1)
        self.setLayout(column(head, self.heading, self._bar, scroller, foot, spacing=10, margins=MARGINS))
        self.resize(600, min(600, self.screen().availableSize().height() - 40))
        self.finished.connect(lambda: self.session.analysis.drop("preview"))
        self._turn(0)

    def _turn(self, step: int) -> None:
        self._index += step
        titles = self.session.book.chapter_titles
        self._earlier.setEnabled(self._index > 0)
        self._later.setEnabled(self._index + 1 < len(titles))
        self._chapter.setText(titles[self._index])
        self.heading.setText("Reading the chapter…")
        self.preview = None
        clear(self.words)
        self._measure()

    def _measure(self) -> None:
        book, index, profile = self.session.open, self._index, self.session.profile

        def steps() -> Iterator[Preview | None]:
            yield from preview_steps(book.analysed, index, profile)

        self.session.analysis.run("preview", steps(), self._show, Urgency.SIDEBAR)

    def _show(self, preview: Preview) -> None:
        """After a mark only the share changes, so that no row moves from under the pointer."""
        percent = preview.known_percent
        self.heading.setText(
            f"You know {percent}% of its words" if preview.words else "This chapter has no words"
        )
        self._bar.setValue(percent)
        self.tell(next(advice for least, advice in ADVICE if percent >= least) if preview.words else "")
        if not self.preview:
            for word in preview.useful:
                self.words.addWidget(self._row(word))
        self.preview = preview

    def _row(self, word: UsefulWord) -> QWidget:
        lemma = word.met.lemma
        shown = self.reader.observer.sense(lemma, word.met.sense)
        sense = shown.key if shown and is_rare(shown) else WHOLE_WORD
        buttons: dict[str, QPushButton] = {}

        def show_mark() -> None:
            for status, each in buttons.items():
                each.setChecked(self.session.profile.marks.get((lemma, sense)) == status)

        def mark(status: str) -> None:
            is_marked = self.session.profile.marks.get((lemma, sense)) == status
            try:
                self.reader.mark([lemma], None if is_marked else status, sense, word.met)
                self.session.refresh_profile()
            finally:
                show_mark()
            self._measure()

        for status, text in ((KNOWN, "I know this"), (LEARNING, "Learn")):
            buttons[status] = button(text, partial(mark, status))
            buttons[status].setCheckable(True)
            buttons[status].setAccessibleName(f"{text}: {lemma}, {word.hint}")
        show_mark()
        name, hint = label(lemma, "strong"), label(word.hint)
        name.setFixedWidth(130)
        layout = row(name, hint, label(f"{word.uses}×", "faint", wrap=False), *buttons.values(), spacing=8)
        layout.setStretch(1, 1)
        return boxed(layout)
