"""Public books, and the W3C reading-system tests as far as they can be judged without a window."""

import re
import zipfile
from collections import Counter
from string import ascii_uppercase

import pytest
from lxml import etree

from reader.books import open_book
from reader.books.archive import is_external, resolve
from reader.books.book import Place
from tests.books.fixtures import texts

NEVER_SHOWN = ("head", "script", "style", "title", "desc", "metadata", "case", "annotation-xml", "audio")
# The rest take from seconds to a minute; the benchmark reads them.
LARGEST = 900_000


def letters(root):
    etree.strip_elements(root, *(f"{{*}}{name}" for name in NEVER_SHOWN), with_tail=False)
    return "".join("".join(root.itertext()).split())


def parse_independently(page):
    try:
        return etree.fromstring(page, etree.XMLParser(huge_tree=True, remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError:
        return etree.fromstring(page, etree.HTMLParser(encoding="utf-8", remove_comments=True))


def check_all_text(path):
    """The chapters' documents hold the spine's text once, in order; nearly all of it is in paragraphs."""
    book = open_book(path)
    with zipfile.ZipFile(path) as archive:
        pages = [archive.read(item.path) for item in book.package.spine if book.package.is_markup(item)]
    expected = "".join(letters(parse_independently(page)) for page in pages)
    shown, in_paragraphs = "", 0
    for index, paragraphs in enumerate(texts(book)):
        shown += letters(parse_independently(book.chapter(index).document))
        in_paragraphs += len("".join("".join(paragraphs).split()))
    # Brackets are added to formulas.
    same = re.sub(r"\W", "", shown) == re.sub(r"\W", "", expected)
    assert same, path.name
    assert book.language.startswith("ja") or in_paragraphs >= 0.9 * len(expected), path.name
    assert all(book.locate(entry.href).chapter == entry.chapter for entry in book.contents), path.name


def test_every_epub_has_all_its_text(corpora):
    paths = [path for path in (corpora / "books").glob("*/*.epub") if path.stat().st_size < LARGEST]
    assert len(paths) > 100
    for path in paths:
        check_all_text(path)


@pytest.mark.parametrize(
    ("name", "titles"),
    [("pride-1342-0", [f"Chapter {n}" for n in range(1, 62)]), ("devils-dictionary-972", ascii_uppercase)],
)
def test_plain_books_have_all_their_words(corpora, name, titles):
    path = corpora / "books/plain" / f"{name}.txt"
    book = open_book(path)
    chapters = texts(book)
    found = " ".join(text for chapter in chapters for text in chapter)
    assert [title for title in book.chapter_titles if title in titles] == list(titles)
    assert Counter(re.findall(r"[^\W_]+", found)) == Counter(re.findall(r"[^\W_]+", path.read_text("utf-8")))


@pytest.fixture
def w3c(corpora):
    return lambda name: open_book(corpora / "books/w3c" / f"{name}.epub")


def whole_text(book):
    return " ".join(text for chapter in texts(book) for text in chapter)


def used_resources(book):
    """What the chapters' documents and style sheets ask for, by URL."""
    found = {}
    for index in range(len(book.chapter_titles)):
        chapter = book.chapter(index)
        sources = [(chapter.href, chapter.document)]
        for base, data in sources:
            for url in re.findall(r"""(?:src="|<link[^>]*href="|url\(["']?)([^"')#]+)""", data.decode()):
                path = resolve(base, url)[0]
                if not is_external(url) and path not in found:
                    found[path] = book.resource(path)
                    if found[path] and found[path].media_type == "text/css":
                        sources.append((path, found[path].data))
    return found


def test_w3c_fonts_pictures_and_sounds_are_served(corpora):
    patterns = (
        "cnt-css-fonts*",
        "pub-cmt-*",
        "ocf-url_link-*",
        "cnt-svg-css-reference*",
        "pub-foreign_image*",
    )
    paths = [path for pattern in patterns for path in (corpora / "books/w3c").glob(pattern)]
    assert len(paths) == 19
    for path in paths:
        resources = used_resources(open_book(path))
        assert resources and all(resources.values()), path.name


@pytest.mark.parametrize(
    ("name", "field", "expected"),
    [
        ("pkg-title-order", "title", "pkg-title-order"),
        ("pkg-linked-records", "title", "Package metadata title!"),
        ("pkg-creator-order", "author", "Dave Cramer"),
        ("pkg-meta-whitespace", "author", "Dave Cramer"),
        ("ocf-package_multiple", "title", "ocf-package_multiple"),
        ("ocf-package_arbitrary", "title", "ocf-package_arbitrary"),
        ("pkg-dir-auto_root-rtl", "title_direction", "auto"),
        ("pkg-dir-auto_root-unset", "title_direction", "auto"),
        ("pkg-dir_unset-root-unset", "title_direction", "auto"),
        ("pkg-dir_rtl-root-ltr", "title_direction", "rtl"),
        ("pkg-dir_rtl-root-unset", "title_direction", "rtl"),
        ("pkg-dir_unset-root-rtl", "title_direction", "rtl"),
        ("pkg-dir_creator-rtl", "author_direction", "rtl"),
        ("pkg-spine-progression-default", "right_to_left", True),
        ("pkg-spine-progression_rtl", "right_to_left", True),
        ("pkg-spine-progression_ltr", "right_to_left", False),
        ("lay-pkg-flow-paginated", "flow", "paginated"),
        ("lay-pkg-flow-scrolled-doc", "flow", "scrolled-doc"),
        ("lay-pkg-flow-scrolled-continuous", "flow", "scrolled-continuous"),
    ],
)
def test_w3c_metadata(w3c, name, field, expected):
    assert getattr(w3c(name), field) == expected


@pytest.mark.parametrize(
    "name",
    [
        *(
            "cnt-xhtml-support",
            "cnt-svg-support",
            "ocf-metainf-inc",
            "ocf-metainf-manifest",
            "ocf-url_manifest",
        ),
        *("ocf-url_relative", "pkg-collections-unknown", "pkg-manifest-unknown", "pkg-meta-unknown"),
        *("pkg-spine-unknown", "pkg-version-backward", "pub-foreign_json-spine", "pub-foreign_xml-spine"),
        *("pub-foreign_xml-suffix-spine", "pub-xml-non-validating_comment"),
    ],
)
def test_w3c_the_right_pages_open(w3c, name):
    text = whole_text(w3c(name))
    assert text.startswith("Test passes") and "Test fails" not in text


def test_w3c_contents(w3c):
    for name in ("in-spine", "not-in-spine", "in-spine-hidden-toc-css", "in-spine-hidden-toc-html"):
        assert len(w3c(f"nav-spine_{name}").contents) == 2
    assert not w3c("nav-spine_in-spine-no-list-style").contents[0].title[0].isdigit()
    assert len(w3c("nav-access").contents) == 1
    assert w3c("nav-non-text_img").contents[1].title.startswith("Description of the Abbey")
    assert w3c("nav-non-text_img_title").contents[1].title == "Image of the Abbey"
    book = w3c("nav-activation")
    assert "leads here" in texts(book)[book.locate(book.contents[1].href).chapter][0]


def test_w3c_spine(w3c):
    order = re.findall(r"must appear (\w+)", whole_text(w3c("pkg-spine-order")))
    assert order == ["first", "second", "third", "last"]
    assert re.findall(r"Page (\d)", whole_text(w3c("pkg-spine-order-svg"))) == list("1234")
    for name in ("hyperlink", "rendering", "ui"):
        book = w3c(f"pkg-spine-duplicate-item-{name}")
        assert len(book.chapter_titles) == 4
        assert book.locate(book.chapter(3).href) == Place(1)
    book = w3c("pkg-spine-nonlinear-activation")
    assert book.locate(book.chapter(1).href) == Place(1)
    assert "followed through" in whole_text(w3c("scr-support-fallback"))


def test_w3c_documents(w3c):
    assert w3c("pkg-unique-id").fingerprint != w3c("pkg-unique-id_duplicate").fingerprint
    assert b'dir="rtl"' not in w3c("pkg-dir_but_not_content").chapter(0).document
    assert b'lang="fr"' not in w3c("pkg-lang_but_not_content").chapter(0).document
    assert w3c("lay-reflow-align-x-center").chapter(1).centered
    assert w3c("pub-xml-names").chapter(0).repaired
    assert w3c("pub-xml-non-validating_unclosed").chapter(0).repaired
    assert [found.media_type for found in used_resources(w3c("pub-foreign_image")).values()] == ["image/png"]
    for name, readable in (("ocf-font_obfuscation", True), ("ocf-font_obfuscation_bis", False)):
        assert (
            any(font.data.startswith(b"\0\1\0\0") for font in used_resources(w3c(name)).values()) is readable
        )
