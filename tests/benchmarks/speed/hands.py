"""Works the real window from inside its process: `python -m tests.benchmarks.speed.hands ROUTINE BOOK...`.

It prints one JSON line for each thing that it does, with the moments of its start and end.
"""

import json
import os
import sys
import time
import traceback
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from tests.e2e.launch import launch

REPEATS = 20
CHAPTERS = 10
FIRST_PAGE_MS, LAST_PAGE_MS, READING_MS = 3000, 1000, 400
PAINTING_MS = 120
"""The page tells when it has drawn, and the screen follows within this time."""
WORDS_IN_VIEW = """((chapter) => chapter.glossesNear(0).flatMap(({paragraph, parts}) =>
    chapter.text.rects(paragraph, ...parts[0]).filter((rect) => chapter.flow.shows(rect))
    .map((rect) => chapter.flow.outside(rect))))(page.chapter)"""


def tell(name, **details):
    print(json.dumps({"name": name, **details}), flush=True)


class Hands:
    def __init__(self, window):
        from tests.ui.driver import Driver, pause, until

        self.page, self.pause = Driver(window), pause
        self.window, self.session = window, window.session
        self._key = "Space"
        until(lambda: window.feed.has_supplied_view)
        pause(FIRST_PAGE_MS)

    def wait(self, action, signal, is_done=lambda: True):
        """Gives the moments of the action, and of the first signal after which it is done."""
        from PySide6.QtCore import QEventLoop, QTimer

        loop, ends = QEventLoop(), []

        def check(*_):
            if is_done():
                ends.append(time.monotonic())
                loop.quit()

        signal.connect(check)
        QTimer.singleShot(60_000, loop, loop.quit)
        start = time.monotonic()
        action()
        if not ends:
            loop.exec()
        signal.disconnect(check)
        assert ends, "it never happened"
        return start, ends[0]

    def until_glossed(self, action, has_happened=lambda: True):
        window = self.window
        return self.wait(
            action, window.view.glosses_drawn, lambda: has_happened() and window.feed.has_supplied_view
        )

    def record(self, name, moments):
        self.pause(PAINTING_MS)
        tell(name, start=moments[0], done=moments[1], end=time.monotonic())

    def open(self, book):
        self.until_glossed(partial(self.session.open_file, book), lambda: self.session.book.path == book)
        self.pause(PAINTING_MS)

    def turn(self):
        """Forwards, and back again from the book's end."""
        before, last_chapter = self.session.view, len(self.session.book.chapter_titles) - 1
        if (before.first.chapter, before.page) == (last_chapter, before.pages - 1):
            self._key = "PgUp"
        elif (before.first.chapter, before.page) == (0, 0):
            self._key = "Space"
        return self.until_glossed(partial(self.page.press, self._key), lambda: self.session.view != before)

    def open_card(self):
        from PySide6.QtCore import QRectF

        while not (boxes := self.page.js(WORDS_IN_VIEW)):
            self.turn()
        point = QRectF(*boxes[len(boxes) // 2]).center().toPoint()
        return self.wait(lambda: self.page.click_at(point), self.window.card.explained)

    def read(self):
        for _ in range(REPEATS):
            chapter = self.session.place.chapter
            moments = self.turn()
            self.record("page turn" if chapter == self.session.place.chapter else "new chapter", moments)
            self.record("opening the card", self.open_card())
            self.record("marking a word", self.until_glossed(partial(self.page.press, "K")))
            self.session.undo_mark()
            self.pause(READING_MS)

    def cross_chapters(self):
        """Reading alone meets too few of them for a percentile."""
        session = self.session
        self._key = "Space"
        for _ in range(min(CHAPTERS, len(session.book.chapter_titles) - 1 - session.place.chapter)):
            self.until_glossed(
                partial(self.page.press, "End"), lambda: session.view.page + 1 == session.view.pages
            )
            self.pause(LAST_PAGE_MS)
            self.record("new chapter", self.turn())

    def change_levels(self):
        for level in islice(cycle(("A2", "B1", "B2", "B1")), REPEATS):
            self.record("changing level", self.until_glossed(partial(self.session.set_level, level)))


def read(hands, _):
    hands.read()
    hands.change_levels()
    hands.cross_chapters()


def read_during_analysis(hands, _):
    """The keywords of a long book keep the analysis busy for minutes."""
    hands.window.keywords.scope.buttons["book"].click()
    read(hands, _)
    assert not hands.session.analysis.idle


def tend_glossary(hands, _):
    from tests.ui.driver import until

    hands.read()
    dialog = hands.window.learning.open("glossary")

    def do(name, action):
        start = time.monotonic()
        action()
        until(lambda: not dialog.is_busy)
        hands.record(name, (start, time.monotonic()))

    def search(text):
        dialog.search.setText(text)
        dialog.tabs.chosen.emit("")

    # Never empty, or the fading of the field's clear button would count as part of the outcome.
    search("a")
    hands.pause(500)
    for text in ("ing", "e", "sea", "a") * 2:
        do("searching the table", partial(search, text))
    search("")
    dialog.table.selectAll()
    do("marking every entry", dialog.marking["learning"].click)
    do("undoing that", dialog.undo_button.click)


def endure(hands, books):
    from tests.benchmarks.speed.programs import Tree

    def weigh():
        hands.pause(FIRST_PAGE_MS)
        while not hands.session.analysis.idle:
            hands.pause(FIRST_PAGE_MS)
        tell("memory", mebibytes=Tree().mebibytes())

    first = hands.session.book.path
    weigh()
    for half in (books[: len(books) // 2], books[len(books) // 2 :]):
        for book in (*map(Path, half), first):
            hands.open(book)
        for _ in range(500):
            hands.turn()
        weigh()


def work(window):
    try:
        globals()[sys.argv[1]](Hands(window), sys.argv[3:])
    except Exception:
        traceback.print_exc()
        os._exit(1)
    window.close()


if __name__ == "__main__":
    launch(sys.argv[2:3], work)
