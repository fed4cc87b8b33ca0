"""`glossline known` and `glossline learning`: the words with each of those marks."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from reader.cli import options
from reader.cli.terminal import print_text
from reader.errors import GlosslineError

if TYPE_CHECKING:
    from reader.reading.reader import Reader


def add_parser(commands: options.Commands) -> None:
    for status, words in (("known", "the words you know"), ("learning", "the words you are learning")):
        parser = commands.add_parser(status, help=f"add, remove, list, import or export {words}")
        parser.set_defaults(status=status)
        actions = parser.add_subparsers(metavar="ACTION", required=True)
        for name, run, description in (
            ("add", add, f"mark words as {status}"),
            ("remove", remove, "clear that mark"),
        ):
            action = actions.add_parser(name, help=description)
            action.add_argument("words", metavar="WORD", nargs="+")
            action.set_defaults(run=run)
        actions.add_parser("list", help="print them, one a line").set_defaults(run=print_words)
        action = actions.add_parser(
            "import", help="take them from text, CSV, TSV, xlsx, a Kindle or KOReader"
        )
        action.add_argument("file", metavar="FILE", type=Path)
        action.set_defaults(run=import_file)
        action = actions.add_parser("export", help="write them as .csv, or as .apkg for Anki")
        action.add_argument("file", metavar="FILE", type=Path)
        action.add_argument("--all", action="store_true", help="in a .csv, both known and learning words")
        action.set_defaults(run=export_file)


def _forms(words: list[str]) -> list[str]:
    from reader.language.tokens import LONGEST_WORD, plain_form

    forms = [" ".join(plain_form(part).split()).strip('"') for word in words for part in word.split(",")]
    for form in filter(None, forms):
        if not any(map(str.isalpha, form)) or not form.isprintable() or len(form) > LONGEST_WORD:
            raise GlosslineError(f"{form[:LONGEST_WORD]!r} is not a word, so nothing was changed.")
    return list(filter(None, forms))


def _headwords(reader: Reader, forms: list[str]) -> list[str]:
    from reader.language.headwords import headword

    return [headword(reader.observer.lemmatizer, form) for form in forms]


def add(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader

    with Reader() as reader, reader.database.transaction():
        forms = _forms(arguments.words)
        lemmas = _headwords(reader, forms)
        # A mark on one of its senses or forms would outrank the new one.
        outranking = reader.glossary.of_lemmas({*forms, *lemmas})
        cleared = {mark.entry: None for mark in outranking if mark.status != arguments.status}
        reader.change({**cleared, **{(lemma, ""): arguments.status for lemma in lemmas}})


def remove(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader

    with Reader() as reader, reader.database.transaction():
        forms = _forms(arguments.words)
        marks = reader.glossary.of_lemmas({*forms, *_headwords(reader, forms)})
        reader.change({mark.entry: None for mark in marks if mark.status == arguments.status})


def print_words(arguments: argparse.Namespace) -> None:
    from reader.store import readers
    from reader.store.database import Database
    from reader.store.glossary import Glossary

    if lemmas := Glossary(Database(readers.current().database)).lemmas(arguments.status):
        print_text("\n".join(lemmas))


def import_file(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader
    from reader.reading.transfer import import_words

    with Reader() as reader:
        print_text("\n".join(import_words(reader, arguments.file, arguments.status).sentences()))


def export_file(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader
    from reader.reading.transfer import export_words

    with Reader() as reader:
        print_text(export_words(reader, arguments.file, None if arguments.all else arguments.status))
