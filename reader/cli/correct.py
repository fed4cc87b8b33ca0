"""`glossline correct`: record, list, undo and export corrections."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from reader.cli import options
from reader.cli.answering import answer_lines
from reader.cli.terminal import print_json, print_text
from reader.errors import GlosslineError

if TYPE_CHECKING:
    from reader.store.corrections import Correction


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser(
        "correct",
        help="put a wrong meaning right; list, undo or export corrections",
        description="With --json and no action, each line of standard input is "
        '{"text", "start", "end", "sense"}.',
    )
    options.add_json(parser)
    parser.set_defaults(run=record_lines)
    actions = parser.add_subparsers(metavar="ACTION")
    listing = actions.add_parser("list", help="print them, oldest first")
    listing.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON Lines")
    listing.set_defaults(run=print_all)
    undoing = actions.add_parser("undo", help="take corrections back")
    undoing.add_argument("ids", metavar="NUMBER", type=int, nargs="*", help="from the list; or else the last")
    undoing.set_defaults(run=undo)
    exporting = actions.add_parser("export", help="write them to a file, as training data")
    exporting.add_argument("out", metavar="OUT.jsonl", type=Path)
    exporting.set_defaults(run=export)


def _described(correction: Correction) -> str:
    sentence, start, end = correction[:3]
    marked = f"{sentence[:start]}[{correction.word}: {correction.hint}]{sentence[end:]}"
    return f"{correction.id:4}  {' '.join(marked.split())}"


def record_lines(arguments: argparse.Namespace) -> int:
    if not arguments.json:
        raise GlosslineError("Give `glossline correct` either --json or an action: list, undo or export.")

    from reader.reading.corrections import draft_from_request, record
    from reader.reading.glosser import Glosser
    from reader.reading.live_profile import LiveProfile
    from reader.reading.reader import Reader
    from reader.reading.requests import Explainer, parse_json

    reader, glosser = Reader(), Glosser()
    explainer, profile = Explainer(glosser), LiveProfile(reader)

    def answer(line: bytes) -> None:
        drafted = draft_from_request(parse_json(line), explainer, glosser, profile())
        print_json(record(reader.corrections, drafted).as_json())

    with reader:
        return answer_lines(sys.stdin.buffer, answer, as_json=True)


def print_all(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader

    with Reader() as reader:
        for correction in reader.corrections.all():
            print_json(correction.as_json()) if arguments.json else print_text(_described(correction))


def undo(arguments: argparse.Namespace) -> None:
    from reader.reading.corrections import withdraw
    from reader.reading.reader import Reader

    with Reader() as reader:
        if not (ids := arguments.ids or [last.id for last in reader.corrections.all()[-1:]]):
            raise GlosslineError("There are no corrections to undo.")
        for correction in withdraw(reader.corrections, ids):
            print_text(f"Undone: {_described(correction).strip()}")


def export(arguments: argparse.Namespace) -> None:
    from reader.reading import corrections
    from reader.reading.reader import Reader

    with Reader() as reader:
        count = corrections.export(reader.corrections, arguments.out)
    print_text(f"Corrections written to {arguments.out}: {count}")
