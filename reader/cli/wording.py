"""`glossline language`, `hint` and `dictionary`: what words are explained with."""

import argparse
from pathlib import Path

from reader.cli import options
from reader.cli.terminal import print_text, show_status
from reader.errors import GlosslineError


def add_parser(commands: options.Commands) -> None:
    language = commands.add_parser("language", help="show hints in your own language")
    language.add_argument("name", metavar="LANGUAGE", nargs="?", help="a name or code; without it, list them")
    language.add_argument("--with-english", action="store_true", help="show the English hint too")
    language.add_argument("--fetch", action="store_true", help="first get the languages (about 40 MB)")
    language.set_defaults(run=choose_language)

    hint = commands.add_parser("hint", help="write your own hint for a sense, or list those you have written")
    hint.add_argument("sense", metavar="SENSE", nargs="?", help="its key, as `explain --json` gives it")
    hint.add_argument("hint", metavar="HINT", nargs="*", help="without it, the dictionary's hint comes back")
    hint.set_defaults(run=write_hint)

    dictionary = commands.add_parser("dictionary", help="add your own StarDict dictionaries to the word card")
    actions = dictionary.add_subparsers(metavar="ACTION", required=True)
    for name, argument, run, description in (
        ("add", "FILE", add_dictionary, "import one, from its .ifo file"),
        ("remove", "TITLE", remove_dictionary, "remove one"),
        ("show", "WORD", show_entries, "print their entries for a word"),
    ):
        action = actions.add_parser(name, help=description)
        action.add_argument("what", metavar=argument)
        action.set_defaults(run=run)
    actions.add_parser("list", help="print their titles").set_defaults(run=list_dictionaries)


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
