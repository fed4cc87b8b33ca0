"""Small parts that the whole window is made from. Text given to them is always shown as text."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyledItemDelegate,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from reader.ui.icons import icon

STRETCH = None
Part = QWidget | QLayout | None
_ISOLATES = {"ltr": "\u2066", "rtl": "\u2067", "auto": "\u2068"}


def with_direction(text: str, direction: str) -> str:
    """Text that runs "ltr", "rtl" or "auto", whatever stands around it."""
    return f"{_ISOLATES[direction]}{text}\u2069"


def styled[W: QWidget](widget: W, role: str) -> W:
    """theme.qss styles a widget by its role."""
    widget.setProperty("role", role)
    return widget


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    widget = styled(QLabel(), role)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    widget.setText(text)
    return widget


def button(text: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
    widget = styled(QPushButton(text), role)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    return widget


def tool_button(icon_name: str, name: str, on_click: Callable[[], object] | None = None) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(icon_name))
    widget.setIconSize(QSize(22, 22))
    widget.setText(name)
    widget.setAccessibleName(name)
    widget.setToolTip(name)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def action_button(icon_name: str, action: QAction) -> QToolButton:
    """A button for a command, whose tool tip teaches its key. It shows only while the command can be used."""
    widget = tool_button(icon_name, action.text().rstrip("…"), action.trigger)
    widget.setToolTip(
        f"{widget.text()} ({action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)})"
    )
    action.enabledChanged.connect(widget.setVisible)
    if not action.isEnabled():
        widget.hide()
    return widget


def drop_down(name: str, options: Mapping[str, str] | None = None, role: str = "") -> QComboBox:
    """`options` gives the words shown for each value."""
    widget = styled(QComboBox(), role)
    widget.setAccessibleName(name)
    widget.setItemDelegate(QStyledItemDelegate(widget))
    widget.setMaxVisibleItems(16)
    for value, words in (options or {}).items():
        widget.addItem(words, value)
    return widget


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: tuple[int, int]) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part:
            layout.addWidget(part)
    return layout


def row(*parts: Part, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing, margins)


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def slider(name: str, maximum: int, role: str = "") -> QSlider:
    widget = styled(QSlider(Qt.Orientation.Horizontal), role)
    widget.setAccessibleName(name)
    widget.setMaximum(maximum)
    widget.setPageStep(max(1, maximum // 20))
    return widget


class Dialog(QDialog):
    """Takes the window's theme, and deletes itself when closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus. Qt would leave that to the space bar."""
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
            if not event.isAutoRepeat():
                focused.click()
        else:
            super().keyPressEvent(event)


class Choices(QWidget):
    """A row of buttons, of which one is down."""

    chosen = Signal(str)

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._group = QButtonGroup(self)
        self.buttons = {
            value: button(words, lambda value=value: self.chosen.emit(value), "choice")  # type: ignore[misc]
            for value, words in options.items()
        }
        for each in self.buttons.values():
            each.setCheckable(True)
            self._group.addButton(each)
        self.setLayout(row(*self.buttons.values(), spacing=2))
        self.set_value(next(iter(options)))

    @property
    def value(self) -> str:
        return next(value for value, each in self.buttons.items() if each.isChecked())

    def set_value(self, value: str) -> None:
        self.buttons[value].setChecked(True)


class ElidedLabel(QLabel):
    """One line that takes the room it is given, and ends in … when that is too little."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        styled(self, role)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.AlignmentFlag.AlignAbsolute, text)
