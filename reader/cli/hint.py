"""`glossline hint`: the reader's own hints."""

import argparse

from reader.cli import options
from reader.cli.terminal import print_text
from reader.errors import GlosslineError


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser(
        "hint", help="write your own hint for a sense, or list those you have written"
    )
    parser.add_argument("sense", metavar="SENSE", nargs="?", help="its key, as `explain --json` gives it")
    parser.add_argument(
        "hint", metavar="HINT", nargs="*", help="without it, the dictionary's hint comes back"
    )
    parser.set_defaults(run=write_hint)


def write_hint(arguments: argparse.Namespace) -> None:
    from reader.lexicon.lexicon import Lexicon
    from reader.reading.reader import Reader

    with Reader() as reader:
        own = reader.wordings.own_hints()
        if not arguments.sense:
            for sense, hint in own.items():
                print_text(f"{sense}\t{hint}")
        elif arguments.sense in own or Lexicon().sense_by_key(arguments.sense):
            reader.wordings.write_hint(arguments.sense, " ".join(arguments.hint))
        else:
            raise GlosslineError(
                f"{arguments.sense} is not a sense key; `glossline explain --json` gives them."
            )
