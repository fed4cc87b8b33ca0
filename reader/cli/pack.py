"""`glossline pack`: build term packs from Wikipedia, and install them."""

import argparse
import sys
import time
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

from reader.cli import options
from reader.cli.terminal import print_json, print_text, show_status
from reader.errors import GlosslineError

SECONDS_BETWEEN_UPDATES = 0.2


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("pack", help="build, install or remove term packs from Wikipedia")
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    building = actions.add_parser("build", help="make a pack from a dump; run it again to resume")
    building.add_argument("dump", metavar="DUMP", type=Path, help="MediaWiki XML, plain or .bz2, .gz or .xz")
    building.add_argument("-o", "--out", metavar="FILE", type=Path, help="by default, DUMP's name.glosspack")
    building.add_argument("--title", help="what readers see in the settings")
    building.add_argument("--install", action="store_true", help="also install it")
    building.set_defaults(run=build)
    for name, run, description in (
        ("install", install, "use a pack"),
        ("show", show, "print a pack's senses"),
    ):
        action = actions.add_parser(name, help=description)
        action.add_argument("file", metavar="FILE", type=Path)
        action.set_defaults(run=run)
    options.add_json(action)
    listing = actions.add_parser("list", help="print the installed packs")
    options.add_json(listing)
    listing.set_defaults(run=print_installed)
    removing = actions.add_parser("remove", help="stop using a pack")
    removing.add_argument("title", metavar="TITLE")
    removing.set_defaults(run=remove)


def build(arguments: argparse.Namespace) -> None:
    if not find_spec("mwparserfromhell"):
        raise GlosslineError("Building a pack needs one more library: pip install mwparserfromhell")

    from reader.lexicon.pack import SUFFIX, Pack
    from reader.reading.glosser import Glosser
    from reader.reading.pack_building import build_pack

    name = arguments.dump.name.partition(".")[0] or "pack"
    out = arguments.out or Path(name + SUFFIX)
    shown = 0.0
    try:
        for stage, share, detail in build_pack(arguments.dump, out, arguments.title or out.stem, Glosser()):
            if time.monotonic() > shown + SECONDS_BETWEEN_UPDATES:
                shown = time.monotonic()
                show_status(f"{stage}: {share:.0%}, {detail}")
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on.", file=sys.stderr)
        raise
    finally:
        show_status("")
    with closing(Pack(out)) as pack:
        print_text(f"Terms written to {out}: {len(pack):,}")
    if arguments.install:
        install(argparse.Namespace(file=out))


def install(arguments: argparse.Namespace) -> None:
    from reader.reading import packs
    from reader.reading.reader import Reader

    with Reader() as reader:
        pack = packs.install(reader.packs, arguments.file)
    print_text(f"Installed {pack.title}: {pack.summary}")


def show(arguments: argparse.Namespace) -> None:
    from reader.lexicon.articles import article_url
    from reader.lexicon.pack import Pack

    with closing(Pack(arguments.file)) as pack:
        for term in map(pack.term, pack.names()):
            for article in (article for article in term.articles if article.new):
                sense = pack.sense(term.term, article)
                if arguments.json:
                    described = {"term": term.term, "sense": sense.key, "hint": sense.hint}
                    print_json(described | {"definition": sense.definition, "url": article_url(sense.key)})
                else:
                    print_text(f"{term.term} [{sense.hint}]: {article.title}")


def print_installed(arguments: argparse.Namespace) -> None:
    from reader.reading import packs
    from reader.reading.reader import Reader

    with Reader() as reader:
        installed = packs.installed(reader.packs)
    for pack in installed:
        if arguments.json:
            print_json(pack._asdict() | {"file": str(pack.file)})
        else:
            print_text(f"{pack.title}: {pack.summary}")


def remove(arguments: argparse.Namespace) -> None:
    from reader.reading import packs
    from reader.reading.reader import Reader

    with Reader() as reader:
        packs.remove(reader.packs, arguments.title)
