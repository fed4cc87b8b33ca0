"""`glossline gloss`: a book's text with its glosses."""

import argparse
import sys
from typing import TYPE_CHECKING

from reader.cli import options
from reader.cli.terminal import print_json, print_text, with_progress

if TYPE_CHECKING:
    from reader.glossing.gloss import Gloss


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("gloss", help="print a book's text with its glosses")
    for add in (
        options.add_book,
        options.add_level,
        options.add_chapter,
        options.add_method,
        options.add_json,
    ):
        add(parser)
    parser.set_defaults(run=run)


def _with_hints(text: str, glosses: list[Gloss]) -> str:
    pieces: list[str] = []
    start = 0
    for gloss in glosses:
        pieces += (text[start : gloss.end], f" [{gloss.hint}]")
        start = gloss.end
    return "".join(pieces) + text[start:]


def run(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader

    analysed = options.open_analysed(arguments.book, arguments.method)
    profile = Reader().profile(arguments.level)
    chapters = options.chosen_chapters(analysed.book, arguments.chapter)
    has_english = False
    glossed = analysed.chapters_glosses(chapters, profile)
    for index, by_paragraph in zip(with_progress(chapters, "Chapter"), glossed, strict=True):
        chapter = analysed.chapter(index)
        if problem := analysed.book.chapter(index).problem:
            print(f"{arguments.book}: {problem}", file=sys.stderr)
        has_english |= chapter.is_english
        for number, glosses in by_paragraph.items():
            text = chapter.paragraphs[number].text
            if arguments.json:
                print_json(
                    {"chapter": index + 1, "text": text, "glosses": [gloss.as_json() for gloss in glosses]}
                )
            else:
                print_text(_with_hints(text, glosses) + "\n")
    if not has_english:
        print(f"{arguments.book} has no glosses here, because the text is not in English.", file=sys.stderr)
