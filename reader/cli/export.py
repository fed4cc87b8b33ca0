"""`glossline export`: a copy of a book with its glosses built in."""

import argparse
from pathlib import Path

from reader.cli import options
from reader.cli.terminal import with_progress


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("export", help="write an EPUB with the glosses built in, for another reader")
    options.add_book(parser)
    parser.add_argument("out", metavar="OUT.epub", type=Path)
    options.add_level(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader

    analysed = options.open_analysed(arguments.book)
    progress = with_progress(analysed.book.chapter_titles, "Chapter")
    analysed.export(arguments.out, Reader().profile(arguments.level), lambda _: next(progress, None))
