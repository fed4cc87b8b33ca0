from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from reader.ui.article import ArticleDialog
from reader.ui.files import add_to_library
from tests.books.fixtures import build_epub
from tests.books.fixtures import page as document
from tests.ui.driver import until
from tests.ui.texts import CROWDED, long_chapter

EASY = "<p>The boy and the girl went to the shop. They had some milk, and then they went home.</p>"


def tiles(page):
    if not page.window.library.isVisible():
        page.press("Ctrl+L")
    return page.settle().window.library.grid.tiles


def red_picture():
    picture, buffer = QImage(20, 30, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(Qt.GlobalColor.red)
    picture.save(buffer, "PNG")
    return bytes(buffer.data().data())


def test_books_show_their_cover_progress_and_hardness_for_this_reader(read, tmp_path):
    files = {"a.xhtml": document(CROWDED * 5), "cover.png": red_picture()}
    page = read(files, title="Hard Times", properties={"cover.png": "cover-image"})
    page.moving(page.session.open_file, build_epub(tmp_path / "easy.epub", [EASY * 9] * 2, title="Milk"))
    page.moving(page.press, "]")
    easy, hard = tiles(page)
    assert hard.cover.pixelColor(5, 5) == Qt.GlobalColor.red and not easy.cover
    assert easy.lines[2] == "50% read"
    assert easy.hardness.startswith("Easy") and hard.hardness.startswith("Hard")
    words = ["lugubrious", "taciturn", "obstreperous", "parsimonious", "cantankerous", "curmudgeon"]
    page.session.mark(words, "known", "Marked.")
    assert tiles(page)[1].hardness.startswith("Easy")


def test_a_book_is_found_and_opened_from_the_keyboard(read, tmp_path):
    page = read([EASY], title="Émile")
    page.moving(page.session.open_file, build_epub(tmp_path / "other.epub", [CROWDED], title="Other"))
    assert len(tiles(page)) == 2
    page.press("Ctrl+F")
    QTest.keyClicks(page.window.focusWidget(), "emil")
    assert [tile.book.title for tile in tiles(page)] == ["Émile"]
    page.press("Return")
    until(page.window.view.isVisible)
    assert page.session.book.title == "Émile"


def test_the_pages_keys_rest_while_the_library_shows(read):
    page = read([EASY])
    tiles(page)
    page.press("B")
    page.press("Esc")
    assert page.window.view.isVisible() and page.window.sidebar.isVisible()
    assert not page.window.notes.list.entries


def test_a_moved_book_is_found_again_with_its_place_and_notes(read, tmp_path):
    page = read([long_chapter()])
    view = page.moving(page.press, "Right")
    page.press("B")
    page.window.close()
    (tmp_path / "novels").mkdir()
    moved = page.session.book.path.rename(tmp_path / "novels" / "another name.epub")
    page = read()
    assert (page.session.book.path, page.session.view) == (moved, view)
    assert len(page.window.notes.list.entries) == 1
    assert [tile.book.path for tile in tiles(page)] == [moved]


def test_a_lost_book_stays_in_the_library_and_says_what_to_do(read):
    page = read([EASY])
    tiles(page)
    page.session.book.path.unlink()
    page.press("Esc")
    [tile] = tiles(page)
    assert tile.is_missing and tile.hardness
    page.choose(page.window.library.grid, 0)
    assert page.is_told("book0.epub has moved.")


def test_removing_a_book_keeps_its_file_and_can_be_undone(read):
    page = read([EASY])
    tiles(page)
    page.press("Del")
    assert not tiles(page) and page.session.book.path.exists()
    page.window.notice.undo_button.click()
    assert len(tiles(page)) == 1


def test_a_pasted_article_is_glossed_and_kept(read):
    page = read([EASY])
    QGuiApplication.clipboard().setText("The <b>lugubrious</b> sailor stood in the rain.\nHe went home.")
    page.press("Ctrl+V")
    dialog = until(lambda: page.window.findChild(ArticleDialog))
    dialog.title.setText("../Rain: a story")
    page.moving(dialog.read_button.click)
    assert page.settle().hint_over("lugubrious")
    assert page.find("<b>")
    page.window.close()
    assert "Rain" in read().session.book.title


def test_a_folder_of_books_joins_the_library_behind_the_one_being_read(read, tmp_path):
    page = read([EASY])
    (tmp_path / "shelf" / "deeper").mkdir(parents=True)
    build_epub(tmp_path / "shelf" / "deeper" / "NEW.EPUB", [CROWDED], title="New")
    (tmp_path / "shelf" / "torn.epub").write_bytes(b"PK")
    tiles(page)
    add_to_library(page.session, [tmp_path])
    assert page.is_told("Added 1 book. torn.epub is damaged")
    assert [tile.book.title for tile in tiles(page)] == ["A Book", "New"]
