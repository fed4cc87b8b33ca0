"""The view of the book, and the window's side of the bridge to resources/page/main.js."""

import json
import logging
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QObject, QRect, QRectF, Qt, QTimer, QUrl, Signal, Slot
from PySide6.QtGui import QColor
from PySide6.QtWebChannel import QWebChannel
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineProfile
from PySide6.QtWebEngineWidgets import QWebEngineView

from reader.books.book import Book, Chapter, Place
from reader.ui.appearance import Theme
from reader.ui.open_book import View
from reader.ui.scheme import OWN_FOLDER, SCHEME, LocalOnly, SchemeHandler, chapter_url, page_url
from reader.ui.session import Session

Span = tuple[Place, Place]
MOST_CRASHES_ON_A_PAGE = 3
log = logging.getLogger(__name__)


def may_be_english(book: Book) -> bool:
    """By what the book declares; "und" is undetermined."""
    return book.language.lower()[:2] in ("", "en", "un")


def _describe(book: Book, index: int, chapter: Chapter) -> dict[str, Any]:
    return {
        "url": chapter_url(book, index, chapter.href).toString(QUrl.ComponentFormattingOption.FullyEncoded),
        "title": chapter.title,
        "fixed": chapter.fixed_layout,
        "viewport": chapter.viewport if chapter.fixed_layout else None,
        "centered": chapter.centered,
        "rightToLeft": book.right_to_left,
        "prefersScrolling": book.flow.startswith("scrolled"),
        "expectsGlosses": may_be_english(book),
    }


class _Bridge(QObject):
    received = Signal(str, str)

    @Slot(str, str)
    def send(self, name: str, details: str) -> None:
        self.received.emit(name, details)


class _Page(QWebEnginePage):
    def acceptNavigationRequest(
        self, url: QUrl | str, kind: QWebEnginePage.NavigationType, is_main: bool
    ) -> bool:
        if is_main:
            return QUrl(url).scheme() == SCHEME and QUrl(url).path() == f"{OWN_FOLDER}page.html"
        return kind != QWebEnginePage.NavigationType.NavigationTypeLinkClicked

    def javaScriptConsoleMessage(self, level: Any, message: str, line: int, source: str) -> None:
        # The rest is Chromium's grumbling about the book.
        if message.startswith("Uncaught"):
            log.error("%s:%s: %s", source, line, message)


class PageView(QWebEngineView):
    chapter_sent = Signal()
    """The page starts a chapter afresh, and has none of its glosses."""
    glosses_drawn = Signal(int)
    word_chosen = Signal(object, QRect)
    link_chosen = Signal(QUrl, bool, QRect)
    """The flag is set for a link to a note."""
    paragraph_pointed = Signal(object)
    selection_dragged = Signal()
    blank_clicked = Signal()
    zoomed = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._look: dict[str, Any] = {}
        self._ready = False
        self._visit = 0
        self._crashes = 0
        self._repair_told = ""
        self._marks: dict[str, list[Span]] = {}
        self._calls: list[str] = []
        self._sending = QTimer(self, singleShot=True)
        self._sending.timeout.connect(self._send_calls)
        self.selection: Span | None = None
        self.selection_rect = QRect()

        # With no name, a profile keeps nothing on disk.
        profile = QWebEngineProfile(self)
        profile.installUrlSchemeHandler(SCHEME.encode(), SchemeHandler(session, profile))
        profile.setUrlRequestInterceptor(LocalOnly(profile))
        page = _Page(profile, self)
        profile.setParent(None)
        profile.setParent(self)  # Children are destroyed in order, and a profile must outlive its page.
        bridge = _Bridge(page)
        bridge.received.connect(self._receive)
        channel = QWebChannel(page)
        channel.registerObject("bridge", bridge)
        page.setWebChannel(channel)
        page.renderProcessTerminated.connect(self._recover, Qt.ConnectionType.QueuedConnection)
        self.setPage(page)
        self.setAccessibleName("Page")
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

        session.book_opened.connect(self._marks.clear)
        session.book_opened.connect(self._load_page)
        session.chapter_opened.connect(self._send_chapter)
        session.jumped.connect(lambda: self.call("go", self._target() | {"ifHidden": True}))

    def call(self, method: str, *arguments: object) -> None:
        """Calls a method of `page` in main.js."""
        self._call_soon(method, *arguments)
        self._send_calls()

    def _call_soon(self, method: str, *arguments: object) -> None:
        """Goes with the next call, so that the page draws both at once, or else when the window is free."""
        self._calls.append(f"page.{method}(...{json.dumps(arguments)})")
        self._sending.start()

    def _send_calls(self) -> None:
        self._sending.stop()
        calls, self._calls = self._calls, []
        if self._ready:
            self.page().runJavaScript(", ".join([*calls, "null"]))

    def set_theme(self, theme: Theme) -> None:
        look = self._session.appearance.for_page(theme)
        if look != self._look:
            self._look = look
            self.page().setBackgroundColor(QColor(theme.paper))
            self.call("setLook", look)

    def turn(self, step: int) -> None:
        self.call("turn", step)

    def mark(self, name: str, spans: Iterable[Span]) -> None:
        """Tints spans, whenever their chapter is shown, in place of the last ones of that name.

        The names are "highlight", "found", "current", "word" and "spoken".
        """
        self._marks[name] = spans = list(spans)
        chapter = self._session.place.chapter
        here = [(start[1:], end[1:]) for start, end in spans if start.chapter == chapter]
        (self.call if here else self._call_soon)("mark", name, here)

    def show_matches(self, matches: Iterable[tuple[Place, int]], current: int | None = None) -> None:
        """Tints places, each with a length, and one of them more strongly."""
        spans = [(place, place._replace(offset=place.offset + length)) for place, length in matches]
        self.mark("found", spans)
        self.mark("current", [] if current is None else spans[current : current + 1])

    def prepare_next(self, glosses: object) -> None:
        """Has the page lay out the next chapter out of sight, with the glosses of its opening."""
        book, index = self._session.book, self._session.place.chapter + 1
        if not self._crashes:  # That chapter may be the cause, and this one should still be read.
            self.call("prepare", _describe(book, index, book.chapter(index)), glosses)

    def _load_page(self) -> None:
        self._ready = False
        self._visit += 1
        self.load(page_url(self._session.book))

    def _recover(self, status: QWebEnginePage.RenderProcessTerminationStatus) -> None:
        self._ready = False
        self._crashes += 1
        if self._crashes <= MOST_CRASHES_ON_A_PAGE:
            self._load_page()
        else:
            self._session.say(f"This part of {self._session.book.path.name} can't be shown.")

    def _target(self) -> dict[str, Any]:
        _, paragraph, offset = self._session.place
        if paragraph > len(self._session.chapter.paragraphs):
            return {"fraction": 1}
        # Pictures may come before a chapter's first words.
        return {"place": (paragraph, offset)} if paragraph or offset else {"fraction": 0}

    def _send_chapter(self) -> None:
        if self._crashes > MOST_CRASHES_ON_A_PAGE:
            self._crashes = 0
            self._load_page()
        if not self._ready:
            return
        book, chapter = self._session.book, self._session.chapter
        self._visit += 1
        self.selection = None
        options = _describe(book, self._session.place.chapter, chapter)
        self.call("open", options | {"visit": self._visit, "target": self._target()})
        for name, spans in self._marks.items():
            if spans:
                self.mark(name, spans)
        self.chapter_sent.emit()
        if chapter.repaired and self._repair_told != book.fingerprint:
            self._repair_told = book.fingerprint
            self._session.say("This chapter’s file has errors, so parts of it may look wrong.")

    def _receive(self, name: str, text: str) -> None:
        details = json.loads(text)
        if name == "ready":
            self._ready = True
            # A new page replaces the widget that had the focus, and Qt hands it on only in an active window.
            if not self.window().focusWidget():
                self.setFocus()
            self.call("setLook", self._look)
            self._send_chapter()
        elif details["visit"] == self._visit:
            self._dispatch(name, details)

    def _dispatch(self, name: str, details: dict[str, Any]) -> None:
        session = self._session
        rect = QRectF(*details["rect"]).toRect() if details.get("rect") else QRect()

        def place(pair: list[int]) -> Place:
            return Place(session.place.chapter, *pair)

        match name:
            case "moved":
                if details["byReader"]:
                    self._crashes = 0
                view = View(
                    place(details["first"]), place(details["last"]), details["page"], details["pages"]
                )
                session.settle(place(details["place"]), view, details["byReader"])
            case "edge":
                session.step_chapter(details["step"], to_end=details["step"] < 0)
            case "drawn":
                self.glosses_drawn.emit(details["count"])
            case "word":
                self.word_chosen.emit(place(details["place"]), rect)
            case "link":
                self.link_chosen.emit(QUrl(details["url"]), details["note"], rect)
            case "hovered":
                self.paragraph_pointed.emit(place([details["paragraph"]]))
            case "selected":
                span = details["span"]
                self.selection, self.selection_rect = span and (place(span[0]), place(span[1])), rect
                if self.selection:
                    self.paragraph_pointed.emit(self.selection[0]._replace(offset=0))
            case "dragged":
                self.selection_dragged.emit()
            case "blank":
                self.blank_clicked.emit()
            case "zoom":
                self.zoomed.emit(details["step"])
