"""Asks which file to open or to write."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from reader.books.book import Book
from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.ui.session import Session


def _folder_of(book: Book | None) -> Path:
    return Path.home() if book is None or book.path.is_relative_to(RESOURCES) else book.path.parent


def choose_book(parent: QWidget, session: Session) -> None:
    folder = _folder_of(session.book if session.has_book else None)
    kinds = "Books (*.epub *.txt);;All files (*)"
    if name := QFileDialog.getOpenFileName(parent.window(), "Open a book", str(folder), kinds)[0]:
        session.open_file(Path(name))


def choose_folder(parent: QWidget, session: Session) -> None:
    if name := QFileDialog.getExistingDirectory(parent.window(), "Add a folder of books", str(Path.home())):
        session.shelve([Path(name)])


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def choose_destination(
    parent: QWidget, book: Book, title: str, tag: str, kind: str, suffix: str
) -> Path | None:
    """Suggests a name made from the book's."""
    suggestion = _folder_of(book) / f"{book.path.stem} ({tag}){suffix}"
    name = QFileDialog.getSaveFileName(parent.window(), title, str(suggestion), f"{kind} (*{suffix})")[0]
    if name and Path(name).resolve() == book.path.resolve():
        raise GlosslineError(f"{book.path.name} is the book itself; please choose another name.")
    return Path(name) if name else None
