"""Retakes the pictures in docs/images: `python -m tests.ui.screenshots [FOLDER [WIDTH HEIGHT]]`.

It needs GLOSSLINE_CORPORA for the novels. QT_SCALE_FACTOR=2 shows the window at 200%.
"""

import os
import sys
import tempfile
from pathlib import Path

from reader.books import open_book
from reader.books.book import Place
from reader.reading.position import place_at, save_place
from reader.reading.reader import Reader
from reader.store.library import Library
from reader.ui import app

SHELF = {"leaves-of-grass": 0, "war-and-peace": 0.07, "moby-dick": 0.31, "alice": 1}


def chapter_titled(book, ending):
    return next(index for index, title in enumerate(book.chapter_titles) if title.endswith(ending))


def take(folder, size):
    novels = Path(os.environ["GLOSSLINE_CORPORA"], "books", "novels")
    library = Library(Reader().database)
    for name, fraction in SHELF.items():
        book = open_book(novels / f"{name}.epub")
        save_place(library, book, place_at(book, fraction))
    application = app.start_qt()
    from PySide6.QtGui import QCursor, QImage

    from tests.ui.driver import open_window, pause

    page = open_window(app.start_glosser(), novels / "moby-dick.epub", size)
    window, session = page.window, page.session

    QCursor.setPos(-50, -50)

    def save(name):
        page.settle()
        window.notice.hide()
        pause(400)
        # 256 colours keep the files small, and only covers need more.
        picture = window.grab().toImage()
        if name != "library":
            picture = in_few_colours(picture, QImage)
        picture.save(str(folder / f"{name}.png"), quality=0)

    def go(ending, paragraph=0):
        page.moving(session.go_to, lambda book: Place(chapter_titled(book, ending), paragraph), False)

    go("Loomings")
    save("page")
    page.open_card("spleen")
    save("card")
    page.press("Esc")
    page.moving(session.open_file, novels / "pride-and-prejudice.epub")
    page.moving(session.go_to, lambda book: Place(book.chapter_titles.index("IV"), 10), False)
    window.sidebar.turn_to(window.names)
    session.change_appearance(theme="sepia")
    save("sidebar")
    window.sidebar.hide()
    session.change_appearance(theme="dark", layout="two", size=18)
    save("page-dark")
    session.change_appearance(theme="light")
    page.press("Ctrl+L")
    save("library")
    page.close()
    application.quit()


def in_few_colours(picture, image_class):
    import numpy

    picture = picture.convertToFormat(image_class.Format.Format_RGB32)
    colours, counts = numpy.unique(numpy.frombuffer(picture.constBits(), numpy.uint32), return_counts=True)
    return picture.convertToFormat(
        image_class.Format.Format_Indexed8, colours[counts.argsort()[-256:]].tolist()
    )


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    destination = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "docs" / "images"
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["GLOSSLINE_HOME"] = home
        take(destination, tuple(map(int, sys.argv[2:])) or (1080, 720))
