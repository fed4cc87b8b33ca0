"""A bar chart of the words learned over time."""

from datetime import date

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from reader.learning.progress import tallies
from reader.store.glossary import Glossary

Align = Qt.AlignmentFlag
LINE = 22
AXIS = 44
WIDEST_BAR = 46


class ProgressChart(QWidget):
    def __init__(self, glossary: Glossary) -> None:
        super().__init__()
        self._glossary = glossary
        self.points = tallies([], date.today())
        self.setMinimumHeight(190)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def refresh(self) -> None:
        self.points = tallies(self._glossary.studied(), date.today())
        _, learned, learning = self.points[-1]
        self.setAccessibleName(f"Chart: {learned:,} words learned, and {learning:,} being learned")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, last = QGuiApplication.palette(), self.points[-1]
        dark, faint = palette.accent().color(), palette.placeholderText().color()
        pale = QColor(dark.red(), dark.green(), dark.blue(), 80)
        plot = QRectF(self.rect()).adjusted(AXIS, 1.8 * LINE, -1, -LINE)
        top = max(2, *(point.learned + point.learning for point in self.points))
        top += top % 2
        with QPainter(self) as painter:
            left = float(AXIS)
            for colour, text in (
                (dark, f"{last.learned:,} learned"),
                (pale, f"{last.learning:,} being learned"),
            ):
                painter.fillRect(QRectF(left, 5, 12, 12), colour)
                painter.drawText(QRectF(left + 18, 0, plot.width(), LINE), Align.AlignVCenter, text)
                left += 44 + painter.fontMetrics().horizontalAdvance(text)
            painter.setPen(faint)
            for count in (0, top // 2, top):
                y = plot.bottom() - plot.height() * count / top
                painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), palette.mid())
                box = QRectF(0, y - LINE / 2, AXIS - 6, LINE)
                painter.drawText(
                    box, Align.AlignRight | Align.AlignVCenter | Qt.TextFlag.TextDontClip, f"{count:,}"
                )
            slot, unit = plot.width() / len(self.points), plot.height() / top
            width = min(slot * 0.7, WIDEST_BAR)
            for number, (_, learned, learning) in enumerate(self.points):
                x, floor = plot.left() + slot * (number + 0.5) - width / 2, plot.bottom() - learned * unit
                painter.fillRect(QRectF(x, floor, width, learned * unit), dark)
                painter.fillRect(QRectF(x, floor - learning * unit, width, learning * unit), pale)
            dates = QRectF(plot.left(), plot.bottom() + 4, plot.width(), LINE)
            painter.drawText(dates, Align.AlignLeft, f"{self.points[0].day:%d %b %Y}".lstrip("0"))
            painter.drawText(dates, Align.AlignRight, "Today")
