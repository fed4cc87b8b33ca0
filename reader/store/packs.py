"""Which term packs a reader has installed."""

from collections.abc import Iterable
from pathlib import Path

from reader.store.database import Database

_SETTING = "packs"


class PackShelf:
    """The files lie beside the database, which names them, so that other processes see a change."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.folder = database.path.parent / "packs"

    def files(self) -> tuple[Path, ...]:
        return tuple(self.folder / Path(name).name for name in self._database.setting(_SETTING, ()))

    def set_files(self, files: Iterable[Path]) -> None:
        self._database.set_setting(_SETTING, [file.name for file in files])
