"""Verified copies of a reader's database. A copy is the whole file, so it holds every table."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from reader.errors import GlosslineError
from reader.store.files import DRAFTS, replacing, sqlite_address
from reader.store.migrations import APPLICATION_ID, newest_version, version_of

SUFFIX = ".glossline"
LOCK_WAIT_SECONDS = 15
ROUTINE = "routine"
KEPT = (("%F %T.%f", 3), ("%F %H", 3), ("%F", 7), ("%Y-%m", 6))
"""Routine backups that stay: the last 3, and the last of each of 3 hours, 7 days and 6 months."""
KEPT_FOR_A_REASON = 5
_STAMP = "%Y%m%d-%H%M%S-%f"


class DamageFound(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_existing(path: Path, mode: str = "ro") -> closing[sqlite3.Connection]:
    address = sqlite_address(path, f"mode={mode}")
    return closing(sqlite3.connect(address, uri=True, timeout=LOCK_WAIT_SECONDS))


def _check(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageFound("the database is damaged")


def copy_verified(source: Path, destination: Path) -> None:
    # Opened for writing where it can be, to finish undoing a write that was cut short.
    with (
        replacing(destination) as draft,
        open_existing(source, "rw") as original,
        open_existing(draft, "rw") as copy,
    ):
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        original.execute("BEGIN")
        version_of(original)  # Takes the lock here, where a wait for it has a limit.
        original.backup(copy)
        original.rollback()
        _check(copy)


def verify(path: Path) -> None:
    """Raises unless the file is a sound backup that this version can read."""
    if not path.is_file():
        raise GlosslineError(f"There is no file {path}.")
    try:
        with open_existing(path) as connection:
            if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise GlosslineError(f"{path} is not a Glossline backup.")
            if version_of(connection) > newest_version():
                raise GlosslineError(f"{path} was written by a newer Glossline; please update the program.")
            _check(connection)
    except sqlite3.Error as error:
        cause = "is damaged, or is not a Glossline backup" if is_damage(error) else f"can't be read: {error}"
        raise GlosslineError(f"{path} {cause}.") from error


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path

    @property
    def when(self) -> str:
        return self.made.astimezone().strftime("%d %B %Y, %H:%M").lstrip("0")

    @property
    def described(self) -> str:
        return self.when if self.reason == ROUTINE else f"{self.when} ({self.reason.replace('-', ' ')})"


class Backups:
    """Those that Glossline makes by itself, in a folder beside the database."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = database.with_name("backups")

    def all(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            stamp, _, reason = path.stem.partition("_")
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC), reason, path))
        return sorted(found, reverse=True)

    def last_good(self) -> Backup | None:
        for backup in self.all():
            with suppress(GlosslineError):
                verify(backup.path)
                return backup
        return None

    def make(self, reason: str = ROUTINE) -> Path:
        self.folder.mkdir(exist_ok=True)
        # After the clock has been put back, the newest must still sort first.
        made = max([datetime.now(UTC), *(each.made + timedelta(microseconds=1) for each in self.all()[:1])])
        path = self.folder / f"{made.strftime(_STAMP)}_{reason}{SUFFIX}"
        copy_verified(self._database, path)
        self.rotate()
        return path

    def rotate(self) -> None:
        backups = self.all()
        routine = [backup for backup in backups if backup.reason == ROUTINE]
        kept: set[Backup] = set()
        for period, count in KEPT:
            last_of_each = {backup.made.strftime(period): backup for backup in reversed(routine)}
            kept.update(list(last_of_each.values())[-count:])
        for reason in {backup.reason for backup in backups} - {ROUTINE}:
            kept.update([backup for backup in backups if backup.reason == reason][:KEPT_FOR_A_REASON])
        with suppress(OSError):
            for backup in set(backups) - kept:
                backup.path.unlink()
            for draft in self.folder.glob(DRAFTS):
                if datetime.now().timestamp() - draft.stat().st_mtime > 3600:
                    draft.unlink()
