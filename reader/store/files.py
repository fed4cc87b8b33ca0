"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reader.errors import GlosslineError

DRAFTS = ".glossline-*.part"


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
