"""Line icons that take the colour of the text around them."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from reader.folders import RESOURCES

ICONS = RESOURCES / "icons"


class _InkedIcon(QIconEngine):
    """Asks for the colour at each painting, and so follows a change of theme."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._drawing = (ICONS / f"{name}.svg").read_bytes()

    def clone(self) -> QIconEngine:
        return _InkedIcon(self._name)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        ink = QGuiApplication.palette().text().color().name().encode()
        painter.setOpacity(0.3 if mode == QIcon.Mode.Disabled else 0.85)
        QSvgRenderer(self._drawing.replace(b"currentColor", ink)).render(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap


def icon(name: str) -> QIcon:
    """One of the drawings in resources/icons."""
    return QIcon(_InkedIcon(name))


def application_icon() -> QIcon:
    return QIcon(str(ICONS / "glossline.svg"))
