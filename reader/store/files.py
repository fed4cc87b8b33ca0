"""Writes a file whole or not at all, and names one to SQLite."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from reader.errors import GlosslineError

DRAFTS = ".glossline-*.part"


def sqlite_address(path: Path, options: str) -> str:
    """Path.as_uri would import all of urllib.request, which the first page would wait for."""
    return f"file:{quote(os.fsencode(path.absolute()), safe='')}?{options}"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write. It takes the place of `path` once it is complete and on disk."""
    draft = path.parent / DRAFTS.replace("*", os.urandom(8).hex())
    try:
        draft.touch()
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise GlosslineError(f"{path} can't be written: {(error.strerror or str(error)).lower()}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
