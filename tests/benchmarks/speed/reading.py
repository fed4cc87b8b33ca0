"""What a reader does in the open window, from the key or click until the framebuffer shows the outcome."""

import json
import subprocess
import sys
import tempfile
from bisect import bisect
from collections import defaultdict

from tests.benchmarks.corpora import corpus
from tests.benchmarks.speed.bench import NOVEL, PEPYS, Row, prompt_row, ratio_row
from tests.benchmarks.speed.opening import MEBIBYTES, MOST_MEMORY
from tests.benchmarks.speed.parsing import public_books
from tests.benchmarks.speed.programs import CALIBRE, calibre, running

BOOKS_OPENED = 20
MOST_GROWTH = 1.05


def _work(bench, home, routine, *books):
    """What hands.py did, and the moments at which the page on the screen changed."""
    command = [sys.executable, "-m", "tests.benchmarks.speed.hands", routine, *books]
    with tempfile.TemporaryFile() as output:
        environment = bench.on_screen(home)
        with running(command, environment, stdout=output, stderr=subprocess.PIPE) as process:
            changes = [moment for moment, _ in bench.screen.changes(lambda: process.poll() is not None)]
            assert not process.returncode, process.stderr.read().decode()
        output.seek(0)
        return list(map(json.loads, output)), changes


def time_actions(bench, home, routine, book):
    """The seconds that each action took, by its name."""
    done, changes = _work(bench, home, routine, book)
    seconds = defaultdict(list)
    for action in done:
        # An earlier change may be only a part of the outcome: the card gone, or a page without its glosses.
        painted = changes[bisect(changes, action["start"]) : bisect(changes, action["end"])]
        seconds[action["name"]].append(max([action["done"], *painted]) - action["start"])
    return seconds


def actions(bench):
    for name, book in bench.chosen_books.items():
        routine, note = ("read_during_analysis", ", during analysis") if name == PEPYS else ("read", "")
        for action, seconds in time_actions(bench, bench.new_home(), routine, book).items():
            if len(seconds) > 1:
                yield prompt_row(f"{action}: {name}{note}", seconds)


def endurance(bench):
    long_novel = corpus("books/novels/war-and-peace.epub")
    others = sorted(set(public_books()) - {long_novel}, key=lambda path: path.name)[:BOOKS_OPENED]
    done, _ = _work(bench, bench.new_home(), "endure", long_novel, *others)
    start, half, end = (each["mebibytes"] for each in done)
    result = f"{start:.0f} MiB at first, {half:.0f} halfway, {end:.0f} at the end"
    target = f"flat (≤ {MOST_GROWTH} × halfway)"
    yield Row("memory over 1,000 page turns and 20 books", result, target, end <= MOST_GROWTH * half)
    if CALIBRE:
        with calibre(bench, bench.new_home(), bench.books[NOVEL]) as opened:
            theirs = opened.tree.mebibytes()
        yield ratio_row("memory after those", end, theirs, MOST_MEMORY, "calibre just opened", MEBIBYTES)
