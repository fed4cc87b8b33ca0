"""The word card's part: writing a hint of one's own, and the entries of one's own dictionaries."""

from PySide6.QtWidgets import QLineEdit

from reader.lexicon.dictionaries import look_up
from reader.lexicon.sense import LONGEST_HINT
from reader.ui.session import Session
from reader.ui.widgets import boxed, button, column, label, row, tool_button
from reader.ui.word_card import WordCard


class CardWording:
    def __init__(self, card: WordCard, session: Session) -> None:
        self._card = card
        self._session = session
        self.button = tool_button("pencil", "Write my own hint", self._edit)
        self.field = QLineEdit(maxLength=LONGEST_HINT)
        self.field.setAccessibleName("My own hint")
        self.field.returnPressed.connect(self._save)
        self._editor = boxed(row(self.field, button("Save", self._save)))
        self.entries = column()
        card.tools.addWidget(self.button)
        card.body.insertWidget(card.body.indexOf(card.hint) + 1, self._editor)
        # Below the senses, which are chosen for this sentence as a dictionary's entries are not.
        card.body.insertLayout(card.body.count() - 1, self.entries)
        card.explained.connect(self._show)

    def _show(self) -> None:
        explanation = self._card.explanation
        self._editor.hide()
        self.button.setVisible(bool(explanation.senses))
        while item := self.entries.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        for title, text in look_up((explanation.lemma, explanation.word)):
            entry = boxed(column(label(title, "faint"), label(text), spacing=2, margins=(0, 4)))
            self.entries.addWidget(entry)
            entry.show()

    def _edit(self) -> None:
        sense = self._card.explanation.senses[0].sense
        self.field.setPlaceholderText(sense.hint)
        self.field.setText(self._session.profile.wording.own_hints.get(sense.key, ""))
        self._editor.show()
        self._card.fit()
        self.field.setFocus()

    def _save(self) -> None:
        sense, text = self._card.explanation.senses[0].sense, self.field.text().strip()
        before = self._session.profile.wording.own_hints.get(sense.key, "")
        self._card.hide()
        self._write(sense.key, text)
        told = f"Your hint for “{sense.lemma}” is saved." if text else f"“{sense.lemma}” has its usual hint."
        self._session.say(told, lambda: self._write(sense.key, before))

    def _write(self, sense_key: str, hint: str) -> None:
        self._session.reader.wordings.write_hint(sense_key, hint)
        self._session.refresh_profile()
