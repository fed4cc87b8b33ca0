"""Installing, listing and removing term packs, for the settings and the commands."""

import hashlib
import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from reader.errors import GlosslineError
from reader.lexicon.pack import SUFFIX, Pack
from reader.store.files import replacing
from reader.store.packs import PackShelf

MOST_PACKS = 50


class Installed(NamedTuple):
    file: Path
    title: str
    terms: int | None
    """None when the file is missing or damaged."""
    credit: str

    @property
    def summary(self) -> str:
        if self.terms is None:
            return "This pack can’t be read. Remove it and install it again."
        return f"{self.terms:,} {'term' if self.terms == 1 else 'terms'}. {self.credit}."


def _described(file: Path) -> Installed:
    with suppress(GlosslineError), closing(Pack(file)) as pack:
        return Installed(file, pack.about.title, len(pack), pack.about.credit)
    return Installed(file, file.stem, None, "")


def installed(shelf: PackShelf) -> list[Installed]:
    return [_described(file) for file in shelf.files()]


def install(shelf: PackShelf, source: Path) -> Installed:
    """Checks every term, then keeps a copy. It replaces an installed pack of the same title."""
    with closing(Pack(source)) as pack:
        title = pack.about.title
        for name in pack.names():
            pack.term(name)
    kept = [each.file for each in installed(shelf) if each.title != title]
    if len(kept) >= MOST_PACKS:
        raise GlosslineError(f"{source} can't be installed, because {MOST_PACKS} packs are the most.")
    try:
        # Named by its content, so that a running program never takes a new pack for one it has open.
        with source.open("rb") as file:
            copy = shelf.folder / f"{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}{SUFFIX}"
        shelf.folder.mkdir(parents=True, exist_ok=True)
        if not copy.exists() or _described(copy).terms is None:
            with replacing(copy) as unfinished:
                shutil.copyfile(source, unfinished)
    except OSError as error:
        raise GlosslineError(f"{source} can't be installed: {error.strerror}.") from error
    _keep_only(shelf, list(dict.fromkeys([*kept, copy])))
    return _described(copy)


def remove(shelf: PackShelf, title: str) -> None:
    packs = installed(shelf)
    kept = [each.file for each in packs if each.title.casefold() != title.casefold()]
    if len(kept) == len(packs):
        raise GlosslineError(f"No pack called {title!r} is installed.")
    _keep_only(shelf, kept)


def _keep_only(shelf: PackShelf, files: list[Path]) -> None:
    shelf.set_files(files)
    for file in set(shelf.folder.glob(f"*{SUFFIX}")) - set(files):
        # Windows won't delete a file that is open; the next change tries again.
        with suppress(OSError):
            file.unlink()
