"""What the sections share: the books, fresh homes, the screen, and the shape of a result."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cached_property
from html import escape
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from reader.books import open_book
from reader.folders import RESOURCES
from tests.benchmarks.corpora import corpus
from tests.benchmarks.speed.screen import Screen
from tests.books.fixtures import build_epub

GLOSSLINE = (sys.executable, "-m", "reader")
STORY, NOVEL, PEPYS, ONE_FILE = "story", "novel", "Pepys", "novel in one file"
PROMPT_MS = 50


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


def ratio_row(measure, ours, theirs, most, whose, unit="{:.2f} s"):
    """`theirs` is None when there was nothing to compare with."""
    target = f"≤ {most} × {whose}"
    if theirs is None:
        return Row(measure, unit.format(ours), target)
    result = f"{unit.format(ours)} against {unit.format(theirs)}: {ours / theirs:.2f} ×"
    return Row(measure, result, target, ours <= most * theirs)


def prompt_row(measure, seconds):
    cuts = quantiles([1000 * each for each in seconds], n=20, method="inclusive")
    median, slow = cuts[9], cuts[18]
    return Row(measure, f"{slow:.0f} ms (median {median:.0f})", f"≤ {PROMPT_MS} ms", slow <= PROMPT_MS)


def paragraphs_of(path):
    book = open_book(path)
    for index in range(len(book.chapter_titles)):
        yield from (each.text for each in book.chapter(index).paragraphs if not each.boilerplate)


class Bench(ExitStack):
    def __init__(self, options):
        super().__init__()
        self.options = options
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        # As in an installed copy, the code is compiled already: each section first runs it uncounted.
        self._environment = {
            "PYTHONPYCACHEPREFIX": str(self.folder / "compiled"),
            **{name: value for name, value in os.environ.items() if name not in _UNUSUAL},
        }

    @cached_property
    def books(self):
        """Copies, because calibre writes into a book."""
        novel = corpus("books/novels/pride-and-prejudice.epub")
        whole = "".join(f"<p>{escape(text)}</p>" for text in paragraphs_of(novel))
        originals = {
            STORY: RESOURCES / "sample" / "story.txt",
            NOVEL: novel,
            PEPYS: corpus("books/novels/pepys-diary.epub"),
        }
        copies = {name: shutil.copyfile(path, self.folder / path.name) for name, path in originals.items()}
        return copies | {ONE_FILE: build_epub(self.folder / "one-file.epub", [whole])}

    @property
    def chosen_books(self):
        return {name: path for name, path in self.books.items() if name in self.options.books}

    @cached_property
    def screen(self):
        return self.enter_context(Screen(self.folder))

    def new_home(self):
        return Path(tempfile.mkdtemp(dir=self.folder))

    def environment(self, home):
        return self._environment | {"GLOSSLINE_HOME": str(home)}

    def on_screen(self, home):
        return self.environment(home) | {"DISPLAY": self.screen.display, "QT_QPA_PLATFORM": "xcb"}

    def command(self, home, *arguments, given=b""):
        """Runs `glossline`. Gives the seconds from process start to exit, and what it printed."""
        start = time.monotonic()
        run = subprocess.run(
            [*GLOSSLINE, *arguments], env=self.environment(home), input=given, capture_output=True
        )
        if run.returncode:
            sys.exit(run.stderr.decode())
        return time.monotonic() - start, run.stdout


_UNUSUAL = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "OMP_NUM_THREADS", "WAYLAND_DISPLAY")
