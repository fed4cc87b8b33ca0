"""The library's books, as a grid of covers."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from reader.store.library import Shelved
from reader.ui.entry_list import ChoiceList, paint_backdrop
from reader.ui.widgets import with_direction

COVER = QSize(132, 198)
TILE = QSize(180, 312)
PADDING = 10
LINE = 19


@dataclass
class Tile:
    book: Shelved
    cover: QImage | None = None
    hardness: str = ""
    is_missing: bool = False
    directions: tuple[str, str] = ("auto", "auto")

    @property
    def lines(self) -> tuple[str, str, str, str]:
        progress = round(100 * self.book.progress)
        read = (
            "Finished"
            if progress >= 99
            else f"{max(progress, 1)}% read"
            if self.book.progress
            else "Not begun"
        )
        title, author = map(with_direction, (self.book.title, self.book.author), self.directions, strict=True)
        return title, author, "Moved or deleted" if self.is_missing else read, self.hardness


class BookGrid(ChoiceList):
    def __init__(self) -> None:
        super().__init__("Books")
        self.tiles: list[Tile] = []
        self.setItemDelegate(_Painter(self))
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setUniformItemSizes(True)
        self.setGridSize(TILE)
        self.clicked.connect(lambda index: self.chosen.emit(self.tiles[index.row()]))

    def set_tiles(self, tiles: Iterable[Tile]) -> None:
        self.clear()
        self.tiles = list(tiles)
        for tile in self.tiles:
            self.addItem(_describe(QListWidgetItem(), tile))
        self.setCurrentRow(0)

    def redraw(self, tile: Tile) -> None:
        for index in (index for index, shown in enumerate(self.tiles) if shown is tile):
            _describe(self.item(index), tile)
        self.viewport().update()

    @property
    def current(self) -> Tile | None:
        return self.tiles[self.currentRow()] if self.currentRow() >= 0 else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.width() - self.verticalScrollBar().sizeHint().width() - 4
        self.setGridSize(QSize(width // max(width // TILE.width(), 1), TILE.height()))
        super().resizeEvent(event)


def _describe(item: QListWidgetItem, tile: Tile) -> QListWidgetItem:
    """The text is never painted: it is what a screen reader says."""
    item.setText(", ".join(filter(None, (tile.book.title, tile.book.author, *tile.lines[2:]))))
    item.setToolTip(f"<p>{escape(tile.book.title)}</p>")
    return item


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: BookGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return TILE - QSize(2, 4)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        tile, palette = self._grid.tiles[index.row()], QGuiApplication.palette()
        painter.save()
        box = paint_backdrop(painter, option, shows_choice=False)
        cover = QRect((box.width() - COVER.width()) // 2, PADDING, COVER.width(), COVER.height())
        painter.setOpacity(0.4 if tile.is_missing else 1)
        self._paint_cover(painter, tile, cover)
        painter.setOpacity(1)
        bar = QRectF(cover.left(), cover.bottom() + 7, cover.width(), 4)
        painter.setPen(Qt.PenStyle.NoPen)
        for brush, share in ((palette.highlight(), 1), (palette.accent(), tile.book.progress)):
            painter.setBrush(brush)
            painter.drawRoundedRect(bar.adjusted(0, 0, (share - 1) * bar.width(), 0), 2, 2)
        line = QRect(4, cover.bottom() + 16, box.width() - 8, LINE)
        inks = (palette.text(), palette.placeholderText(), palette.placeholderText(), palette.accent())
        for number, (text, ink) in enumerate(zip(tile.lines, inks, strict=True)):
            painter.setFont(self._font(12 if number else 14, bold=not number))
            painter.setPen(ink.color())
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line.translated(0, number * LINE), Qt.AlignmentFlag.AlignCenter, shown)
        painter.restore()

    def _font(self, pixels: int, bold: bool) -> QFont:
        font = QFont(self._grid.font())
        font.setPixelSize(pixels)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font

    def _paint_cover(self, painter: QPainter, tile: Tile, room: QRect) -> None:
        if tile.cover:
            target = QRect(
                room.topLeft(), tile.cover.size().scaled(COVER, Qt.AspectRatioMode.KeepAspectRatio)
            )
            target.moveCenter(room.center())
            target.moveBottom(room.bottom())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(target, tile.cover)
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromHsl(int(tile.book.fingerprint[:4], 16) % 360, 80, 72))
        painter.drawRoundedRect(room, 3, 3)
        painter.setPen(QColor("white"))
        painter.setFont(self._font(15, bold=True))
        wrapped = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter
        painter.drawText(room.adjusted(PADDING, PADDING, -PADDING, -4 * PADDING), wrapped, tile.lines[0])
