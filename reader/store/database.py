"""The reader's database: the one file that must never be lost."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reader.errors import GlosslineError
from reader.store import backups, migrations
from reader.store.recovery import DatabaseLost, set_aside

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or out of reach",
    sqlite3.SQLITE_BUSY: "another program is holding it",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class Database:
    """One connection, shared between threads. A transaction is on disk when it ends.

    It keeps SQLite's rollback journal: unlike WAL, that leaves one whole file, which can be read in a
    read-only folder and copied by hand.
    """

    def __init__(self, path: Path, may_start_afresh: bool = False) -> None:
        """Raises DatabaseLost when the file is damaged, or is gone although it has backups."""
        self.path = path
        self.backups = backups.Backups(path)
        self._lock = threading.RLock()
        self.lost: GlosslineError | None = None
        """Set once damage is found, and raised by every later use."""
        self._is_writing = False
        self._reversals = 0
        with self._plain_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path, timeout=backups.LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._bring_up_to_date(may_start_afresh)
        except GlosslineError:
            self.close()
            raise
        self._changes_backed_up = self._connection.total_changes

    def _bring_up_to_date(self, may_start_afresh: bool = False) -> None:
        version = self.query("PRAGMA user_version")[0][0]
        if version > migrations.newest_version():
            raise GlosslineError(f"{self.path} was written by a newer Glossline; please update the program.")
        if version == migrations.newest_version():
            return
        if version:
            self.back_up("before-upgrade")
        elif not may_start_afresh and self.backups.last_good():
            raise DatabaseLost(self.path)
        with self.transaction() as connection:
            migrations.upgrade(connection)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        if self.lost:
            raise self.lost
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if backups.is_damage(error):
                self.close()
                self.lost = set_aside(self.path)
                raise self.lost from error
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            cause = _CAUSES.get(code) or str(getattr(error, "strerror", None) or error).lower()
            raise GlosslineError(f"Cannot use {self.path}: {cause}.") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One inside another is part of it, so an action that changes several tables is all or nothing."""
        with self._lock:
            if self._is_writing:
                yield self._connection
                return
            self._is_writing = True
            try:
                with self._plain_errors(), self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except BaseException:
                self._reversals += 1
                raise
            finally:
                self._is_writing = False

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            if self._is_writing:
                return self._connection.execute(sql, parameters).fetchall()
            with self._plain_errors():
                return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def unchanging(self) -> Iterator[tuple[int, int]]:
        """Keeps other threads out. Gives an edition that differs whenever a copy in memory may be stale:
        after another program's write, a failed transaction or a restore."""
        with self._lock:
            yield self.query("PRAGMA data_version")[0][0], self._reversals

    def setting(self, name: str, default: Any = None) -> Any:
        rows = self.query("SELECT value FROM setting WHERE name = ?", (name,))
        return json.loads(rows[0][0]) if rows else default

    def set_setting(self, name: str, value: object) -> None:
        with self.transaction() as connection:
            connection.execute("REPLACE INTO setting VALUES (?, ?)", (name, json.dumps(value)))

    def back_up(self, reason: str = backups.ROUTINE) -> Path:
        """Reads through a connection of its own, so other threads needn't wait for the check."""
        with self._plain_errors():
            with self._lock:
                changes = self._connection.total_changes
            path = self.backups.make(reason)
        self._changes_backed_up = changes
        return path

    def back_up_changes(self) -> None:
        """Makes a routine backup if this program has written anything since its last."""
        with self._lock, self._plain_errors():
            has_changed = self._connection.total_changes != self._changes_backed_up
        if has_changed:
            self.back_up()

    def copy_to(self, destination: Path) -> None:
        if destination.exists() and destination.samefile(self.path):
            raise GlosslineError(f"{destination} is the database itself; please choose another name.")
        try:
            backups.copy_verified(self.path, destination)
        except sqlite3.Error as error:
            if not backups.is_damage(error):
                raise GlosslineError(f"{destination} can't be written: {error}.") from error
            with self._plain_errors():
                raise

    def restore(self, backup: Path) -> None:
        """Replaces everything in one transaction. What it replaces is backed up first."""
        backups.verify(backup)
        if backup.samefile(self.path):
            return
        with self._lock, self._plain_errors(), backups.open_existing(backup) as source:
            if not self._is_empty():
                self.back_up("before-restore")
            source.backup(self._connection)
            self._reversals += 1
        self._bring_up_to_date()
        self.back_up()

    def _is_empty(self) -> bool:
        tables = self.query("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return not any(self.query(f'SELECT 1 FROM "{name}" LIMIT 1') for (name,) in tables)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
