"""`glossline language`: hints in the reader's own language."""

import argparse

from reader.cli import options
from reader.cli.terminal import print_text, show_status
from reader.errors import GlosslineError


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("language", help="show hints in your own language")
    parser.add_argument("name", metavar="LANGUAGE", nargs="?", help="a name or code; without it, list them")
    parser.add_argument("--with-english", action="store_true", help="show the English hint too")
    parser.add_argument("--fetch", action="store_true", help="first get the languages (about 40 MB)")
    parser.set_defaults(run=choose_language)


def _fetch_languages() -> None:
    from reader.lexicon.lexicon import Lexicon
    from reader.lexicon.omw import fetch_languages
    from reader.lexicon.translations import translations_file

    try:
        for doing, share in fetch_languages(Lexicon(), translations_file()):
            show_status(f"{doing}: {share:.0%}")
    finally:
        show_status("")


def choose_language(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader
    from reader.reading.wordings import ENGLISH

    if arguments.fetch:
        _fetch_languages()
    with Reader() as reader:
        wanted, languages = (arguments.name or "").casefold(), reader.wordings.languages()
        if wanted in (ENGLISH, "english", "en"):
            return reader.wordings.choose_language(ENGLISH, False)
        if not languages:
            raise GlosslineError("No languages are here yet; get them with `glossline language --fetch`.")
        if not wanted:
            for code, name, coverage in languages:
                print_text(
                    f"{'*' if code == reader.wordings.language[0] else ' '} {code:9}{coverage:4.0%}  {name}"
                )
            return None
        named = [each.code for each in languages if wanted in each.name.casefold()]
        codes = [each.code for each in languages if each.code == wanted] or named
        if len(codes) != 1:
            choice = f"it could be {' or '.join(codes)}" if codes else "`glossline language` lists them"
            raise GlosslineError(f"{arguments.name} does not name one language; {choice}.")
        return reader.wordings.choose_language(codes[0], arguments.with_english)
