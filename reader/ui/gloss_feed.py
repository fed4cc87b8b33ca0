"""Keeps the page supplied with glosses: what is in view, the next page, the chapter, then the next."""

from collections.abc import Container

from PySide6.QtCore import QObject, Signal

from reader.reading.position import LETTERS_A_PAGE, letters_before, paragraphs_from
from reader.ui.background import Urgency
from reader.ui.edition import Delivery, Edition
from reader.ui.page_view import PageView
from reader.ui.session import Session

MOST_LETTERS_A_PAGE = 6000


def _lacking(paragraphs: range, present: Container[int]) -> range:
    """The shortest run that holds all those which are not present."""
    missing = [paragraph for paragraph in paragraphs if paragraph not in present]
    return range(missing[0], missing[-1] + 1) if missing else range(0)


class GlossFeed(QObject):
    language_judged = Signal(bool)
    """Whether the chapter is in English."""

    def __init__(self, session: Session, view: PageView) -> None:
        super().__init__(view)
        self._session = session
        self._view = view
        self._edition: Edition | None = None
        self._delivered: list[Delivery] = []
        self._supplied: set[int] = set()
        self._page_has_drawn = False
        self._letters_a_page = LETTERS_A_PAGE
        """The most that a page has held."""
        session.chapter_opened.connect(self._start_edition)
        session.profile_changed.connect(self._start_edition)
        session.appearance_changed.connect(self._follow_mode)
        session.moved.connect(self._measure_page)
        session.moved.connect(self._supply_view)
        view.chapter_sent.connect(self._deliver_again)
        view.glosses_drawn.connect(self._supply_chapter)

    def _start_edition(self) -> None:
        session = self._session
        if not session.has_book:
            return
        number = self._edition.number + 1 if self._edition else 0
        self._edition = Edition(
            number,
            session.open,
            session.place.chapter,
            session.chapter,
            session.profile,
            *self._changes_to_text(),
        )
        self._delivered, self._page_has_drawn = [], False
        self._supplied = set()
        for name in ("page", "next page", "next opening", "chapter", "ahead"):
            session.analysis.drop(name)
        self._supply_view()

    def _changes_to_text(self) -> tuple[bool, bool]:
        return self._session.appearance.mode == "simpler", self._session.appearance.syllables

    def _follow_mode(self) -> None:
        if self._edition and (self._edition.simpler, self._edition.syllables) != self._changes_to_text():
            self._start_edition()

    def _measure_page(self) -> None:
        chapter, view = self._session.chapter, self._session.view
        assert view
        letters = letters_before(chapter, view.last) - letters_before(chapter, view.first)
        self._letters_a_page = max(self._letters_a_page, min(letters, MOST_LETTERS_A_PAGE))

    @property
    def has_supplied_view(self) -> bool:
        return bool(self._session.view and self._delivered and not _lacking(self._in_view(), self._supplied))

    def _in_view(self) -> range:
        """Until the page has laid the chapter out, a guess at what it will show."""
        session = self._session
        everything = range(len(session.chapter.paragraphs))
        if session.view:
            return everything[session.view.paragraphs.start : session.view.paragraphs.stop]
        start = max(0, min(session.place.paragraph, len(everything) - 1))
        return paragraphs_from(session.chapter, start, self._letters_a_page)

    def _supply_view(self) -> None:
        def receive(delivery: Delivery) -> None:
            self._deliver(delivery)
            self._supply_next_page()

        if edition := self._edition:
            if (wanted := _lacking(self._in_view(), self._supplied)) or not self._delivered:
                self._session.analysis.call("page", lambda: edition.of(wanted), receive, Urgency.PAGE)
            else:
                self._supply_next_page()

    def _supply_next_page(self) -> None:
        if self._page_has_drawn and (edition := self._edition):
            run, letters = self._session.analysis.run, self._letters_a_page
            ahead = paragraphs_from(edition.chapter, self._in_view().stop, 2 * letters)
            run(
                "next page",
                edition.in_steps(_lacking(ahead, self._supplied)),
                self._deliver,
                Urgency.NEXT_PAGE,
            )
            if ahead.stop == len(edition.chapter.paragraphs):
                run("next opening", edition.next_opening(letters), self._view.prepare_next, Urgency.NEXT_PAGE)

    def _supply_chapter(self) -> None:
        """Waits for the first drawing, so as not to compete with it for the processor."""
        if self._edition and self._delivered and not self._page_has_drawn:
            self._page_has_drawn = True
            self._supply_next_page()
            self._session.analysis.run("chapter", self._edition.whole(), self._deliver, Urgency.CHAPTER)
            self._session.analysis.run("ahead", self._edition.prepare_next(), urgency=Urgency.AHEAD)

    def _deliver(self, delivery: Delivery) -> None:
        if "whole" in delivery:
            self._delivered = []
        else:
            # The other lane may have been quicker, and its glosses are no worse.
            for paragraph in self._supplied & delivery["glosses"].keys():
                del delivery["glosses"][paragraph]
        self._delivered.append(delivery)
        self._supplied |= delivery["glosses"].keys()
        self._view.call("setGlosses", delivery)
        if "english" in delivery:
            self.language_judged.emit(delivery["english"])

    def _deliver_again(self) -> None:
        edition = self._edition
        if edition and edition.chapter is self._session.chapter:
            for delivery in self._delivered:
                self._view.call("setGlosses", delivery)
