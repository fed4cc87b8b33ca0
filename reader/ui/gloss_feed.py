"""Keeps the page supplied with glosses: what is in view first, then the chapter, then the next."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from reader.books.book import Chapter
from reader.glossing.profile import Profile
from reader.language.syllables import breaks_in
from reader.ui.background import Urgency
from reader.ui.page_view import PageView, may_be_english
from reader.ui.session import OpenBook, Session

LETTERS_A_PAGE = 1500
LETTERS_A_STEP = 1000
Delivery = dict[str, Any]


def _run_from(chapter: Chapter, start: int, letters: int) -> range:
    """The paragraphs from `start` on that hold about so many letters."""
    stop = start
    while stop < len(chapter.paragraphs) and letters > 0:
        letters -= len(chapter.paragraphs[stop].text)
        stop += 1
    return range(start, stop)


@dataclass(frozen=True)
class _Edition:
    """One chapter's glosses for one profile. Its methods run in the background."""

    number: int
    open: OpenBook
    index: int
    chapter: Chapter
    profile: Profile
    simpler: bool
    syllables: bool

    def of(self, paragraphs: range) -> Delivery:
        analysed = self.open.analysed
        glosses = analysed.glosses(self.index, self.profile, paragraphs)
        swaps = analysed.replacements(self.index, self.profile, paragraphs) if self.simpler else {}
        return {
            "edition": self.number,
            "glosses": {
                paragraph: [
                    {
                        name: getattr(gloss, name)
                        for name in ("start", "end", "parts", "hint", "difficulty", "learning", "doubtful")
                    }
                    for gloss in glosses.get(paragraph, ())
                ]
                for paragraph in paragraphs
            },
            "replacements": {
                paragraph: [{"start": swap.start, "end": swap.end, "text": swap.text} for swap in found]
                for paragraph, found in swaps.items()
            },
            "breaks": {paragraph: self._breaks(paragraph) for paragraph in paragraphs if self.syllables},
        }

    def _breaks(self, number: int) -> list[int]:
        analysed, paragraph = self.open.analysed, self.chapter.paragraphs[number]
        if not analysed.is_english(self.index):
            return []
        breaks = breaks_in(paragraph.text, analysed.glosser.lexicon)
        return [at for at in breaks if not any(start <= at < end for start, end in paragraph.not_english)]

    def whole(self) -> Iterator[Delivery | None]:
        yield from self.open.analysed.analyse(self.index)
        whole, start = self.of(range(0)), 0
        while paragraphs := _run_from(self.chapter, start, LETTERS_A_STEP):
            part, start = self.of(paragraphs), paragraphs.stop
            for name in ("glosses", "replacements", "breaks"):
                whole[name] |= part[name]
            yield None
        seems_english = may_be_english(self.open.book) or any(whole["glosses"].values())
        yield whole | {"whole": True, "english": seems_english and self.open.analysed.is_english(self.index)}

    def prepare_next(self) -> Iterator[None]:
        if self.index + 1 < len(self.open.book.chapter_titles):
            analysed = self.open.analysed
            yield from analysed.analyse(self.index + 1)
            opening = _run_from(analysed.book.chapter(self.index + 1), 0, LETTERS_A_PAGE)
            analysed.glosses(self.index + 1, self.profile, opening)


class GlossFeed(QObject):
    language_judged = Signal(bool)
    """Whether the chapter is in English."""

    def __init__(self, session: Session, view: PageView) -> None:
        super().__init__(view)
        self._session = session
        self._view = view
        self._edition: _Edition | None = None
        self._delivered: list[Delivery] = []
        self._page_has_drawn = False
        session.chapter_opened.connect(self._start_edition)
        session.profile_changed.connect(self._start_edition)
        session.appearance_changed.connect(self._follow_mode)
        session.moved.connect(self._supply_view)
        view.chapter_sent.connect(self._deliver_again)
        view.glosses_drawn.connect(self._supply_chapter)

    def _start_edition(self) -> None:
        session = self._session
        if not session.has_book:
            return
        number = self._edition.number + 1 if self._edition else 0
        self._edition = _Edition(
            number,
            session.open,
            session.place.chapter,
            session.chapter,
            session.profile,
            *self._changes_to_text(),
        )
        self._delivered, self._page_has_drawn = [], False
        for name in ("page", "chapter", "ahead"):
            session.analysis.drop(name)
        self._supply_view()

    def _changes_to_text(self) -> tuple[bool, bool]:
        return self._session.appearance.mode == "simpler", self._session.appearance.syllables

    def _follow_mode(self) -> None:
        if self._edition and (self._edition.simpler, self._edition.syllables) != self._changes_to_text():
            self._start_edition()

    def _supply_view(self) -> None:
        session, edition = self._session, self._edition
        if edition is None:
            return
        count = len(edition.chapter.paragraphs)
        # Until the page has laid the chapter out, guess what it will show.
        guess = _run_from(edition.chapter, max(0, min(session.place.paragraph, count - 1)), LETTERS_A_PAGE)
        missing = [
            paragraph
            for paragraph in (session.view.paragraphs if session.view else guess)
            if paragraph < count and not any(paragraph in each["glosses"] for each in self._delivered)
        ]
        if missing or not self._delivered:
            wanted = range(missing[0], missing[-1] + 1) if missing else range(0)
            session.analysis.call("page", lambda: edition.of(wanted), self._deliver, Urgency.PAGE)

    def _supply_chapter(self) -> None:
        """Waits for the first drawing, so as not to compete with it for the processor."""
        if self._edition and self._delivered and not self._page_has_drawn:
            self._page_has_drawn = True
            self._session.analysis.run("chapter", self._edition.whole(), self._deliver, Urgency.CHAPTER)
            self._session.analysis.run("ahead", self._edition.prepare_next(), urgency=Urgency.AHEAD)

    def _deliver(self, delivery: Delivery) -> None:
        self._delivered = [delivery] if "whole" in delivery else [*self._delivered, delivery]
        self._view.call("setGlosses", delivery)
        if "english" in delivery:
            self.language_judged.emit(delivery["english"])

    def _deliver_again(self) -> None:
        edition = self._edition
        if edition and edition.chapter is self._session.chapter:
            for delivery in self._delivered:
                self._view.call("setGlosses", delivery)
