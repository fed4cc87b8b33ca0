"""Goes back to a backup, even when the database itself no longer opens."""

from contextlib import closing, suppress
from pathlib import Path

from reader.errors import GlosslineError
from reader.store.backups import Backups, verify
from reader.store.database import Database
from reader.store.recovery import DatabaseLost


def restore(path: Path, backup: Path | None = None) -> str:
    """By default from the last good backup. Returns a sentence that says what was done."""
    told = str(backup)
    if not backup:
        if not (last := Backups(path).last_good()):
            raise GlosslineError(f"There is no good backup of {path}.")
        backup, told = last.path, f"the backup of {last.when}"
    verify(backup)
    # If the first attempt finds damage, it sets the file aside and so clears the way.
    with suppress(DatabaseLost), closing(Database(path, may_start_afresh=True)) as database:
        database.restore(backup)
        return f"Restored {told}."
    with closing(Database(path, may_start_afresh=True)) as database:
        database.restore(backup)
    return f"Restored {told}. The damaged database is kept in {path.parent}."


def start_afresh(path: Path) -> str:
    """Only where the database is lost: a sound one is left as it is."""
    with suppress(DatabaseLost):
        Database(path).close()
        return f"{path} is in use and was left as it is."
    with closing(Database(path, may_start_afresh=True)) as database:
        # Routine backups of the new database would in time push out those of the old.
        if last := database.backups.last_good():
            last.path.rename(last.path.with_name(last.path.name.replace(last.reason, "before-fresh-start")))
    return "Started afresh. The last backup is kept."
