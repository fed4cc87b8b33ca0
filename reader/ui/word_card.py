"""What a click on a word opens."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from reader.books.book import Place
from reader.glossing.gloss import Alternative, Explanation, RankedSense
from reader.glossing.profile import KNOWN, LEARNING, WHOLE_WORD, is_rare
from reader.reading.meeting import encounter_in
from reader.store.encounters import Encounter
from reader.ui.page_view import PageView
from reader.ui.popover import Popover, Scroller, announce
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, boxed, button, column, label, row, styled, tool_button

WIDTH = 392
PADDING = 16
LIKELIEST = 3
PART_OF_SPEECH = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb", "name": "name"}


class WordCard(Popover):
    """Other features add buttons to `tools` and widgets to `sections`, and fill them on `explained`."""

    explained = Signal()
    """`place` and `explanation` are new. The card is sized after this."""
    sense_listed = Signal(object, object, object)
    """A listed RankedSense, the Alternative that it is under, and its row, to which buttons may be added."""

    place: Place
    explanation: Explanation

    def __init__(self, stage: QWidget, session: Session, view: PageView) -> None:
        super().__init__(stage, "Word card", WIDTH)
        self._session = session
        self._view = view
        self.word = label(role="title")
        self._kind = label(role="faint", wrap=False)
        self.hint = label(role="hint")
        self.definition = label()
        self._rule = styled(QFrame(), "rule")
        self._others_title = label(role="faint")
        self.others = column(spacing=8)
        self.more_button = button("Show all meanings", lambda: self.list_senses(everything=True), "link")
        self.tools = row(spacing=0)
        self.sections = column()
        self.known_button = button("I know this", lambda: self.mark(KNOWN), "primary")
        self.learning_button = button("I’m learning this", lambda: self.mark(LEARNING))
        self.only_this_sense = styled(QCheckBox("Only this meaning"), "faint")
        self.only_this_sense.toggled.connect(self._show_mark)
        self.known_button.setToolTip("I know this (K)")
        self.learning_button.setToolTip("I’m learning this (L)")

        title = row(
            self.word, self._kind, STRETCH, self.tools, tool_button("close", "Close", self.hide), spacing=8
        )
        self._head = boxed(title)
        self.body = body = column(
            self.hint, self.definition, self.sections, self._rule, self._others_title, self.others
        )
        body.insertSpacing(3, 3)
        body.addLayout(row(self.more_button, STRETCH))
        body.addStretch()
        self._body = Scroller(boxed(body))
        self._foot = boxed(
            column(row(self.known_button, self.learning_button, spacing=8), self.only_this_sense)
        )
        self._foot.setContentsMargins(0, 8, 0, 0)
        layout = column(self._head, self._body, self._foot, spacing=4)
        layout.setContentsMargins(PADDING, 10, PADDING, 12)
        self.setLayout(layout)

        view.word_chosen.connect(self.look_up)
        self.closed.connect(lambda: view.mark("word", []))

    def look_up(self, place: Place, rect: QRect) -> None:
        book, profile = self._session.open, self._session.profile
        self._session.give_way()
        self._session.analysis.call(
            "word",
            lambda: book.analysed.explain(place, profile),
            lambda found: self._show(place, rect, found),
        )

    def _show(self, place: Place, rect: QRect, explanation: Explanation | None) -> None:
        if explanation is None or place.chapter != self._session.place.chapter:
            self.hide()
            return
        self.place, self.explanation = place._replace(offset=explanation.start), explanation
        self._view.mark("word", [(self.place, place._replace(offset=explanation.end))])
        senses = explanation.senses
        self.word.setText(senses[0].sense.lemma if senses else explanation.word)
        self.word.setWordWrap(len(self.word.text()) > 18)
        self._kind.setText(PART_OF_SPEECH.get(explanation.pos, ""))
        self.hint.setText(explanation.hint or "")
        self.hint.setVisible(bool(explanation.hint))
        nothing = (
            "This is a name." if explanation.pos == "name" else "The dictionary has nothing on this word."
        )
        self.definition.setText(_sentence(senses[0].sense.definition) if senses else nothing)
        self._foot.setVisible(bool(senses))
        if senses:
            self.only_this_sense.setVisible(len(senses) > 1)
            sense, marks = senses[0].sense, self._session.profile.marks
            self.only_this_sense.setChecked(
                (sense.lemma, sense.key) in marks
                or (is_rare(sense) and (sense.lemma, WHOLE_WORD) not in marks)
            )
            self._show_mark()
        self.explained.emit()
        self.list_senses(everything=False)
        self.show_beside(rect)
        self._body.verticalScrollBar().setValue(0)
        announce(self, f"{self.word.text()}: {self.hint.text()}. {self.definition.text()}")

    def list_senses(
        self, everything: bool, title: str = "It can also mean", alternatives: Sequence[Alternative] = ()
    ) -> None:
        self._others_title.setText(title)
        senses = self.explanation.senses
        while item := self.others.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        different = tuple(each for each in senses if each.hint != senses[0].hint)
        listed = senses[1:] if everything else different[: LIKELIEST - 1]
        found = self.explanation
        own = Alternative(found.start, found.end, f"Other meanings of “{found.lemma}”", listed)
        entries: list[QWidget] = []
        # The shortest first, or "hot dog" would lie under twenty senses of "hot".
        for group in sorted((own, *alternatives), key=lambda group: len(group.senses)):
            if alternatives and group.senses:
                entries.append(label(group.title, "strong"))
            entries += (self._sense_row(ranked, group) for ranked in group.senses)
        for entry in entries:
            self.others.addWidget(entry)
            entry.show()
        self._rule.setVisible(bool(entries))
        self._others_title.setVisible(bool(entries))
        self.more_button.setText(f"Show all {len(senses)} meanings")
        self.more_button.setVisible(len(listed) < len(senses) - 1)
        self._body.setFocusPolicy(Qt.FocusPolicy.TabFocus if everything else Qt.FocusPolicy.NoFocus)
        if everything:
            self.fit()

    def _sense_row(self, ranked: RankedSense, group: Alternative) -> QWidget:
        definition = _sentence(ranked.sense.definition)
        if ranked.sense.pos != self.explanation.pos and ranked.sense.pos in PART_OF_SPEECH:
            definition = f"({PART_OF_SPEECH[ranked.sense.pos]}) {definition}"
        layout = row(column(label(ranked.hint), label(definition, "faint"), spacing=0))
        layout.setStretch(0, 1)
        self.sense_listed.emit(ranked, group, layout)
        return boxed(layout)

    def wanted_height(self, width: int) -> int:
        inner = width - 2 * PADDING - 2
        parts = [part for part in (self._head, self._body.content, self._foot) if not part.isHidden()]
        return 32 + sum(
            part.heightForWidth(inner) if part.hasHeightForWidth() else part.sizeHint().height()
            for part in parts
        )

    @property
    def met(self) -> Encounter | None:
        """The word on the card in its sentence, if it has a sense."""
        found, session = self.explanation, self._session
        if not found.senses:
            return None
        text, sense = session.chapter.paragraphs[self.place.paragraph].text, found.senses[0].sense
        return encounter_in(text, found.start, found.end, sense.lemma, sense.key, session.book.title)

    def _entry(self) -> tuple[str, str]:
        sense = self.explanation.senses[0].sense
        return sense.lemma, sense.key if self.only_this_sense.isChecked() else WHOLE_WORD

    def _show_mark(self) -> None:
        status = self._session.profile.marks.get(self._entry())
        self.known_button.setText("✓ I know this" if status == KNOWN else "I know this")
        self.learning_button.setText("✓ I’m learning this" if status == LEARNING else "I’m learning this")

    def mark(self, status: str) -> None:
        """A second press takes the mark away."""
        if not self._foot.isVisible():
            return
        lemma, sense = entry = self._entry()
        self.hide()
        if self._session.profile.marks.get(entry) == status:
            self._session.mark([lemma], None, f"“{lemma}” is no longer marked.", sense, self.met)
        else:
            told = f"You know “{lemma}”." if status == KNOWN else f"You are learning “{lemma}”."
            self._session.mark([lemma], status, told, sense, self.met)


def _sentence(definition: str) -> str:
    return definition[:1].upper() + definition[1:].rstrip(".;: ") + "."
