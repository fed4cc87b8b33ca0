"""What happens when a reader's database is damaged or gone."""

import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from reader.errors import GlosslineError
from reader.store.backups import Backup, Backups


class DatabaseLost(GlosslineError):
    """The reader has to choose between `backup`, if there is one, and starting afresh."""

    def __init__(self, path: Path, set_aside: Path | None = None) -> None:
        self.path = path
        self.set_aside = set_aside
        self.backup: Backup | None = Backups(path).last_good()
        cause = (
            f"was damaged and has been set aside as {set_aside.name}" if set_aside else "is missing or empty"
        )
        remedy = (
            f"`glossline restore` goes back to the backup of {self.backup.when}, "
            "and `glossline restore --fresh` starts afresh"
            if self.backup
            else "there is no backup, so Glossline will start afresh"
        )
        super().__init__(f"{path} {cause}; {remedy}.")


def set_aside(path: Path) -> GlosslineError:
    """Renames a damaged database, which is never deleted, and returns the error that tells of it."""
    names = (path.with_name(f"damaged-{time.strftime('%Y%m%d')}-{number}.sqlite") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        path.rename(aside)
    except FileNotFoundError:
        return DatabaseLost(path)
    except OSError as error:
        return GlosslineError(f"{path} is damaged, and can't be set aside: {str(error.strerror).lower()}.")
    with suppress(OSError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    return DatabaseLost(path, aside)
