"""Learns from reading: which words are looked up, and where those being learned are met."""

from contextlib import suppress

from PySide6.QtCore import QObject

from reader.errors import GlosslineError
from reader.glossing.profile import LEARNING
from reader.reading.meeting import learning_words_between
from reader.store.encounters import Encounter
from reader.ui.background import Urgency
from reader.ui.learning.parts import SentenceLabel
from reader.ui.page_view import PageView
from reader.ui.session import Session
from reader.ui.widgets import boxed, column, label
from reader.ui.word_card import WordCard

SENTENCES_ON_THE_CARD = 2
LENGTH_ON_THE_CARD = 110


class Watcher(QObject):
    def __init__(self, session: Session, view: PageView, card: WordCard) -> None:
        super().__init__(view)
        self._session = session
        self._card = card
        self._has_news = False
        self._seen: object = None
        self.sentences = SentenceLabel()
        self._section = boxed(column(label("You met it before", "faint"), self.sentences, spacing=0))
        card.sections.addWidget(self._section)
        card.explained.connect(self._note_look_up)
        view.glosses_drawn.connect(self._note_page)
        session.moved.connect(self._note_page)
        session.chapter_opened.connect(self._apply_news)

    def _note_look_up(self) -> None:
        session, met = self._session, self._card.met
        earlier = session.reader.encounters.of(met.lemma, met.sense) if met else []
        others = [each for each in earlier if met and each.sentence != met.clipped().sentence]
        self.sentences.show_sentences(
            [each.clipped(LENGTH_ON_THE_CARD) for each in others[-SENTENCES_ON_THE_CARD:]]
        )
        self._section.setVisible(bool(others))
        if met:
            self._has_news = True
            session.files.call("look-up", lambda: self._record(met), urgency=Urgency.AHEAD)

    def _record(self, met: Encounter) -> None:
        # The reader asked for a meaning, not for a message about a full disk.
        with suppress(GlosslineError):
            self._session.reader.note_look_up(met)

    def _apply_news(self) -> None:
        """Look-ups take effect with the next mark or chapter, so that a click never changes the page."""
        if self._has_news:
            self._has_news = False
            self._session.refresh_profile()

    def _note_page(self) -> None:
        session = self._session
        view, book, profile = session.view, session.open, session.profile
        if not view or self._seen == (book, view, session.profile_edition):
            return
        self._seen = (book, view, session.profile_edition)

        def note() -> None:
            if LEARNING in profile.marks.values():
                met = learning_words_between(book.analysed, view.first, view.last, profile)
                with suppress(GlosslineError):
                    session.reader.encounters.add(met)

        session.analysis.call("encounters", note, urgency=Urgency.CHAPTER)
