"""The reader's database: the one file that must never be lost."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reader.errors import GlosslineError

SCHEMA_VERSION = 1
LOCK_WAIT_SECONDS = 15


class Database:
    """One connection, shared between threads. A transaction is on disk when it ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._plain_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        if self._version() > SCHEMA_VERSION:
            raise GlosslineError(f"{path} was written by a newer Glossline; please update the program.")
        if self._version() == 0:
            self._create()

    def _version(self) -> int:
        return self.query("PRAGMA user_version")[0][0]

    def _create(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        with self.transaction() as connection:
            if self._version() == 0:
                for statement in schema.split(";\n"):
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise GlosslineError(f"Cannot use {self.path}: {error}.") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._plain_errors(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock, self._plain_errors():
            return self._connection.execute(sql, parameters).fetchall()

    def setting(self, name: str, default: Any = None) -> Any:
        rows = self.query("SELECT value FROM setting WHERE name = ?", (name,))
        return json.loads(rows[0][0]) if rows else default

    def set_setting(self, name: str, value: object) -> None:
        with self.transaction() as connection:
            connection.execute("REPLACE INTO setting VALUES (?, ?)", (name, json.dumps(value)))

    def close(self) -> None:
        self._connection.close()
