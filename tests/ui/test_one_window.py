import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PySide6.QtCore import QFileSystemWatcher
from PySide6.QtGui import QFileOpenEvent

from reader.ui import inbox as inbox_module
from reader.ui.inbox import Inbox
from tests.books.fixtures import build_epub
from tests.ui.driver import until

ENVIRONMENT = {"PYTHONPATH": str(Path(__file__).parents[2])}
HOLD_THE_INBOX = """
from reader.ui.inbox import Inbox
inbox = Inbox()
print(inbox.hand_over(None), flush=True)
input()
"""


def python(*arguments, **options):
    return subprocess.Popen([sys.executable, *arguments], env=os.environ | ENVIRONMENT, **options)


def claimed():
    inbox = Inbox()
    assert not inbox.hand_over(None) and inbox.is_ours
    return inbox


@pytest.fixture
def running(read, qapp):
    driver = read(["<p>The first book.</p>"])
    qapp.receive_books(claimed())
    yield driver
    for watcher in qapp.findChildren(QFileSystemWatcher):
        watcher.removePaths(watcher.directories())


@pytest.fixture
def second_book(tmp_path):
    return build_epub(tmp_path / "zweites Büchlein & co.epub", ["<p>The second book.</p>"])


def start_again(*arguments, **options):
    process = python("-m", "reader", *arguments, **options)
    until(lambda: process.poll() is not None)
    assert process.returncode == 0


def test_a_second_start_opens_its_book_in_the_running_window(running, second_book):
    running.window.showMinimized()
    start_again(second_book.name, cwd=second_book.parent)
    until(lambda: running.session.book.path == second_book)
    assert not running.window.isMinimized()


def test_a_second_start_without_a_readable_book_leaves_the_first_open(running, tmp_path):
    book = running.session.book
    start_again()
    start_again(str(tmp_path / "gone.epub"))
    until(lambda: "gone.epub" in running.window.notice.sentence.text())
    assert running.session.book is book


def test_the_finder_opens_a_book_in_the_running_window(running, qapp, second_book):
    qapp.sendEvent(qapp, QFileOpenEvent(str(second_book)))
    until(lambda: running.session.book.path == second_book)


def test_a_book_from_the_finder_waits_for_the_window(read, qapp, second_book):
    qapp.sendEvent(qapp, QFileOpenEvent(str(second_book)))
    driver = read(["<p>The first book.</p>"])
    qapp.receive_books(Inbox())
    until(lambda: driver.session.book.path == second_book)


def test_of_many_starts_at_once_one_opens_the_window():
    inboxes, books = [Inbox() for _ in range(8)], [Path(f"{number}.epub").absolute() for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        starts = [pool.submit(inbox.hand_over, book) for inbox, book in zip(inboxes, books, strict=True)]
        until(lambda: len(list(inboxes[0].folder.glob("*.request"))) == 7)
        (owner,) = (inbox for inbox in inboxes if inbox.is_ours)
        taken = [request.book for request in owner.take()]
    assert [start.result() for start in starts] == [inbox is not owner for inbox in inboxes]
    assert sorted([*taken, books[inboxes.index(owner)]]) == books


def test_a_start_takes_over_from_a_window_that_is_killed():
    inbox = Inbox()
    with python("-c", HOLD_THE_INBOX, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline().strip() == b"False"
        with ThreadPoolExecutor(1) as pool:
            start = pool.submit(inbox.hand_over, Path("book.epub"))
            until(lambda: list(inbox.folder.glob("*.request")))
            first.kill()
    assert not start.result() and inbox.is_ours
    assert not list(inbox.take())


def test_a_stuck_window_does_not_keep_the_reader_out(monkeypatch):
    monkeypatch.setattr(inbox_module, "PATIENCE_SECONDS", 0.05)
    stuck = claimed()
    assert not Inbox().hand_over(Path("book.epub"))
    assert not list(stuck.folder.glob("*.request"))


@pytest.mark.parametrize("variable", ["GLOSSLINE_HOME", "GLOSSLINE_READER", "WAYLAND_DISPLAY"])
def test_another_home_reader_or_screen_has_its_own_window(monkeypatch, tmp_path, variable):
    first = claimed()
    monkeypatch.setenv(variable, str(tmp_path / "other"))
    assert claimed().folder != first.folder


def test_old_and_damaged_requests_are_dropped():
    inbox = claimed()
    (inbox.folder / "1.request").write_text(f'["old.epub", "", {time.time() - 3600}]')
    (inbox.folder / "2.request").write_bytes(b"\0\0")
    assert not list(inbox.take())
    assert not list(inbox.folder.glob("*.request"))


def test_the_window_opens_where_there_can_be_no_inbox(home):
    home.mkdir()
    (home / "cache").write_text("a file in the folder's way")
    assert not Inbox().hand_over(None)
