"""What a reader does in each run of the program: `python -m tests.e2e.visits NAME [BOOK]`."""

import os
import signal
import sys
import traceback

from tests.e2e.launch import launch


def keywords(page):
    return {entry.title for entry in page.settle().window.keywords.list.entries} & {"whale", "garden"}


def first(page):
    assert page.hint_over("relinquish")
    assert keywords(page) == {"whale"}
    page.open_card("relinquish").known_button.click()
    assert not page.settle().hint_over("relinquish")
    page.moving(page.press, "Right")
    assert keywords(page) == {"garden"}
    os.kill(os.getpid(), signal.SIGKILL)


def second(page):
    assert page.session.place.chapter == 1
    assert page.hint_over("lugubrious")
    assert not page.hint_over("relinquished")
    page.moving(page.press, "Left")
    assert not page.settle().hint_over("relinquish")
    assert keywords(page) == {"whale"}
    page.press("Ctrl+Q")


def visit(window):
    from tests.ui.driver import Driver

    try:
        globals()[sys.argv[1]](Driver(window).settle())
    except Exception:
        traceback.print_exc()
        os._exit(1)


if __name__ == "__main__":
    launch(sys.argv[2:], visit)
