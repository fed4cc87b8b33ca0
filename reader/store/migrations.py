"""Creates the reader's database, and brings an older one up to date."""

import sqlite3
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"Gldb")  # Tells a reader’s database from any other SQLite file.

MIGRATIONS: list[str] = []
"""The SQL that takes version 1 to 2, 2 to 3, and so on. schema.sql always describes the newest."""


def newest_version() -> int:
    return 1 + len(MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def upgrade(connection: sqlite3.Connection) -> None:
    """Call inside a transaction, so that a step that fails leaves both the data and the version alone."""
    version = version_of(connection)
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    for script in MIGRATIONS[version - 1 :] if version else [schema]:
        # executescript would commit the transaction.
        statement = ""
        for line in script.splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                connection.execute(statement)
                statement = ""
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {max(version, newest_version())}")
