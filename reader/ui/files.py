"""Asks which file to open or to write, and adds books to the library or takes them out."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from reader.books.book import Book
from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.reading.shelf import shelve
from reader.store.library import Shelved
from reader.ui.background import Urgency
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
        add_to_library(session, [Path(name)])


def add_to_library(session: Session, paths: list[Path]) -> None:
    """Puts books, or the EPUBs in folders, into the library without opening them."""

    def tell(outcome: str) -> None:
        session.library_changed.emit()
        session.say(outcome)

    session.say("Looking for books…")
    session.chores.run(f"shelve {paths}", shelve(session.library, paths), tell, Urgency.CHAPTER)


def remove_from_library(session: Session, shelved: Shelved) -> None:
    def restore() -> None:
        session.library.remember(shelved)
        session.library_changed.emit()

    session.save_place_now()
    session.library.forget(shelved.fingerprint)
    session.library_changed.emit()
    session.say(f"“{shelved.title}” is out of the library. Its file is still there.", restore)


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
