"""From process start until the framebuffer shows the page; memory and idleness once it does."""

import time
from collections import defaultdict
from statistics import median

from tests.benchmarks.speed.bench import NOVEL, ONE_FILE, PEPYS, STORY, Row, ratio_row
from tests.benchmarks.speed.programs import CALIBRE, calibre, glossline

SHARES_OF_CALIBRE = {"first open": 0.5, "reopening": 0.7}
MOST_MEMORY = 1.3
MOST_SLOWDOWN = 1.5
IDLE_SECONDS = 10
MEBIBYTES = "{:.0f} MiB"


def warm_up(bench):
    for program in (glossline, calibre) if CALIBRE else (glossline,):
        with program(bench, bench.new_home(), bench.books[NOVEL]):
            pass


def _visits(bench, book):
    """The medians of what is measured, by program and occasion. The two programs take turns."""
    found = defaultdict(list)
    for _ in range(bench.options.runs):
        home = bench.new_home()
        for occasion in SHARES_OF_CALIBRE:
            with glossline(bench, home, book) as opening:
                found["glosses", occasion].append(opening.seconds)
                found["memory", occasion].append(opening.tree.mebibytes())
            if CALIBRE:
                with calibre(bench, home, book) as opening:
                    found["calibre", occasion].append(opening.seconds)
                    found["calibre's memory", occasion].append(opening.tree.mebibytes())
    return {name: median(values) for name, values in found.items()}


def opening(bench):
    warm_up(bench)
    found = {}
    for name, book in bench.chosen_books.items():
        found[name] = medians = _visits(bench, book)
        for occasion, share in SHARES_OF_CALIBRE.items():
            ours, theirs = medians["glosses", occasion], medians.get(("calibre", occasion))
            yield ratio_row(f"{occasion}: {name}", ours, theirs, share, "calibre")
        ours, theirs = medians["memory", "first open"], medians.get(("calibre's memory", "first open"))
        yield ratio_row(f"memory: {name}", ours, theirs, MOST_MEMORY, "calibre", MEBIBYTES)
    for large, small in ((NOVEL, STORY), (ONE_FILE, STORY), (PEPYS, NOVEL)):
        if large in found and small in found:
            ours, theirs = (found[name]["glosses", "first open"] for name in (large, small))
            yield ratio_row(f"first open, by size: {large}", ours, theirs, MOST_SLOWDOWN, small)


def idle(bench):
    with glossline(bench, bench.new_home(), bench.books[NOVEL]) as opened:
        time.sleep(2)
        before = opened.tree.cpu_seconds()
        time.sleep(IDLE_SECONDS)
        spent = round(1000 * (opened.tree.cpu_seconds() - before))
    # The system counts in ticks of 10 ms.
    yield Row("an idle window", f"{spent} ms of CPU in {IDLE_SECONDS} s", "none (≤ 20 ms)", spent <= 20)
