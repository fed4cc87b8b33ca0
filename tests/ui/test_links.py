from PySide6.QtGui import QDesktopServices

from reader.books.book import Place
from tests.books.fixtures import PNG
from tests.books.fixtures import page as document
from tests.ui.driver import until
from tests.ui.texts import long_chapter


def test_a_footnote_pops_up_whole(read):
    text = '<p>A claim.<a epub:type="noteref" href="c2.xhtml#n1">1</a></p>'
    page = read([text, '<p><a id="n1" href="c1.xhtml">1</a> The &lt;b&gt;whole&lt;/b&gt; note.</p>'])
    page.click_link()
    until(page.window.link_card.isVisible)
    assert "The <b>whole</b> note." in page.window.link_card.text.text()
    assert page.session.place.chapter == 0


def test_back_returns_from_a_link(read):
    page = read(
        ['<p>See <a href="c2.xhtml#far">the ending</a>.</p>', long_chapter() + '<h2 id="far">Ending</h2>']
    )
    page.moving(page.click_link)
    assert page.session.shows(Place(1, 30))
    assert page.moving(page.window.top_bar.back_button.click).first == Place(0)
    assert not page.window.top_bar.back_button.isVisible()


def test_a_link_can_be_followed_from_the_keyboard(read):
    page = read(['<p>See <a href="c2.xhtml">the ending</a>.</p>', "<p>The end.</p>"])
    page.press("Tab")
    until(lambda: page.js("page.chapter.doc.activeElement.localName") == "a")
    assert page.moving(page.press, "Return").first.chapter == 1


def test_a_web_link_opens_only_when_the_reader_agrees(read, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    page = read(['<p>See <a href="https://example.invalid/page">the site</a>.</p>'])
    page.click_link()
    until(page.window.link_card.isVisible)
    assert not opened
    page.window.link_card.go_button.click()
    assert opened == ["https://example.invalid/page"]


def test_a_picture_is_enlarged_by_a_click(read):
    page = read({"a.xhtml": document('<img src="p.png" width="200" height="200" alt=""/>'), "p.png": PNG})
    is_open = "document.getElementById('zoom').open"
    page.click_link("img")
    until(lambda: page.js(is_open))
    page.press("Esc")
    until(lambda: not page.js(is_open))
