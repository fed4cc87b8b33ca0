import signal
import subprocess
import sys
from pathlib import Path

from tests.books.fixtures import build_epub

CHAPTERS = [
    "<p>The whale would not relinquish the ship. The men feared the whale, and the whale knew it.</p>",
    "<p>She relinquished her garden to a lugubrious man. He loved the garden, and the garden grew.</p>",
]


def visit(*arguments):
    command = [sys.executable, "-m", "tests.e2e.visits", *map(str, arguments)]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=180)
    for sign_of_trouble in ("Traceback", "Uncaught", "QObject::", "Expect troubles"):
        assert sign_of_trouble not in run.stderr, run.stderr
    return run.returncode


def test_a_known_word_and_the_place_survive_a_kill(tmp_path):
    assert visit("first", build_epub(tmp_path / "book.epub", CHAPTERS)) == -signal.SIGKILL
    assert visit("second") == 0
