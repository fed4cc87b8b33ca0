"""The people who share this computer. Each has a folder with their own database and backups."""

import os
from pathlib import Path
from typing import NamedTuple

from reader.errors import GlosslineError
from reader.folders import data_folder
from reader.store.files import replacing

FIRST_NAME = "Me"
LONGEST_NAME = 40
_NAME_FILE = "name.txt"
_CURRENT_FILE = "current-reader.txt"


class Person(NamedTuple):
    name: str
    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / "reader.sqlite"


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GlosslineError(f"{path.parent} can't be made: {str(error.strerror).lower()}.") from None
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def everyone() -> list[Person]:
    """The first reader has the data folder itself, and so needs no setting up."""
    home = data_folder()
    others = (Person(_read(folder / _NAME_FILE) or folder.name, folder) for folder in home.glob("readers/*/"))
    first = Person(_read(home / _NAME_FILE) or FIRST_NAME, home)
    return [first, *sorted(others, key=lambda person: person.name.casefold())]


def named(name: str) -> Person:
    people = everyone()
    for person in people:
        if person.name.casefold() == " ".join(name.split()).casefold():
            return person
    raise GlosslineError(
        f"No reader is called {name}; there are {', '.join(person.name for person in people)}."
    )


def current() -> Person:
    if name := os.environ.get("GLOSSLINE_READER"):
        return named(name)
    people, chosen = everyone(), _read(data_folder() / _CURRENT_FILE)
    return next((person for person in people[1:] if person.folder.name == chosen), people[0])


def choose(person: Person) -> None:
    _write(data_folder() / _CURRENT_FILE, "" if person.folder == data_folder() else person.folder.name)


def rename(person: Person, name: str) -> Person:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise GlosslineError(f"A reader's name needs from 1 to {LONGEST_NAME} letters.")
    if any(
        other.name.casefold() == name.casefold() and other.folder != person.folder for other in everyone()
    ):
        raise GlosslineError(f"There is already a reader called {name}.")
    _write(person.folder / _NAME_FILE, name)
    return person._replace(name=name)


def add(name: str) -> Person:
    # Folders are not named after people, whose names may be anything.
    return rename(Person("", data_folder() / "readers" / os.urandom(6).hex()), name)


def remove(person: Person) -> Path:
    """Moves their folder out of the list, and returns where it now is. Nothing is deleted."""
    if person.folder == data_folder():
        raise GlosslineError(f"{person.name} is the first reader, who can be renamed but not removed.")
    kept = data_folder() / "removed-readers" / person.folder.name
    try:
        kept.parent.mkdir(exist_ok=True)
        return person.folder.rename(kept)
    except OSError as error:
        raise GlosslineError(f"{person.folder} can't be moved: {str(error.strerror).lower()}.") from None
