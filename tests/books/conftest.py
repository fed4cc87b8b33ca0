import pytest

from reader.books import open_book
from tests.books.fixtures import build_epub


@pytest.fixture
def epub(tmp_path):
    return lambda files, **options: open_book(build_epub(tmp_path / "book.epub", files, **options))


@pytest.fixture
def plain(tmp_path):
    def make(content):
        path = tmp_path / "book.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return open_book(path)

    return make
