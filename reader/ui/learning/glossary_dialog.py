"""The reader's words: search, change many at once, undo, import, export and the chart."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QStackedWidget

from reader.glossing.profile import KNOWN, LEARNING
from reader.language.headwords import headword
from reader.language.tokens import LONGEST_WORD, plain_form
from reader.reading.transfer import counted, export_words, import_words
from reader.store.glossary import Search
from reader.ui.learning.chart import ProgressChart
from reader.ui.learning.glossary_table import GlossaryModel, GlossaryTable
from reader.ui.learning.parts import (
    WORD_LISTS,
    LearningDialog,
    SentenceLabel,
    file_to_open,
    file_to_write,
    press_with,
)
from reader.ui.popover import Scroller
from reader.ui.widgets import STRETCH, Choices, boxed, button, column, drop_down, row

if TYPE_CHECKING:
    from reader.ui.window import Window

TYPING_PAUSE_MILLISECONDS = 120
PROGRESS = "progress"


def _menu_button(text: str, choices: Mapping[str, Callable[[], object]]) -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    menu = QMenu(widget)
    for title, run in choices.items():
        menu.addAction(title).triggered.connect(lambda _=False, run=run: run())
    widget.setMenu(menu)
    return widget


class GlossaryDialog(LearningDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "My glossary", 620)
        self.model = GlossaryModel(self.session)
        self.table = GlossaryTable(self.model)
        self.chart = ProgressChart(self.reader.glossary)
        self.tabs = Choices("Show", {"": "All", LEARNING: "Learning", KNOWN: "Known", PROGRESS: "Progress"})
        self.search = QLineEdit(
            placeholderText="Find or add a word", clearButtonEnabled=True, maxLength=LONGEST_WORD
        )
        self.search.setAccessibleName("Find or add a word")
        self.order = drop_down("Order", {"word": "A to Z", "date": "Newest first"})
        self.sentences = SentenceLabel()
        self.sentences.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._met = Scroller(boxed(column(self.sentences)))
        self._met.setFixedHeight(84)
        self.marking = {
            status: button(text, partial(self._mark, status))
            for status, text in ((KNOWN, "I know this"), (LEARNING, "I’m learning this"), (None, "Remove"))
        }
        self.undo_button = button("Undo", self._undo, "link")
        press_with(self.undo_button, "Ctrl+Z")
        QShortcut(QKeySequence("Delete"), self.table, self.marking[None].click).setContext(
            Qt.ShortcutContext.WidgetShortcut
        )

        finding = row(self.search, self.order)
        finding.setStretch(0, 1)
        editing = row(*self.marking.values(), STRETCH, self.undo_button)
        self._pages = QStackedWidget()
        self._pages.addWidget(boxed(column(finding, self.table, self._met, editing, spacing=8)))
        self._pages.addWidget(self.chart)
        foot = row(self.status, button("Done", self.accept, "primary"), spacing=12)
        foot.setStretch(0, 1)
        head = row(self.tabs, STRETCH, *self._transfer_buttons())
        self.setLayout(column(head, self._pages, foot, spacing=10, margins=(18, 14)))
        self.resize(760, min(620, self.screen().availableSize().height() - 40))

        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MILLISECONDS)
        self.search.textChanged.connect(lambda: self._typing.start())
        for changed in (self._typing.timeout, self.tabs.chosen, self.order.activated):
            changed.connect(self._look)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.search.setFocus()
        self._look()

    def _transfer_buttons(self) -> tuple[QPushButton, QPushButton]:
        imports = {
            "Words that I know…": partial(self._choose_import, KNOWN),
            "Words to learn…": partial(self._choose_import, LEARNING),
            "From a Kindle or KOReader…": partial(self._choose_import, LEARNING),
        }
        exports = {
            "All words, for a spreadsheet…": partial(self._choose_export, "Glossary.csv"),
            "Words that I’m learning, for Anki…": partial(self._choose_export, "Glossline.apkg"),
        }
        return _menu_button("Import", imports), _menu_button("Export", exports)

    @property
    def _typed(self) -> str:
        return " ".join(plain_form(self.search.text()).split())

    def _look(self) -> None:
        self._typing.stop()
        tab = self.tabs.value
        self._pages.setCurrentIndex(tab == PROGRESS)
        if tab == PROGRESS:
            self.chart.refresh()
            return self.tell("A word is learned when you have studied it and now know it.")
        search = Search(self._typed, tab or None, self.order.currentData() == "date")
        self.model.look_for(search)
        if search.text and not self.model.rowCount():
            search = search._replace(text=headword(self.reader.observer.lemmatizer, search.text))
            self.model.look_for(search)
        self._follow_selection()
        count = self.model.rowCount()
        none = (
            f"Choose a button to add “{search.text}”." if self._is_adding else "There are no words here yet."
        )
        return self.tell(counted(count) if count else none)

    @property
    def _is_adding(self) -> bool:
        """With a word typed and no row chosen, the buttons mark that word."""
        return any(map(str.isalpha, self._typed)) and not self.table.chosen_rows()

    def _follow_selection(self) -> None:
        rows = self.table.chosen_rows()
        for status, each in self.marking.items():
            each.setEnabled(bool(rows) or (bool(status) and self._is_adding))
        self.undo_button.setEnabled(self.reader.can_undo)
        mark = self.model.mark_at(rows[0][0]) if sum(map(len, rows)) == 1 else None
        met = self.reader.encounters.of(*mark.entry) if mark else []
        self.sentences.show_sentences(met)
        self._met.setVisible(bool(met))

    def _change(self, work: Callable[[], str], waiting: str = "Saving…") -> None:
        def finish(told: str) -> None:
            self.session.refresh_profile()
            self._look()
            self.tell(told)

        self.in_background(work, finish, waiting)

    def _mark(self, status: str | None) -> None:
        reader, search, rows = self.reader, self.model.search, self.table.chosen_rows()
        typed = headword(reader.observer.lemmatizer, self._typed)
        # Read now, so that a command's write can't shift the rows before the change is made.
        entries = [mark.entry for run in rows for mark in reader.glossary.find(search, run.start, len(run))]

        def work() -> str:
            changed = counted(len(reader.change(dict.fromkeys(entries if rows else [(typed, "")], status))))
            return f"Marked {changed} as {status}." if status else f"Removed {changed}."

        self._change(work)

    def _undo(self) -> None:
        def work() -> str:
            self.reader.undo()
            return "Undone."

        self._change(work)

    def _choose_import(self, status: str) -> None:
        if path := file_to_open(self, "Import words", WORD_LISTS):
            self.import_file(path, status)

    def import_file(self, path: Path, status: str) -> None:
        self._change(
            lambda: " ".join(import_words(self.reader, path, status).sentences()), f"Reading {path.name}…"
        )

    def _choose_export(self, suggestion: str) -> None:
        if path := file_to_write(self, "Export words", suggestion):
            self.export_file(path)

    def export_file(self, path: Path) -> None:
        self.in_background(lambda: export_words(self.reader, path), self.tell, f"Writing {path.name}…")
