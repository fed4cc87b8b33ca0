"""Retakes the pictures in docs/images: `python -m tests.ui.screenshots [FOLDER [WIDTH HEIGHT]]`.

It needs GLOSSLINE_CORPORA for the novels. QT_SCALE_FACTOR=2 shows the window at 200%.
"""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image

from reader.books import open_book
from reader.books.book import Place
from reader.reading.position import place_at, save_place
from reader.reading.reader import Reader
from reader.store.library import Library
from reader.ui import app

SHELF = {"pepys-diary": 0, "leaves-of-grass": 0, "war-and-peace": 0.07, "alice": 1}


def place_of(book, words):
    chapters = (book.chapter(index) for index in range(len(book.chapter_titles)))
    return next(
        Place(index, number)
        for index, chapter in enumerate(chapters)
        for number, paragraph in enumerate(chapter.paragraphs)
        if words in paragraph.text
    )


def take(folder, size):
    novels = Path(os.environ["GLOSSLINE_CORPORA"], "books", "novels")
    reader = Reader()
    reader.set_level("B1")
    for name, fraction in SHELF.items():
        book = open_book(novels / f"{name}.epub")
        save_place(Library(reader.database), book, place_at(book, fraction))
    app.start_qt()
    from PySide6.QtGui import QCursor

    from tests.ui.driver import open_window, pause

    QCursor.setPos(-50, -50)
    page = open_window(app.start_glosser(), novels / "pride-and-prejudice.epub", size)
    window, session = page.window, page.session

    def save(name):
        page.settle()
        window.notice.hide()
        pause(400)
        path = folder / f"{name}.png"
        window.grab().save(str(path))
        # 256 colours keep the file small.
        Image.open(path).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(path, optimize=True)

    def go(words):
        page.moving(session.go_to, lambda book: place_of(book, words), False)
        page.settle()

    go("Affectation of candour")
    save("page")
    page.open_card("candid")
    save("card")
    page.press("Esc")
    window.sidebar.turn_to(window.names)
    session.change_appearance(theme="sepia")
    save("sidebar")
    window.sidebar.hide()
    session.change_appearance(theme="dark", layout="two", size=18)
    page.settle().moving(session.open_file, novels / "moby-dick.epub")
    go("It was a queer sort of place")
    save("page-dark")
    session.change_appearance(theme="light")
    page.press("Ctrl+L")
    save("library")
    page.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    destination = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "docs" / "images"
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["GLOSSLINE_HOME"] = home
        take(destination, tuple(map(int, sys.argv[2:])) or (1140, 760))
