"""The ways to set a level: a quiz, a choice, a test's score, or a word list."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QLineEdit

from reader.errors import GlosslineError
from reader.learning.concordance import GEPT, SCALES, parse_level
from reader.lexicon.sense import LEVELS
from reader.reading.transfer import use_lists_as_level
from reader.ui.bars import LEVEL_NAMES
from reader.ui.learning.parts import MARGINS, WORD_LISTS, LearningDialog
from reader.ui.widgets import STRETCH, button, column, drop_down, label, row

if TYPE_CHECKING:
    from reader.ui.window import Window


class LevelDialog(LearningDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "My level", 480)
        self.standing = label(role="strong")
        self.level = drop_down(
            "Level", {key: f"{key}  {name}" for key, name in zip(LEVELS, LEVEL_NAMES, strict=True)}
        )
        self.level.activated.connect(lambda: self._choose(self.level.currentData()))
        tests = {name: name for name in SCALES} | {f"GEPT {name}": f"GEPT {name}" for name in GEPT}
        self.test = drop_down("Test", tests)
        self.score = QLineEdit(placeholderText="Score", maxLength=5)
        self.score.setAccessibleName("Score")
        self.test.currentIndexChanged.connect(
            lambda: self.score.setVisible(self.test.currentData() in SCALES)
        )
        self.score.returnPressed.connect(self._use_score)
        self.adapts = QCheckBox("Adjust it as I mark, look up and review words")
        self.adapts.toggled.connect(self._let_adapt)

        form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        form.addRow("Not sure?", button("Take a short quiz", self._open_quiz, "primary"))
        form.addRow("Choose it", self.level)
        form.addRow("From a test", row(self.test, self.score, button("Use", self._use_score)))
        form.addRow("From a list", button("Choose word lists…", self._choose_lists))
        done = row(STRETCH, button("Done", self.accept))
        self.setLayout(
            column(self.standing, form, self.adapts, self.status, done, spacing=14, margins=MARGINS)
        )
        self.session.profile_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        standing = self.reader.levels.standing()
        advice = f" {standing.suggestion} may suit you better." if standing.suggestion else ""
        self.standing.setText(standing.described() + advice)
        self.level.setCurrentIndex(self.level.findData(standing.name))
        with QSignalBlocker(self.adapts):
            self.adapts.setChecked(not standing.placement.is_fixed)

    def _open_quiz(self) -> None:
        self.accept()
        self.owner.learning.open("quiz")

    def _choose(self, level: str) -> None:
        self.session.set_level(level)
        self.tell("")

    def _use_score(self) -> None:
        test = self.test.currentData()
        if test in SCALES and not self.score.text().strip():
            return self.tell(f"Type your {test} score first.")
        given = f"{test} {self.score.text().strip()}" if test in SCALES else test
        try:
            self._choose(parse_level(given))
        except GlosslineError as error:
            return self.tell(str(error))
        return self.tell(f"{given} is {self.reader.level}.")

    def _let_adapt(self, adapts: bool) -> None:
        self.reader.levels.let_adapt(adapts)
        self.session.refresh_profile()

    def _choose_lists(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, "Word lists", str(Path.home()), WORD_LISTS)[0]:
            self.use_lists(list(map(Path, names)))

    def use_lists(self, paths: list[Path]) -> None:
        def finish(told: str) -> None:
            self.session.refresh_profile()
            self.tell(told)

        self.in_background(lambda: use_lists_as_level(self.reader, paths), finish, "Reading the list…")
