"""The list that every page of the sidebar uses."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from reader.ui.widgets import styled

PADDING = 7
INDENT = 14
WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


@dataclass
class Entry:
    title: str
    value: Any
    detail: str = ""
    """A smaller second line."""
    badge: str = ""
    """At the right, such as a count."""
    depth: int = 0


class ChoiceList(QListWidget):
    """What the sidebar's lists and the library's grid have in common."""

    chosen = Signal(object)
    """With what the item stands for, on a click or Enter."""

    def __init__(self, name: str) -> None:
        super().__init__()
        styled(self, "entries")
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    @property
    def current(self) -> object:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current:
            self.chosen.emit(self.current)
        else:
            super().keyPressEvent(event)


class EntryList(ChoiceList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.entries: list[Entry] = []
        self.setItemDelegate(_Painter(self))
        self.setWordWrap(True)
        # After a click, the arrow keys should still turn pages.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: self.chosen.emit(self.entries[index.row()]))

    def set_entries(self, entries: Iterable[Entry]) -> None:
        self.clear()
        self.entries = []
        self.add_entries(entries)

    def add_entries(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.entries.append(entry)
            # Never painted: this is what a screen reader says.
            self.addItem(QListWidgetItem(", ".join(filter(None, (entry.title, entry.detail, entry.badge)))))

    @property
    def current(self) -> Entry | None:
        return self.entries[self.currentRow()] if self.currentRow() >= 0 else None


def paint_backdrop(painter: QPainter, option: QStyleOptionViewItem, shows_choice: bool = True) -> QRect:
    """Shows focus, choice and hover, moves the origin to the item, and returns the item's box."""
    palette, state = QGuiApplication.palette(), option.state
    box = QRect(0, 0, option.rect.width(), option.rect.height())
    painter.translate(option.rect.topLeft())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(palette.text().color() if state & state.State_HasFocus else Qt.PenStyle.NoPen)
    if shows_choice and state & state.State_Selected:
        painter.setBrush(palette.highlight())
    elif state & state.State_MouseOver:
        painter.setBrush(palette.base() if shows_choice else palette.alternateBase())
    painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    return box


class _Painter(QStyledItemDelegate):
    def __init__(self, entries: EntryList) -> None:
        super().__init__(entries)
        self._list = entries

    def _lay_out(self, entry: Entry, font: QFont) -> tuple[QRect, QRect, QFont]:
        small = QFont(font)
        small.setPixelSize(13)
        left = PADDING + 2 + INDENT * min(entry.depth, 4)
        width = self._list.viewport().width() - left - PADDING
        badge = QFontMetrics(small).horizontalAdvance(entry.badge + "  ") if entry.badge else 0
        title = QRect(left, PADDING, width - badge, 0)
        title.setHeight(QFontMetrics(font).boundingRect(title, WRAPPED, entry.title).height())
        detail = QRect(left, title.bottom() + 1, width, 0)
        if entry.detail:
            detail.setHeight(QFontMetrics(small).boundingRect(detail, WRAPPED, entry.detail).height())
        return title, detail, small

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        _, detail, _ = self._lay_out(self._list.entries[index.row()], self._list.font())
        return QSize(0, detail.bottom() + PADDING)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        entry = self._list.entries[index.row()]
        title, detail, small = self._lay_out(entry, self._list.font())
        palette = QGuiApplication.palette()
        painter.save()
        box = paint_backdrop(painter, option)
        painter.setPen(palette.text().color())
        painter.setFont(self._list.font())
        painter.drawText(title, WRAPPED, entry.title)
        painter.setFont(small)
        painter.setPen(palette.placeholderText().color())
        painter.drawText(
            box.adjusted(0, PADDING + 1, -PADDING - 2, 0), Qt.AlignmentFlag.AlignRight, entry.badge
        )
        painter.drawText(detail, WRAPPED, entry.detail)
        painter.restore()
