"""The library: every book that has been opened, with how far it is read and how hard it is."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QBuffer, QPoint, QSize, Qt
from PySide6.QtGui import QHideEvent, QImage, QImageReader, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from reader.reading.search import folded
from reader.reading.shelf import Previews, hard_share, verdict
from reader.ui.article import ArticleDialog
from reader.ui.background import Urgency
from reader.ui.book_grid import COVER, BookGrid, Tile
from reader.ui.files import choose_book, choose_folder, remove_from_library
from reader.ui.session import SAMPLE_STORY, Session
from reader.ui.widgets import STRETCH, boxed, button, column, label, row


class LibraryScreen(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Library")
        self._session = session
        self._previews = Previews()
        self._tiles: dict[str, Tile] = {}
        self._judged: dict[str, int] = {}
        """The edition of the profile for which each book's hardness was found."""
        self.field = QLineEdit(placeholderText="Search by title or author", clearButtonEnabled=True)
        self.field.setAccessibleName("Search the library")
        self.grid = BookGrid()
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._remark = label(role="title", wrap=False)
        self.sample_button = button("Read the sample story", lambda: session.open_file(SAMPLE_STORY))
        lines = (
            self._remark,
            label("Drop an EPUB or a text file here.", "faint", wrap=False),
            self.sample_button,
        )
        self._empty = boxed(
            column(STRETCH, *(row(STRETCH, line, STRETCH) for line in lines), STRETCH, spacing=14)
        )
        head = row(
            self.field,
            button("Paste an article", lambda: ArticleDialog(self, session).open()),
            button("Add a folder…", lambda: choose_folder(self, session)),
            button("Open a book…", lambda: choose_book(self, session), "primary"),
            spacing=8,
            margins=(8, 0),
        )
        self.setLayout(column(head, self.grid, self._empty, spacing=12, margins=(16, 4)))

        self.field.textChanged.connect(self._filter)
        self.field.returnPressed.connect(lambda: self._open(self.grid.current))
        self.grid.chosen.connect(self._open)
        self.grid.customContextMenuRequested.connect(self._offer_menu)
        QShortcut(
            QKeySequence.StandardKey.Delete, self.grid, self.remove, context=Qt.ShortcutContext.WidgetShortcut
        )
        QShortcut(QKeySequence.StandardKey.Find, self, self.field.setFocus)
        session.profile_changed.connect(self._study)
        session.library_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.chores.drop("library")

    def _refresh(self) -> None:
        self._session.save_place_now()
        self._tiles = {
            book.fingerprint: replace(self._tiles.get(book.fingerprint) or Tile(book), book=book)
            for book in self._session.library.recent()
        }
        self._filter()

    def _filter(self) -> None:
        words = folded(self.field.text()).split()
        self.grid.set_tiles(
            tile
            for tile in self._tiles.values()
            if all(
                word in folded(f"{tile.book.title} {tile.book.author} {tile.book.path.stem}")
                for word in words
            )
        )
        self._remark.setText("No book matches" if self._tiles else "What would you like to read?")
        self.sample_button.setVisible(not self._tiles)
        self._empty.setVisible(not self.grid.tiles)
        self.grid.setVisible(bool(self.grid.tiles))
        self.setFocusProxy(self.grid if self.grid.tiles else self.field)
        self._study()

    def _study(self) -> None:
        """Finds covers first, and then how hard each book is, which takes the model."""
        if not self.isVisible():
            return
        session, tiles = self._session, self.grid.tiles
        profile, edition = session.profile, session.profile_edition

        cover_size = COVER * self.devicePixelRatio()

        def steps() -> Iterator[Tile]:
            for tile in tiles:
                tile.is_missing = not tile.book.path.exists()
                if tile.cover is None and (preview := self._previews.of(tile.book)):
                    tile.directions = preview.title_direction, preview.author_direction
                    tile.cover = _thumbnail(preview.cover, cover_size)
                yield tile
            for tile in tiles:
                key = tile.book.fingerprint
                if self._judged.get(key) != edition and (preview := self._previews.of(tile.book)):
                    tile.hardness = _hardness(hard_share(preview.sample, session.glosser.result(), profile))
                    self._judged[key] = edition
                    yield tile

        session.chores.run("library", steps(), self.grid.redraw, Urgency.SIDEBAR)

    def _open(self, tile: Tile | None) -> None:
        if tile:
            self._session.open_shelved(tile.book)

    def _offer_menu(self, point: QPoint) -> None:
        if self.grid.current:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Remove from the library", self.remove)
            menu.popup(self.grid.mapToGlobal(point))

    def remove(self) -> None:
        """The file and the notes stay."""
        if tile := self.grid.current:
            self._judged.pop(tile.book.fingerprint, None)
            remove_from_library(self._session, tile.book)


def _thumbnail(picture: bytes, size: QSize) -> QImage:
    """Null where there is no picture."""
    buffer = QBuffer()
    buffer.setData(picture)
    reader = QImageReader(buffer)
    reader.setScaledSize(reader.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


def _hardness(share: float | None) -> str:
    if share is None:
        return "No English to gloss"
    return f"{verdict(share)} · {f'{share:.0%}' if share >= 0.01 else 'few'} new words"
