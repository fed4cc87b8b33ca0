import socket
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from reader.ui.session import SAMPLE_STORY
from tests.books.fixtures import build_epub
from tests.books.fixtures import page as document
from tests.ui.driver import pause, until
from tests.ui.texts import HARD


def test_a_first_run_opens_the_sample_story(read):
    page = read()
    assert page.session.book.path == SAMPLE_STORY
    assert page.hints()


def test_a_book_opens_from_the_dialog(read, tmp_path, monkeypatch):
    page = read()
    path = build_epub(tmp_path / "chosen.epub", [HARD], title="<i>Chosen</i>")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    page.moving(page.press, "Ctrl+O")
    assert "<i>Chosen</i>" in page.window.top_bar.title.text()


def test_keys_turn_the_pages_of_a_book_that_opened_behind_another_window(read, tmp_path, qtbot):
    page = read([HARD])
    qtbot.addWidget(other := QWidget())
    other.show()
    other.activateWindow()
    until(other.isActiveWindow)
    page.moving(page.session.open_file, build_epub(tmp_path / "next.epub", ["<p>Hello.</p>", HARD]))
    page.window.activateWindow()
    until(page.window.isActiveWindow)
    assert page.moving(page.press, "Right").first.chapter == 1


def test_a_book_opens_when_dropped_on_the_page(read, tmp_path):
    page = read()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(build_epub(tmp_path / "dropped.epub", [HARD])))])
    at = QPointF(page.window.rect().center())
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(at, *how), QDropEvent(at, *how)):
        QApplication.sendEvent(page.window.windowHandle(), event)
    until(lambda: page.session.book.path.name == "dropped.epub")
    assert page.settle().hint_over("lugubrious")


def test_a_missing_book_gets_a_sentence_and_the_window_stays_usable(read, tmp_path):
    page = read(tmp_path / "gone.epub")
    assert page.is_told("gone.epub was not found.")
    page.moving(page.window.library.sample_button.click)
    assert page.settle().hints()


def test_a_damaged_book_leaves_the_open_one_as_it_was(read, tmp_path):
    page = read([HARD])
    (tmp_path / "paper.epub").write_bytes(b"%PDF-1.7")
    page.session.open_file(tmp_path / "paper.epub")
    assert page.is_told("paper.epub is a PDF")
    assert page.open_card("mire").hint.text()


def test_each_book_keeps_its_own_style_sheet(read, tmp_path):
    def styled(name, alignment):
        chapter = document(HARD, '<link rel="stylesheet" href="style.css"/>')
        return build_epub(
            tmp_path / name, {"a.xhtml": chapter, "style.css": f"p {{ text-align: {alignment} }}"}
        )

    page = read(styled("one.epub", "right"))
    alignment = "getComputedStyle(page.chapter.doc.querySelector('p')).textAlign"
    assert page.js(alignment) == "right"
    page.session.open_file(styled("two.epub", "center"))
    until(lambda: page.session.book.path.name == "two.epub")
    assert page.settle().js(alignment) == "center"


def test_a_book_runs_no_script_and_opens_no_connection(read):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        script = "top.document.title = 'ran'"
        head = (
            f'<link rel="preconnect" href="{url}"/><link rel="prefetch" href="{url}"/>'
            f'<link rel="stylesheet" href="{url}"/><link rel="stylesheet" href="style.css"/>'
            f'<meta http-equiv="refresh" content="0; url={url}"/><script src="code.js"></script>'
        )
        body = (
            f'{HARD}<script>{script}</script><img src="{url}" onerror="{script}"/>'
            f'<iframe src="{url}"></iframe><iframe src="picture.svg"></iframe>'
            f'<object data="picture.svg"></object><video src="{url}"></video>'
        )
        picture = (
            f'<svg xmlns="http://www.w3.org/2000/svg"><script>{script}</script><image href="{url}"/></svg>'
        )
        style = f"@import url({url}); p {{ background: url({url}) }}"
        page = read(
            {"a.xhtml": document(body, head), "code.js": script, "picture.svg": picture, "style.css": style}
        )
        # The page must be safe even if a script gets past the parser.
        element = f"Object.assign(page.chapter.doc.createElement('script'), {{text: {script!r}}})"
        page.js(f"page.chapter.doc.body.append({element})")
        pause(300)
        assert page.hint_over("lugubrious")
        assert page.js("document.title") == "Page"
        with pytest.raises(BlockingIOError):
            server.accept()


def test_export_writes_the_glosses_into_a_copy(read, tmp_path, monkeypatch):
    page = read([HARD])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.epub"), ""))
    page.window.commands["export"].trigger()
    assert page.is_told("Saved as out.epub.")
    with ZipFile(tmp_path / "out.epub") as copy:
        assert page.hint_over("lugubrious").encode() in copy.read("OPS/c1.xhtml")
