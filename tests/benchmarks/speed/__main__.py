"""Times what a reader does, through the window, the commands and the service, and prints a Markdown table."""

import argparse
import sys
import time

from tests.benchmarks.speed import commands, opening, parsing, reading, service, shelves
from tests.benchmarks.speed.bench import NOVEL, ONE_FILE, PEPYS, STORY, Bench
from tests.benchmarks.speed.programs import CALIBRE

USUAL = (
    opening.opening,
    opening.idle,
    reading.actions,
    reading.endurance,
    commands.quick,
    commands.gloss,
    commands.growth,
    shelves.glossary,
    shelves.library,
    service.service,
)
SECTIONS = {section.__name__: section for section in (*USUAL, parsing.parsing)}
BOOKS = {"story": STORY, "novel": NOVEL, "pepys": PEPYS, "one-file": ONE_FILE}
VERDICTS = {True: "yes", False: "**no**", None: ""}


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", choices=SECTIONS, help="without any, all but parsing")
    add("--books", nargs="+", choices=BOOKS, default=BOOKS, help="for opening and actions")
    add("--gloss-book", help="the novel for gloss, in place of Pride and Prejudice")
    add("--runs", type=int, default=3, help="how many a median is taken of")
    add("--baseline-python", default=sys.executable, help="one that has torch and transformers")
    options = parser.parse_args()
    options.books = [BOOKS[name] for name in options.books]
    return options


def main():
    options = _options()
    if not CALIBRE:
        print("calibre's ebook-viewer is not installed, so nothing is compared with it.", file=sys.stderr)
    print("| measure | target | result | met |\n|---|---|---|---|", flush=True)
    with Bench(options) as bench:
        for section in map(SECTIONS.get, options.sections) if options.sections else USUAL:
            start = time.monotonic()
            for row in section(bench):
                print(f"| {row.measure} | {row.target} | {row.result} | {VERDICTS[row.met]} |", flush=True)
            print(f"({section.__name__} took {time.monotonic() - start:.0f} s)", file=sys.stderr)


main()
