"""Putting a wrong meaning right on the word card, and the list of corrections made."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QBoxLayout, QFileDialog, QWidget

from reader.glossing.gloss import Alternative, RankedSense
from reader.glossing.word import NAME
from reader.lexicon.articles import article_url
from reader.store.corrections import Correction
from reader.ui.entry_list import Entry, EntryList
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, Dialog, button, column, label, row
from reader.ui.word_card import WordCard


def _change(session: Session, told: str, add: list[Correction], remove: list[Correction]) -> None:
    added = session.reader.corrections.change(add, remove)
    session.refresh_profile()

    def undo() -> None:
        session.reader.corrections.change(remove, added)
        session.refresh_profile()
        session.say("Undone.")

    session.say(told, undo)


def _withdraw(session: Session, corrections: list[Correction]) -> None:
    _change(session, f"Your correction of “{corrections[0].lemma}” is gone.", [], corrections)


class CardCorrections:
    """Adds "Wrong meaning?" to the card, and a link to the article behind each sense from a pack."""

    def __init__(self, card: WordCard, session: Session) -> None:
        self._card = card
        self._session = session
        self._is_choosing = False
        self._made_here: list[Correction] = []
        self._url = ""
        self.wrong_button = button("Wrong meaning?", self.choose, "link")
        self.undo_button = button("Undo my correction", self._undo, "link")
        self.article_button = button("Read the article", lambda: _open(self._url), "link")
        links = row(self.wrong_button, self.undo_button, self.article_button, STRETCH, spacing=12)
        card.body.insertLayout(card.body.indexOf(card.definition) + 1, links)
        card.explained.connect(self._show)
        card.sense_listed.connect(self._add_to_row)

    @property
    def _text(self) -> str:
        return self._session.chapter.paragraphs[self._card.place.paragraph].text

    def _show(self) -> None:
        from reader.reading.corrections import corrections_at

        found = self._card.explanation
        self._is_choosing = False
        self._made_here = corrections_at(self._text, found.start, found.end, self._session.profile)
        self._url = (found.senses and article_url(found.senses[0].sense.key)) or ""
        self.wrong_button.setText(
            "Not a name?" if found.pos == NAME and not found.senses else "Wrong meaning?"
        )
        self.wrong_button.setToolTip(f"{self.wrong_button.text()} (X)")
        self.wrong_button.setVisible(len(found.senses) > 1 or bool(found.alternatives))
        self.undo_button.setVisible(bool(self._made_here))
        self.article_button.setVisible(bool(self._url))
        self.article_button.setToolTip(self._url)

    def choose(self) -> None:
        if self.wrong_button.isVisible():
            self._is_choosing = True
            self._card.setFocus()
            self.wrong_button.hide()
            self._card.list_senses(True, "Which meaning is right here?", self._card.explanation.alternatives)

    def _add_to_row(self, ranked: RankedSense, group: Alternative, layout: QBoxLayout) -> None:
        if self._is_choosing:
            extra = button("This one", partial(self._correct, ranked, group.start, group.end))
        elif url := article_url(ranked.sense.key):
            extra = button("Article", partial(_open, url), "link")
            extra.setToolTip(url)
        else:
            return
        extra.setAccessibleName(f"{extra.text()}: {ranked.hint}")
        layout.addWidget(extra, alignment=Qt.AlignmentFlag.AlignVCenter)

    def _correct(self, ranked: RankedSense, start: int, end: int) -> None:
        from reader.reading.corrections import draft

        session, found = self._session, self._card.explanation
        correction, replaced = draft(
            self._text, start, end, ranked.sense, found, session.profile, session.book.title
        )
        self._card.hide()
        _change(session, f"Here “{correction.word}” now means “{ranked.hint}”.", [correction], replaced)

    def _undo(self) -> None:
        self._card.hide()
        _withdraw(self._session, self._made_here)


def _open(url: str) -> None:
    QDesktopServices.openUrl(QUrl(url))


class CorrectionsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "My corrections")
        self._session = session
        self._empty = label("When a hint is wrong, click the word and then “Wrong meaning?”.", "faint")
        self.list = EntryList("Corrections")
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.undo_button = button("Undo this one", self._undo)
        self.export_button = button("Export…", self._export)
        buttons = row(self.undo_button, self.export_button, STRETCH, button("Done", self.accept, "primary"))
        self.setLayout(column(self._empty, self.list, buttons, spacing=12, margins=(16, 14)))
        self.resize(520, 460)
        session.profile_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        place = max(self.list.currentRow(), 0)
        self.list.set_entries(
            Entry(f"{each.lemma}: {each.hint}", each, "\n".join(filter(None, (each.sentence, each.source))))
            for each in reversed(self._session.reader.corrections.all())
        )
        self.list.setCurrentRow(min(place, len(self.list.entries) - 1))
        self._empty.setVisible(not self.list.entries)
        for needs_some in (self.undo_button, self.export_button):
            needs_some.setEnabled(bool(self.list.entries))

    def _undo(self) -> None:
        if self.list.current:
            _withdraw(self._session, [self.list.current.value])

    def _export(self) -> None:
        from reader.reading.corrections import export

        suggestion = str(Path.home() / "corrections.jsonl")
        if name := QFileDialog.getSaveFileName(
            self, "Export corrections", suggestion, "JSON Lines (*.jsonl)"
        )[0]:
            path = Path(name if Path(name).suffix else f"{name}.jsonl")
            export(self._session.reader.corrections, path)
            self._session.say(f"Saved as {path.name}.")
