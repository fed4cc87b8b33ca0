"""The W3C reading-system tests, in the real window. tests/books/test_real_books.py has the rest."""

import csv
import re

import pytest
from PySide6.QtGui import QDesktopServices

from reader.books.book import Place
from tests.ui.driver import until

ALL = "[...page.chapter.doc.querySelectorAll({!r})]"


@pytest.fixture
def w3c(read, corpora):
    """Opens one test after another in the same window."""
    page = read(["<p>Empty.</p>"])
    page.session.change_appearance(glosses_shown=False)

    def show(name, chapter=0):
        path = corpora / "books/w3c" / f"{name}.epub"
        if page.session.book.path != path:
            page.session.open_file(path)
            until(lambda: page.session.book.path == path and page.session.view)
        if page.session.place.chapter != chapter:
            page.moving(page.session.go, Place(chapter))
        return page

    return show


def each(page, selector, expression):
    return page.js(f"{ALL.format(selector)}.map((it) => {expression})")


def styles(page, selector, name):
    return each(page, selector, f"getComputedStyle(it).getPropertyValue('{name}')")


def test_every_test_shows_its_page_and_pictures_and_is_in_the_table(w3c, corpora, pytestconfig):
    with (corpora / "books/w3c/tests.tsv").open(encoding="utf-8") as file:
        tests = [row[:2] for row in csv.reader(file, delimiter="\t")][1:]
    table = (pytestconfig.rootpath / "docs/w3c.md").read_text(encoding="utf-8")
    assert sorted(map(list, re.findall(r"^\| `(\S+)` \| (\w+) \|", table, re.M))) == sorted(tests)
    for name, _ in tests:
        page = w3c(name)
        assert page.js("page.chapter.text.pieces.some((each) => page.chapter.text.rectsIn(each)[0])"), name
        assert all(each(page, "img", "it.naturalWidth && it.getBoundingClientRect().height")), name
        is_error_told = page.window.notice.isVisible() and "errors" in page.window.notice.sentence.text()
        assert is_error_told == (name in ("pub-xml-names", "pub-xml-non-validating_unclosed")), name


def test_fonts_are_loaded_and_used(w3c):
    for name in ("cnt-css-fonts_ot", "cnt-css-fonts_tt", "cnt-css-fonts_woff", "cnt-css-fonts_woff2"):
        assert own_font(w3c(name)) == "loaded", name
    assert own_font(w3c("ocf-font_obfuscation")) == "loaded"
    assert own_font(w3c("ocf-font_obfuscation_bis")) == "error"


def own_font(page):
    font = "[...page.chapter.doc.fonts].find((font) => !font.family.includes('Glossline'))"
    until(lambda: page.js(f"{font}.status") in ("loaded", "error"))
    assert page.js(f"{font}.family").strip('"') in styles(page, "[class^=font-]", "font-family")[0]
    return page.js(f"{font}.status")


def test_sounds_are_decoded(w3c):
    for kind in ("mp3", "mp4", "opus"):
        page = w3c(f"pub-cmt-{kind}")
        each(page, "audio", "(it.preload = 'auto', it.load())")
        until(lambda page=page: each(page, "audio", "it.readyState > 1 || Boolean(it.error)")[0])
        assert each(page, "audio", "it.duration") == [pytest.approx(1.3, abs=0.1)], kind


def test_drawings_and_formulas(w3c):
    for name in ("cnt-svg-css", "cnt-svg-css-inclusion"):
        assert "#star" in styles(w3c(name), ".fil0", "fill")[0]
    assert each(w3c("cnt-svg-css-reference"), "img, .fil0", "it.localName") == ["img"]
    for name in ("cnt-svg-embedded", "cnt-svg-support"):
        assert each(w3c(name), "path", "it.getBoundingClientRect().width")[0] > 100
    base, power = each(w3c("cnt-mathml-support"), "mi:first-child, mn", "it.getBoundingClientRect()")[::2]
    assert power["bottom"] < base["bottom"] - 3


def test_prefixed_styles(w3c):
    for name, chapter, standard, values in (
        ("line-break", 0, "line-break", {"auto", "loose", "normal", "strict"}),
        ("text-align-last", 0, "text-align-last", {"start", "end", "left", "right", "center", "justify"}),
        ("text-combine-horizontal", 0, "text-combine-upright", {"all", "none"}),
        ("text-emphasis", 0, "text-emphasis-style", {"dot", "circle", "double-circle"}),
        ("text-orientation", 1, "text-orientation", {"mixed", "upright"}),
        ("text-underline-position", 1, "text-underline-position", {"under"}),
        ("word-break", 0, "word-break", {"normal", "keep-all", "break-all"}),
        ("writing-mode", 1, "writing-mode", {"vertical-rl"}),
        ("writing-mode", 2, "writing-mode", {"vertical-lr"}),
        ("hyphens", 0, "hyphens", {"none", "manual"}),
    ):
        assert values <= set(styles(w3c(f"css-epub-{name}", chapter), "body *", standard)), name


def test_layout(w3c):
    for flow, is_scrolled in (("paginated", False), ("scrolled-doc", True), ("scrolled-continuous", True)):
        assert w3c(f"lay-pkg-flow-{flow}").js("page.chapter.flow.scrolled") is is_scrolled
    page = w3c("lay-reflow-align-x-center", 1)
    [box] = each(page, "body", "it.getBoundingClientRect()")
    assert box["left"] + box["right"] == pytest.approx(page.js("page.chapter.frame.clientWidth"), abs=2)
    assert styles(w3c("pkg-dir_but_not_content"), "li", "direction") == ["ltr"] * 3
    assert each(w3c("pkg-lang_but_not_content"), "q", "it.matches(':lang(fr)')") == [False]
    for ending, key in (("-default", "Left"), ("_rtl", "Left"), ("_ltr", "Right")):
        page = w3c(f"pkg-spine-progression{ending}")
        assert page.moving(page.press, key).first > Place(0)


def test_links(w3c, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.scheme()))
    for name in ("pub-external-links", "pub-external-links_consent", "pss-support"):
        page, before = w3c(name), list(opened)
        page.click_link()
        until(page.window.link_card.isVisible)
        assert opened == before
        page.window.link_card.go_button.click()
    assert opened == ["https", "mailto"]
    assert page.window.link_card.text.text() == "This text is meant to appear as a footnote."
    page = w3c("pss-support_ignore-title")
    page.window.view.call("go", {"fraction": 1})
    page.js(f"{ALL.format('a')}.at(-1).click()")
    assert not page.settle().window.link_card.isVisible()
    for name in ("pkg-spine-duplicate-item-hyperlink", "pkg-spine-nonlinear-activation"):
        assert page.moving(w3c(name).click_link).first.chapter == 1


def test_a_repeated_page_takes_its_own_bookmark(w3c):
    page = w3c("pkg-spine-duplicate-item-ui", 2).settle()
    page.press("B")
    w3c("nav-access")
    notes = w3c("pkg-spine-duplicate-item-ui", 2).settle().window.notes.list.entries
    assert [entry.value.start for entry in notes] == [Place(2)]


def test_books_with_one_identifier_are_shelved_apart(w3c):
    w3c("pkg-unique-id")
    page = w3c("pkg-unique-id_duplicate")
    page.press("Ctrl+L")
    assert sum("unique" in tile.book.path.name for tile in page.window.library.grid.tiles) == 2
