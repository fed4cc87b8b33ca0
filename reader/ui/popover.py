"""Cards that float over the page."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QHideEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QWidget

from reader.ui.shadow import Shadow
from reader.ui.widgets import button, label, row, styled, tool_button

MARGIN = 8
HINT_ROOM = 20
NOTICE_SECONDS = 7


class Popover(QFrame):
    """A child of the stage, which the page fills. It sits by a rectangle of the page, and never on it."""

    closed = Signal()

    def __init__(self, stage: QWidget, name: str, width: int | None = None) -> None:
        super().__init__(stage)
        styled(self, "popover")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._stage = stage
        self._width = width
        self._beside = QRect()
        self.setGraphicsEffect(Shadow(self))
        self._tab = QShortcut(QKeySequence("Tab"), self, self._focus_next)
        self._tab.setEnabled(False)
        self.hide()

    def _focus_next(self) -> None:
        """The page keeps the focus until Tab is pressed, which then goes round the card."""
        stops = [
            child
            for child in self.findChildren(QWidget)
            if child.isVisible() and child.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        stops.sort(key=lambda child: (child.mapTo(self, QPoint()).y(), child.mapTo(self, QPoint()).x()))
        index = next((index for index, child in enumerate(stops) if child.hasFocus()), -1)
        stops[(index + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)

    def show_beside(self, rect: QRect) -> None:
        for other in self._stage.findChildren(Popover):
            if other is not self and not isinstance(other, Notice):
                other.hide()
        self._beside = rect
        self._tab.setEnabled(True)
        self.show()
        self.raise_()
        self.fit()

    def wanted_height(self, width: int) -> int:
        return max(self.heightForWidth(width), 0) or self.sizeHint().height()

    def fit(self) -> None:
        """Call after changing what it holds."""
        room, word = self._stage.rect().adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN), self._beside
        width = min(self._width or self.sizeHint().width(), room.width())
        height = self.wanted_height(width)
        below, above = room.bottom() - word.bottom() - 4, word.top() - HINT_ROOM - room.top()
        sideways = max(room.right() - word.right(), word.left() - room.left())
        left = word.center().x() - width // 2
        if height <= below:
            top = word.bottom() + 4
        elif height <= above:
            top = word.top() - HINT_ROOM - height
        elif max(below, above) < 0.8 * height and sideways >= width + MARGIN:
            height = min(height, room.height())
            left = (
                word.right() + MARGIN
                if room.right() - word.right() >= width + MARGIN
                else word.left() - MARGIN - width
            )
            top = min(max(word.center().y() - height // 2, room.top()), room.bottom() - height)
        else:
            height = max(below, above)
            top = word.bottom() + 4 if below >= above else room.top()
        self.setGeometry(min(max(left, room.left()), room.right() - width), top, width, height)

    def setVisible(self, visible: bool) -> None:
        if not visible and self.isAncestorOf(QApplication.focusWidget() or self._stage):
            self._stage.setFocus()
        super().setVisible(visible)

    def hideEvent(self, event: QHideEvent) -> None:
        self.closed.emit()


class Scroller(QScrollArea):
    """Holds what may be too long for its card."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class Notice(Popover):
    """One sentence at the foot of the page."""

    def __init__(self, stage: QWidget) -> None:
        super().__init__(stage, "Notice")
        self.sentence = label()
        self.undo_button = button("Undo", self._undo_now, "link")
        self._undo: Callable[[], object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        close = tool_button("close", "Close", self.hide)
        layout = row(self.sentence, self.undo_button, close, spacing=10)
        layout.setContentsMargins(16, 5, 6, 5)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        stage.installEventFilter(self)

    def say(self, sentence: str, undo: Callable[[], object] | None = None) -> None:
        self.sentence.setText(sentence)
        self._undo = undo
        self.undo_button.setVisible(undo is not None)
        self.show()
        self.raise_()
        self.fit()
        announce(self, sentence)
        # Slow readers need time: a second for every four letters, on top.
        self._timer.start(1000 * (NOTICE_SECONDS + len(sentence) // 4))

    def _undo_now(self) -> None:
        self.hide()
        if self._undo:
            self._undo()

    def fit(self) -> None:
        extras = 80 + (self.undo_button.sizeHint().width() + 10 if self._undo else 0)
        text = self.sentence.fontMetrics().horizontalAdvance(self.sentence.text())
        width = min(text + extras, self._stage.width() - 2 * MARGIN, 640)
        height = self.wanted_height(width)
        self.setGeometry(
            (self._stage.width() - width) // 2, self._stage.height() - height - MARGIN, width, height
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.fit()
        return False


def announce(widget: QWidget, words: str) -> None:
    """Has a screen reader say something, without moving the focus."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))
