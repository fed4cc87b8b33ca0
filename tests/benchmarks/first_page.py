"""Time from starting the process to the first page and its glosses, beside a bare Qt window with a page.

python -m tests.benchmarks.first_page [BOOK] [--runs N]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

BARE = """
import json, os, time
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

def finish():
    print(json.dumps({"page": time.time()}), flush=True)
    application.quit()

application = QApplication([])
view = QWebEngineView()
view.loadFinished.connect(finish)
view.setHtml("<p>A heron stood in the mire.</p>")
view.resize(1140, 820)
view.show()
application.exec()
"""

GLOSSLINE = """
import json, sys, time
from tests.e2e.launch import launch

def watch(window):
    times = {}

    def finish(count):
        if "glosses" not in times:
            times["glosses"] = time.time()
            assert count, "the first page has no glosses; choose another book"
            print(json.dumps(times), flush=True)
            window.close()

    window.session.moved.connect(lambda: times.setdefault("page", time.time()))
    window.view.glosses_drawn.connect(finish)

launch(sys.argv[1:], watch)
"""


def seconds_to(program: str, home: str, *arguments: str) -> dict[str, float]:
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "GLOSSLINE_HOME": home}
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        environment["QTWEBENGINE_DISABLE_SANDBOX"] = "1"
    start = time.time()
    run = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    if not run.stdout:
        sys.exit(run.stderr)
    return {event: moment - start for event, moment in json.loads(run.stdout).items()}


def main() -> None:
    novel = Path(os.environ.get("GLOSSLINE_CORPORA", ""), "books/novels/pride-and-prejudice.epub")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", nargs="?", default=str(novel))
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()

    times: dict[str, list[float]] = {}
    # As in an installed copy, the code is compiled already: the first round does that, and isn't counted.
    compiled = tempfile.TemporaryDirectory()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = compiled.name
    for _ in range(1 + arguments.runs):
        with tempfile.TemporaryDirectory() as home:
            for name, program in (("bare window", BARE), ("first open", GLOSSLINE), ("reopening", GLOSSLINE)):
                for event, seconds in seconds_to(program, home, arguments.book).items():
                    times.setdefault(f"{name}, to the {event}", []).append(seconds)
    bare = median(times["bare window, to the page"][1:])
    for name, (_, *seconds) in times.items():
        print(f"{name:28} {median(seconds):5.2f} s  {median(seconds) / bare:4.1f} times the bare window")


if __name__ == "__main__":
    main()
