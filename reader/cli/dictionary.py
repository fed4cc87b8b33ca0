"""`glossline dictionary`: the reader's StarDict dictionaries."""

import argparse
from pathlib import Path

from reader.cli import options
from reader.cli.terminal import print_text, show_status
from reader.errors import GlosslineError


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("dictionary", help="add your own StarDict dictionaries to the word card")
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    for name, argument, run, description in (
        ("add", "FILE", add_dictionary, "import one, from its .ifo file"),
        ("remove", "TITLE", remove_dictionary, "remove one"),
        ("show", "WORD", show_entries, "print their entries for a word"),
    ):
        action = actions.add_parser(name, help=description)
        action.add_argument("what", metavar=argument)
        action.set_defaults(run=run)
    actions.add_parser("list", help="print their titles").set_defaults(run=list_dictionaries)


def add_dictionary(arguments: argparse.Namespace) -> None:
    from reader.lexicon.stardict import import_stardict

    try:
        for share in import_stardict(Path(arguments.what)):
            show_status(f"Importing: {share:.0%}")
    finally:
        show_status("")
    list_dictionaries(arguments)


def remove_dictionary(arguments: argparse.Namespace) -> None:
    from reader.lexicon.dictionaries import installed

    named = [each for each in installed() if each.title.casefold() == arguments.what.casefold()]
    if not named:
        raise GlosslineError(
            f"No dictionary is called {arguments.what}; `glossline dictionary list` names them."
        )
    named[0].file.unlink()


def list_dictionaries(_: argparse.Namespace) -> None:
    from reader.lexicon.dictionaries import installed

    for title, size, _file in installed():
        print_text(f"{title}\t{size:,} entries")


def show_entries(arguments: argparse.Namespace) -> None:
    from reader.lexicon.dictionaries import look_up

    for title, text in look_up([arguments.what]):
        print_text(f"{title}\n{text}\n")
