"""The window and the commands with a glossary of 100,000 entries, beside an empty one.

python -m tests.benchmarks.glossary [--runs N]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from reader.folders import RESOURCES
from reader.glossing.profile import KNOWN, LEARNING
from reader.lexicon.lexicon import Lexicon
from reader.reading.reader import Reader
from reader.reading.transfer import export_words, import_words
from reader.ui import app
from tests.benchmarks.first_page import GLOSSLINE, seconds_to

ENTRIES = 100_000
STORY = RESOURCES / "sample" / "story.txt"


def timed(name, action, runs=1):
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    print(
        f"{name:34} {1000 * median(seconds):8.1f} ms" + f"  (slowest {1000 * max(seconds):.1f})" * (runs > 1)
    )


def fill(folder):
    story = STORY.read_text(encoding="utf-8").lower()
    lemmas = [
        lemma
        for lemma in dict.fromkeys(sense.lemma for sense in Lexicon().all_senses())
        if lemma not in story
    ]
    (path := folder / "list.txt").write_text("\n".join(lemmas[:ENTRIES]), encoding="utf-8")
    with Reader() as reader:
        timed("import", lambda: import_words(reader, path))
        reader.mark(lemmas[: ENTRIES + 100], KNOWN)
        reader.mark(lemmas[:ENTRIES:100], LEARNING)
        print(f"{len(reader.glossary.marks()):,} entries")
        timed("export as CSV", lambda: export_words(reader, folder / "all.csv"))
        timed("verified backup", reader.database.back_up)


def in_the_window():
    glosser, application = app.start_glosser(), app.start_qt()
    from tests.ui.driver import open_window, until

    page = open_window(glosser, STORY).settle()
    card = page.open_card("placid")
    met, statuses = card.met, iter([KNOWN, LEARNING] * 10)
    timed("marking a word", lambda: page.session.mark([met.lemma], next(statuses), "", met=met), 20)
    page.settle()
    dialog = page.window.learning.open("glossary")

    def drawn(action):
        return lambda: (action(), application.processEvents(), dialog.repaint())

    timed("searching", drawn(lambda: (dialog.search.setText("ing"), dialog.tabs.chosen.emit(""))), 5)
    timed("listing all", drawn(lambda: (dialog.search.clear(), dialog.tabs.chosen.emit(""))), 5)
    timed("scrolling to the end", drawn(dialog.table.scrollToBottom))
    timed("selecting all", drawn(dialog.table.selectAll))
    for name, target in (("marking all", dialog.marking[LEARNING]), ("undoing that", dialog.undo_button)):
        timed(name, lambda target=target: (target.click(), until(lambda: not dialog.is_busy)))
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        os.environ["GLOSSLINE_HOME"] = full
        fill(Path(full))
        pairs = [
            [seconds_to(GLOSSLINE, home, str(STORY))["glosses"] for home in (empty, full)]
            for _ in range(runs)
        ]
        print(f"first glossed page: {median(large / small for small, large in pairs):.2f} times as long")
        in_the_window()


if __name__ == "__main__":
    main()
