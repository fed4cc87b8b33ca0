"""`glossline known`: the words marked as known."""

import argparse

from reader.cli import options
from reader.cli.terminal import print_text


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("known", help="add, remove or list the words you know")
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    for name, run, description in (
        ("add", add, "mark words as known"),
        ("remove", remove, "clear that mark"),
    ):
        action = actions.add_parser(name, help=description)
        action.add_argument("words", metavar="WORD", nargs="+")
        action.set_defaults(run=run)
    actions.add_parser("list", help="print them, one a line").set_defaults(run=print_known)


def _lemmas(words: list[str]) -> list[str]:
    from reader.language.lemmas import Lemmatizer
    from reader.language.tokens import plain_form
    from reader.lexicon.lexicon import Lexicon

    lemmatizer = Lemmatizer(Lexicon())
    return [lemmatizer.lemma(" ".join(plain_form(word).split())) for word in words if word.strip()]


def add(arguments: argparse.Namespace) -> None:
    from reader.glossing.profile import KNOWN
    from reader.reading.reader import Reader

    Reader().mark(_lemmas(arguments.words), KNOWN)


def remove(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader

    Reader().mark({*_lemmas(arguments.words), *map(str.lower, arguments.words)}, None)


def print_known(_: argparse.Namespace) -> None:
    from reader.glossing.profile import KNOWN
    from reader.reading.reader import Reader

    marks = Reader().glossary.marks()
    for lemma in sorted({lemma for (lemma, _), status in marks.items() if status == KNOWN}):
        print_text(lemma)
