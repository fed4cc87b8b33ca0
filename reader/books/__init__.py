"""One interface over every book format."""

import os
from pathlib import Path

from reader.books.book import Book
from reader.books.soup import import_beautiful_soup
from reader.errors import GlosslineError

_OTHER_FORMATS = (
    (0, b"%PDF-", "a PDF"),
    (60, b"BOOKMOBI", "a Kindle book"),
    (0, b"{\\rtf", "an RTF document"),
    (0, b"\xd0\xcf\x11\xe0", "an Office document"),
    (0, b"\x89PNG", "a picture"),
    (0, b"\xff\xd8\xff", "a picture"),
)


def open_book(path: Path | str) -> Book:
    """Opens an EPUB or plain text, whatever the file is called. Raises GlosslineError."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 - resolve() would rename a linked book
    try:
        return _open(path)
    except FileNotFoundError:
        raise GlosslineError(f"{path.name} was not found.") from None
    except OSError as error:
        raise GlosslineError(
            f"{path.name} can't be read: {(error.strerror or str(error)).lower()}."
        ) from None


def _open(path: Path) -> Book:
    if path.is_dir():
        raise GlosslineError(f"{path.name} is a folder, not a book.")
    if path.exists() and not path.is_file():
        raise GlosslineError(f"{path.name} is not an ordinary file.")
    with path.open("rb") as file:
        start = file.read(68)
    if not start:
        raise GlosslineError(f"{path.name} is empty.")
    for offset, signature, kind in _OTHER_FORMATS:
        if start.startswith(signature, offset):
            raise GlosslineError(f"{path.name} is {kind}, and Glossline reads only EPUB and plain text.")
    import_beautiful_soup()
    if start.startswith(b"PK\x03\x04") or path.suffix.lower() == ".epub":
        from reader.books.epub import EpubBook

        return EpubBook(path)
    from reader.books.plain import PlainBook

    return PlainBook(path)
