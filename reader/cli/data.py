"""`glossline backup`, `restore` and `readers`: whose data this is, and keeping it safe."""

import argparse
from pathlib import Path

from reader.cli import options
from reader.cli.terminal import print_text


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("backup", help="save all of your data in one file")
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("file", metavar="FILE", nargs="?", type=Path)
    choice.add_argument("--list", action="store_true", help="list the backups that Glossline made by itself")
    parser.set_defaults(run=run_backup)

    parser = commands.add_parser("restore", help="replace all of your data with a backup")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("file", metavar="FILE", nargs="?", type=Path, help="by default, the last good backup")
    choice.add_argument("--fresh", action="store_true", help="after damage, start afresh instead")
    parser.set_defaults(run=run_restore)

    parser = commands.add_parser("readers", help="the people who share this computer")
    parser.set_defaults(run=run_readers, action="list")
    actions = parser.add_subparsers(metavar="ACTION", dest="action")
    actions.add_parser("list", help="print them, with * before the current one")
    for name, description in (
        ("add", "add a reader, and switch to them"),
        ("use", "switch to a reader"),
        ("rename", "give the current reader this name"),
        ("remove", "take a reader off the list; their data is kept"),
    ):
        actions.add_parser(name, help=description).add_argument("name", metavar="NAME")


def run_backup(arguments: argparse.Namespace) -> None:
    from reader.store import readers
    from reader.store.backups import Backups
    from reader.store.database import Database

    path = readers.current().database
    if arguments.list:
        for backup in Backups(path).all():
            print_text(f"{backup.described}  {backup.path}")
    else:
        Database(path).copy_to(arguments.file)
        print_text(f"Saved everything as {arguments.file}.")


def run_restore(arguments: argparse.Namespace) -> None:
    from reader.reading.restoring import restore, start_afresh
    from reader.store import readers

    path = readers.current().database
    print_text(start_afresh(path) if arguments.fresh else restore(path, arguments.file))


def run_readers(arguments: argparse.Namespace) -> None:
    from reader.store import readers

    match arguments.action:
        case "add":
            readers.choose(readers.add(arguments.name))
        case "use":
            readers.choose(readers.named(arguments.name))
        case "rename":
            readers.rename(readers.current(), arguments.name)
        case "remove":
            print_text(f"Their data is kept in {readers.remove(readers.named(arguments.name))}.")
        case _:
            current = readers.current()
            for person in readers.everyone():
                print_text(f"{'*' if person == current else ' '} {person.name}")
