"""The part of the word card that tells how a word is said."""

from reader.language.pronunciation import phonetic
from reader.language.syllables import in_syllables
from reader.ui.session import Session
from reader.ui.voice import Voice
from reader.ui.widgets import label, tool_button
from reader.ui.word_card import WordCard


class WordSounds:
    def __init__(self, card: WordCard, session: Session, voice: Voice) -> None:
        self._card = card
        self._session = session
        self._voice = voice
        self.line = label(role="sounds")
        self.button = tool_button("speaker", "Say this word", self.speak)
        self.button.setToolTip("Say this word (S)")
        card.tools.addWidget(self.button)
        card.body.insertWidget(0, self.line)
        card.explained.connect(self._show)

    def _show(self) -> None:
        lexicon, word = self._session.glosser.result().lexicon, self._card.word.text()
        syllables = in_syllables(word, lexicon)
        sounds = [lexicon.facts(part).pronunciation for part in word.lower().replace("-", " ").split()]
        pronunciation = f"/{' '.join(map(phonetic, filter(None, sounds)))}/" if all(sounds) else ""
        self.line.setText("    ".join(filter(None, (syllables if syllables != word else "", pronunciation))))
        self.line.setVisible(bool(self.line.text()))

    def speak(self) -> None:
        if self._card.isVisible():
            self._voice.say(self._card.word.text())
