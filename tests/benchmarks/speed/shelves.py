"""A large glossary and a large library, beside empty ones."""

import os
import shutil
from statistics import median
from unittest.mock import patch

from reader.glossing.profile import KNOWN, LEARNING
from reader.lexicon.lexicon import Lexicon
from reader.reading.reader import Reader
from reader.store.library import Library, Shelved
from tests.benchmarks.speed.bench import STORY, Row, prompt_row, ratio_row
from tests.benchmarks.speed.opening import MOST_SLOWDOWN
from tests.benchmarks.speed.programs import glossline
from tests.benchmarks.speed.reading import time_actions

ENTRIES = 100_000
BOOKS = 5_000


def _reader_in(home):
    with patch.dict(os.environ, GLOSSLINE_HOME=str(home)):
        return Reader()


def _first_page_row(bench, measure, full):
    def seconds(original):
        home = shutil.copytree(original, bench.new_home(), dirs_exist_ok=True)
        with glossline(bench, home, bench.books[STORY]) as opened:
            return opened.seconds

    _reader_in(empty := bench.new_home()).close()
    _, *pairs = ((seconds(full), seconds(empty)) for _ in range(max(bench.options.runs, 2)))
    large, small = map(median, zip(*pairs, strict=True))
    return ratio_row(f"first open, by size: {measure}", large, small, MOST_SLOWDOWN, "an empty one")


def glossary(bench):
    story = bench.books[STORY].read_text(encoding="utf-8").lower()
    every_lemma = dict.fromkeys(sense.lemma for sense in Lexicon().all_senses())
    lemmas = [lemma for lemma in every_lemma if lemma not in story][:ENTRIES]
    (word_list := bench.folder / "list.txt").write_text("\n".join(lemmas), encoding="utf-8")
    seconds, _ = bench.command(bench.new_home(), "known", "import", word_list)
    yield Row(f"`known import` of {ENTRIES:,} words", f"{seconds:.1f} s")

    with _reader_in(home := bench.new_home()) as reader:
        reader.mark(lemmas, KNOWN)
        reader.mark(lemmas[::100], LEARNING)
    size = f"a glossary of {ENTRIES:,}"
    for action, *rest in (("list",), ("export", bench.folder / "all.csv")):
        yield Row(f"`known {action}`: {size}", f"{bench.command(home, 'known', action, *rest)[0]:.2f} s")
    yield _first_page_row(bench, size, home)
    for action, times in time_actions(bench, home, "tend_glossary", bench.books[STORY]).items():
        measure = f"{action}: {size}"
        yield prompt_row(measure, times) if len(times) > 1 else Row(measure, f"{times[0]:.1f} s")


def library(bench):
    with _reader_in(home := bench.new_home()) as reader, reader.database.transaction():
        for number in range(BOOKS):
            book = Shelved(f"{number:032x}", home / f"{number}.epub", f"Book {number}", "", "{}", 0.5)
            Library(reader.database).remember(book)
    yield _first_page_row(bench, f"a library of {BOOKS:,}", home)
