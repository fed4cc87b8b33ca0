"""Reads the book aloud a sentence at a time, tinting it and turning the pages."""

from PySide6.QtCore import QObject, Qt, Signal

from reader.books.book import Place
from reader.reading.position import sentence_from, text_between
from reader.ui.page_view import PageView
from reader.ui.session import Session
from reader.ui.voice import Voice


class ReadAloud(QObject):
    switched = Signal(bool)

    def __init__(self, session: Session, view: PageView, voice: Voice) -> None:
        super().__init__(view)
        self._session = session
        self._view = view
        self._voice = voice
        self.is_on = False
        self._place: Place | None = None
        """Where the words being spoken begin; None to begin with the page."""
        self._end = Place(0)
        self._awaits_page = False
        voice.finished.connect(self._go_on, Qt.ConnectionType.QueuedConnection)
        voice.cut_short.connect(self.stop)
        session.book_opened.connect(self._forget)
        session.chapter_opened.connect(self._follow_reader)
        session.jumped.connect(self._follow_reader)
        session.moved.connect(self._page_rested)

    def toggle(self) -> None:
        """Begins at the selection, or else where it was stopped, or else at the top of the page."""
        if self.is_on:
            self.stop()
        elif view := self._session.view:
            starts = (self._view.selection and self._view.selection[0], self._place)
            self._place = next(
                (start for start in starts if start and self._session.shows(start)), view.first
            )
            self._view.call("deselect")
            self.is_on = True
            self.switched.emit(True)
            self._speak()

    def stop(self) -> None:
        if self.is_on:
            self.is_on = self._awaits_page = False
            self._voice.stop()
            self._view.mark("spoken", [])
            self.switched.emit(False)

    def _forget(self) -> None:
        self.stop()
        self._place = None

    def _go_on(self) -> None:
        if self.is_on and not self._awaits_page:
            self._place = self._end
            self._speak()

    def _speak(self, may_turn: bool = True) -> None:
        session, view = self._session, self._session.view
        assert view
        sentence = sentence_from(session.chapter, self._place or view.first)
        if sentence is None:
            self._place, self._awaits_page = None, True
            if session.place.chapter + 1 == len(session.book.chapter_titles):
                self.stop()
            session.step_chapter(1)
            return
        start, end = self._place, self._end = sentence
        if may_turn and not session.shows(start):
            self._awaits_page = True
            session.go_to(lambda _: start, leave_trail=False)
            return
        # Not every engine tells which word it has reached, so a sentence breaks where its page ends.
        if start < view.last < end:
            text = session.chapter.paragraphs[start.paragraph].text
            space = text.find(" ", view.last.offset - 1, end.offset)
            self._end = end._replace(offset=space) if space > start.offset else end
        self._view.mark("spoken", [(start, self._end)])
        self._voice.say(text_between(session.chapter, start, self._end))

    def _follow_reader(self) -> None:
        if self._place and self._place.chapter != self._session.place.chapter:
            self._place = None
        if self.is_on and not self._awaits_page:
            self._voice.stop()
            self._place, self._awaits_page = None, True

    def _page_rested(self, by_reader: bool) -> None:
        if by_reader and not (self._place and self._session.shows(self._place)):
            self._place = None
            self._follow_reader()
        if self._awaits_page:
            self._awaits_page = False
            self._speak(may_turn=False)
