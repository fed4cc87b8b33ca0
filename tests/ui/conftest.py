import os
from functools import cache

import pytest

from reader.ui import app
from tests.books.fixtures import build_epub

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
_start_glosser = cache(app.start_glosser)


@pytest.fixture(scope="session")
def qapp():
    return app.start_qt()


@pytest.fixture
def glosser(home):
    return _start_glosser()


@pytest.fixture
def read(qapp, glosser, tmp_path, caplog):
    """Opens the real window on a path, on an EPUB made of chapters' markup, or on nothing."""
    from tests.ui.driver import open_window

    drivers = []

    def read(book=None, size=(1000, 700), **options):
        if isinstance(book, list | dict):
            book = build_epub(tmp_path / f"book{len(drivers)}.epub", book, **options)
        drivers.append(open_window(glosser, book, size))
        return drivers[-1].settle() if drivers[-1].session.has_book else drivers[-1]

    yield read
    for driver in drivers:
        driver.close()
    assert not [record.getMessage() for record in caplog.get_records("call")]
