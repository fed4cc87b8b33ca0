"""Works the real window as a reader would: by pointer and keys, and by looking at the page."""

import json
import time

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from reader.reading.reader import Reader
from reader.ui.session import Session
from reader.ui.window import Window

PATIENCE_SECONDS = 30
BOXES = """[...page.chapter.overlay.layer.querySelectorAll("SELECTOR")].map(
    (each) => [each.textContent, ...page.chapter.flow.outside(each.getBoundingClientRect())])"""


def pause(milliseconds=10):
    """Unlike QTest.qWait, lets other Python threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        pause()
    return result


def open_window(glosser, path=None, size=(1000, 700)):
    session = Session(Reader(), glosser)
    session.start(path)
    window = Window(session)
    window.resize(*size)
    window.show()
    return Driver(window)


class Driver:
    def __init__(self, window):
        self.window, self.session = window, window.session
        window.activateWindow()
        until(lambda: self.session.view or self.window.library.isVisible())

    def close(self):
        self.window.close()
        self.window.deleteLater()
        pause()

    def js(self, expression):
        results = []
        self.window.view.page().runJavaScript(f"JSON.stringify([{expression}])", 0, results.append)
        until(lambda: results)
        return json.loads(results[0])[0] if results[0] else None

    def settle(self):
        """Waits until the background threads and the page have nothing left to do."""
        threads = (self.session.files, self.session.analysis, self.session.chores)
        for _ in range(3):
            until(lambda: self.session.view and all(thread.idle for thread in threads))
            pause()
            self.js("0")
        return self

    def boxes(self, selector):
        """The text, x, y, width and height of each such thing drawn over the page."""
        return self.js(BOXES.replace("SELECTOR", selector))

    def hints(self):
        return [text for text, *_ in self.boxes(".hint")]

    def find(self, word):
        """The paragraph and offset of the word's first use in the chapter."""
        texts = [paragraph.text for paragraph in self.session.chapter.paragraphs]
        return next((index, text.index(word)) for index, text in enumerate(texts) if word in text)

    def box_of(self, word):
        paragraph, start = self.find(word)
        rects = f"page.chapter.text.rects({paragraph}, {start}, {start + len(word)})"
        return self.js(f"page.chapter.flow.outside({rects}.at(-1))")

    def hint_over(self, word):
        """The hint tied to the word, or None."""
        x, y, width, height = self.box_of(word)
        # In one call, so that no redraw comes between the two.
        hints, brackets = (BOXES.replace("SELECTOR", name) for name in (".hint", ".bracket"))
        for (text, *_), (_, left, top, wide, _) in zip(*self.js(f"[{hints}, {brackets}]"), strict=True):
            if left < x + width / 2 < left + wide and abs(top - y) < height / 2:
                return text
        return None

    def point_of(self, word):
        x, y, width, height = self.box_of(word)
        return QPoint(round(x + width / 2), round(y + height / 2))

    @property
    def surface(self):
        return self.window.view.focusProxy()

    def click_at(self, point):
        QTest.mouseClick(self.surface, Qt.MouseButton.LeftButton, pos=point)

    def click_link(self, selector="a"):
        link = f"page.chapter.doc.querySelector('{selector}').getBoundingClientRect()"
        x, y, width, height = self.js(f"page.chapter.flow.outside({link})")
        self.click_at(QPoint(round(x + width / 2), round(y + height / 2)))

    def open_card(self, word):
        self.click_at(self.point_of(word))
        card = self.window.card
        until(lambda: card.isVisible() and card.place[1:] == self.find(word))
        return card

    def point_at(self, word):
        QTest.mouseMove(self.window.windowHandle(), self.surface.mapTo(self.window, self.point_of(word)))

    def drag(self, first, last):
        (x, y, _, height), (left, top, width, _) = self.box_of(first), self.box_of(last)
        start, end = (
            QPoint(round(x + 1), round(y + height / 2)),
            QPoint(round(left + width - 1), round(top + height / 2)),
        )
        QTest.mousePress(self.surface, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(self.surface, (start + end) / 2)
        QTest.mouseMove(self.surface, end)
        QTest.mouseRelease(self.surface, Qt.MouseButton.LeftButton, pos=end)
        until(self.window.selection_bar.isVisible)

    def wheel(self, notches):
        at = QPointF(self.surface.rect().center())
        none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            at, self.surface.mapToGlobal(at), QPoint(), QPoint(0, -120 * notches), *none, False
        )
        QApplication.sendEvent(self.surface, event)

    def press(self, keys):
        QTest.keySequence(self.window.windowHandle(), QKeySequence(keys))

    def moving(self, act, *arguments):
        """Does something, and waits for the page to come to rest elsewhere."""
        before = self.session.view
        act(*arguments)
        return until(lambda: self.session.view != before and self.session.view)

    def choose(self, entries, row):
        entries.scrollToItem(entries.item(row))
        centre = entries.visualItemRect(entries.item(row)).center()
        QTest.mouseClick(entries.viewport(), Qt.MouseButton.LeftButton, pos=centre)

    def is_told(self, sentence):
        notice = self.window.notice
        return until(lambda: notice.isVisible() and notice.sentence.text().startswith(sentence))
