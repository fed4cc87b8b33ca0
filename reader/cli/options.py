"""Options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from reader.errors import GlosslineError
from reader.glossing.choosers import DEFAULT_METHOD, METHODS
from reader.lexicon.sense import LEVELS

if TYPE_CHECKING:
    from reader.books.book import Book
    from reader.reading.analysed_book import AnalysedBook

type Commands = "argparse._SubParsersAction[argparse.ArgumentParser]"


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def add_book(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK", type=Path, help="an EPUB or plain-text file")


def add_chapter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--chapter", metavar="N", type=int, help="only this chapter, counting from 1")


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=str.upper, choices=LEVELS, help="instead of the stored level")


def add_method(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD, help="how senses are chosen")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON Lines")


def open_analysed(path: Path, method: str = DEFAULT_METHOD) -> AnalysedBook:
    from reader.books import open_book

    # The book goes first, so that a bad file is refused before the model loads.
    book = open_book(path)

    from reader.reading.analysed_book import AnalysedBook
    from reader.reading.glosser import Glosser

    return AnalysedBook(book, Glosser(method))


def chosen_chapters(book: Book, number: int | None) -> range:
    count = len(book.chapter_titles)
    if number is None:
        return range(count)
    if not 1 <= number <= count:
        raise GlosslineError(f"{book.path} has no chapter {number}; its chapters run from 1 to {count}.")
    return range(number - 1, number)
