import os
import signal

import pytest
from PySide6.QtCore import QPoint

from reader.books.book import Place
from reader.glossing.profile import KNOWN
from tests.books.fixtures import epub_entries, write_zip
from tests.books.fixtures import page as document
from tests.ui.driver import until
from tests.ui.texts import HARD, long_chapter


def test_pages_turn_by_key_wheel_and_click(read):
    page = read([long_chapter()])
    assert page.moving(page.press, "Right").page == 1
    assert page.moving(page.wheel, 1).page == 2
    assert page.moving(page.click_at, QPoint(page.window.view.width() - 15, 300)).page == 3
    assert page.moving(page.click_at, QPoint(15, 300)).page == 2
    assert page.moving(page.wheel, -1).page == 1
    assert page.moving(page.press, "PgUp").page == 0


@pytest.mark.parametrize("style", ["", "direction: rtl", "writing-mode: vertical-rl"])
@pytest.mark.parametrize("layout", ["one", "two", "scrolled"])
def test_turning_pages_shows_every_word_and_crosses_chapters_both_ways(read, layout, style):
    first = document(long_chapter(14), f"<style>body {{ {style} }}</style>")
    page = read({"a.xhtml": first, "b.xhtml": document(HARD)}, size=(1100, 560))
    page.session.change_appearance(layout=layout)
    views = [page.settle().session.view]
    while (view := page.moving(page.press, "Space")).first.chapter == 0:
        assert view.first == views[-1].last or (layout == "scrolled" and view.first < views[-1].last)
        views.append(view)
    assert len(views) > 1
    assert views[-1].last == Place(0, 13, len(page.session.book.chapter(0).paragraphs[13].text))
    assert page.moving(page.press, "Shift+Space") == views[-1]


def test_the_next_chapter_waits_out_of_sight_and_follows_changes_made_meanwhile(read):
    page = read([HARD, long_chapter(12)])
    waiting = "document.querySelector('.unseen')"
    until(lambda: page.js(f"{waiting}?.hidden === false"))
    assert page.js(f"getComputedStyle({waiting}).visibility") == "hidden"
    page.js(f"{waiting}.id = 'waited'")
    page.session.change_appearance(size=30)
    page.session.mark(["lugubrious"], KNOWN, "")
    view = page.settle().moving(page.press, "Space")
    assert page.js("page.chapter.frame.id") == "waited"
    assert not page.settle().hint_over("lugubrious")
    page.js("page.chapter.layOut()")
    assert page.settle().session.view == view


def test_a_jump_passes_over_the_chapter_that_waits(read):
    page = read([HARD, long_chapter(2), long_chapter(2, "Last")])
    until(lambda: page.js("Boolean(document.querySelector('.unseen'))"))
    page.moving(page.session.go, Place(2))
    assert page.js("page.chapter.doc.body.textContent").strip().startswith("Last 0")
    assert page.settle().js("document.querySelectorAll('iframe').length") == 1


def test_a_right_to_left_book_goes_forward_to_the_left(read, tmp_path):
    entries = epub_entries({"a.xhtml": document(long_chapter(), attributes='dir="rtl"')})
    entries["OPS/package.opf"] = entries["OPS/package.opf"].replace(
        "<spine", '<spine page-progression-direction="rtl"'
    )
    page = read(write_zip(tmp_path / "rtl.epub", entries))
    assert page.moving(page.press, "Left").page == 1
    assert page.moving(page.click_at, QPoint(15, 300)).page == 2


def test_the_place_survives_changes_of_layout(read):
    page = read([long_chapter(60)])
    for _ in range(4):
        place = page.moving(page.press, "Right").first
    for change in ({"size": 31}, {"layout": "scrolled"}, {"mode": "beside"}, {"layout": "two", "size": 14}):
        page.session.change_appearance(**change)
        assert page.settle().session.shows(place)
    page.moving(page.window.resize, 700, 500)
    assert page.settle().session.shows(place)


def test_a_renamed_book_reopens_where_it_was_left(read):
    page = read([HARD, long_chapter()])
    for _ in range(3):
        view = page.moving(page.press, "Right")
    page.window.close()
    assert read().session.view == view
    renamed = page.session.book.path.rename(page.session.book.path.with_name("renamed.epub"))
    assert read(renamed).session.view == view


def test_a_crashed_page_comes_back_at_the_same_place(read):
    page = read([long_chapter()])
    view = page.moving(page.press, "Right")
    process = page.window.view.page().renderProcessPid()
    page.session.view = None
    os.kill(process, signal.SIGKILL)
    assert until(lambda: page.session.view) == view
    assert page.window.view.page().renderProcessPid() != process
    assert page.settle().hints()
    assert page.moving(page.press, "Right").page == 2


def test_a_fixed_page_is_scaled_to_fit_and_its_words_can_be_looked_up(read):
    fixed = document(HARD, '<meta name="viewport" content="width=2000, height=1000"/>')
    page = read({"a.xhtml": fixed}, metadata='<meta property="rendition:layout">pre-paginated</meta>')
    box = page.js("page.chapter.frame.getBoundingClientRect()")
    assert box["width"] == pytest.approx(2 * box["height"], abs=1)
    assert 0 <= box["left"] < box["right"] <= page.window.view.width()
    assert page.boxes(".underline")
    assert page.open_card("lugubrious").hint.text()


def test_the_progress_bar_shows_and_sets_the_place(read):
    page = read([long_chapter(), long_chapter(name="Section")])
    assert "min left in chapter" in page.window.progress.remaining.text()
    slider = page.window.progress.slider
    assert page.moving(slider.setValue, slider.maximum() * 3 // 4).first.chapter == 1
    assert 0.65 < slider.value() / slider.maximum() <= 0.76
    assert page.moving(page.press, "Alt+Left").first == Place(0)


def test_the_ruler_moves_a_line_at_a_time(read):
    page = read([long_chapter()])
    top = "document.getElementById('ruler').getBoundingClientRect().top"
    page.press("R")
    first = page.js(top)
    page.press("Down")
    assert 30 < page.js(top) - first < 50
    assert page.session.view.page == 0
