"""The system's speech engine, loaded when it is first wanted."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject, Signal

from reader.ui.page_view import may_be_english
from reader.ui.session import Session

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech

ENGINE = ""
"""Qt's name for it; empty for the system's own."""
PACKAGES = "speech-dispatcher-espeak-ng libspeechd2 libpulse0 libva2 libva-drm2"
NO_SPEECH = "Reading aloud needs a voice; " + (
    f"on Debian or Ubuntu, run: sudo apt install {PACKAGES}"
    if sys.platform == "linux"
    else "add one in your computer’s speech settings."
)


class Voice(QObject):
    finished = Signal()
    """The words were spoken to their end."""
    cut_short = Signal()
    """Speech failed, or gave way to other words."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.engine: QTextToSpeech | None = None
        self._asked = self._begun = False
        session.closing.connect(self.stop)

    def _load(self) -> QTextToSpeech | None:
        try:
            from PySide6.QtTextToSpeech import QTextToSpeech
        except ImportError:
            return None
        engine = QTextToSpeech(ENGINE, self)
        if engine.state() == QTextToSpeech.State.Error:
            engine.deleteLater()
            return None
        engine.stateChanged.connect(self._follow)
        return engine

    def say(self, words: str) -> None:
        if self._asked:
            self.stop()
            self.cut_short.emit()
        self.engine = self.engine or self._load()
        if not self.engine:
            self._fail()
            return
        book = self._session.book if self._session.has_book else None
        locale = QLocale("en" if book is None or may_be_english(book) else book.language)
        if self.engine.locale().language() != locale.language():
            alike = [each for each in self.engine.availableLocales() if each.language() == locale.language()]
            if alike:
                self.engine.setLocale(locale if locale in alike else alike[0])
        self.engine.setRate(self._session.appearance.speech_rate / 10)
        self._asked = True
        # Some engines take angle brackets for markup.
        self.engine.say(words.replace("<", " ").replace(">", " ").replace("\xad", ""))

    def stop(self) -> None:
        was_asked, self._asked, self._begun = self._asked, False, False
        if self.engine and was_asked:
            self.engine.stop(self.engine.BoundaryHint.Immediate)

    def _follow(self, state: QTextToSpeech.State) -> None:
        if not self._asked:
            return
        if state == state.Speaking:
            self._begun = True
        elif state == state.Error:
            self._fail()
        # The end of speech that was stopped may be told only after the next was asked for.
        elif state == state.Ready and self._begun:
            self._asked = self._begun = False
            self.finished.emit()

    def _fail(self) -> None:
        if self.engine:
            self.engine.deleteLater()
        self.engine, self._asked, self._begun = None, False, False
        self.cut_short.emit()
        self._session.say(NO_SPEECH)
