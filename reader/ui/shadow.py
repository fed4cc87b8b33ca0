"""A card's soft shadow. Qt's own is blurred afresh at each painting, which takes longer than the card."""

from functools import cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient
from PySide6.QtWidgets import QGraphicsEffect

REACH = 14
"""From the card's edge, both outwards and inwards."""
DROP = 5
DARKEST = 46


@cache
def _blot() -> QImage:
    """A round shadow: its quarters make the corners, and its middle row and column the sides."""
    radius = 2 * REACH
    image = QImage(2 * radius + 1, 2 * radius + 1, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    fading = QRadialGradient(radius + 0.5, radius + 0.5, radius)
    for tenth in range(11):
        out = tenth / 10
        fading.setColorAt(out, QColor(0, 0, 0, round(DARKEST * (1 - out * out * (3 - 2 * out)))))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), fading)
    return image


def _thirds(start: int, length: int) -> list[tuple[int, int]]:
    corner = 2 * REACH
    return [(start, corner), (start + corner, length - 2 * corner), (start + length - corner, corner)]


class Shadow(QGraphicsEffect):
    def boundingRectFor(self, card: QRectF | QRect) -> QRectF:
        return QRectF(card).adjusted(-REACH, DROP - REACH, REACH, DROP + REACH)

    def draw(self, painter: QPainter) -> None:
        area = self.boundingRectFor(self.sourceBoundingRect(Qt.CoordinateSystem.LogicalCoordinates)).toRect()
        pieces = _thirds(0, _blot().width())
        for (x, width), (left, wide) in zip(_thirds(area.x(), area.width()), pieces, strict=True):
            for (y, height), (top, tall) in zip(_thirds(area.y(), area.height()), pieces, strict=True):
                painter.drawImage(QRect(x, y, width, height), _blot(), QRect(left, top, wide, tall))
        self.drawSource(painter)
