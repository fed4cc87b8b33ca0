import hashlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from reader.books import open_book
from reader.books.book import Place
from tests.books.fixtures import IDENTIFIER, PNG, build_epub, epub_entries, page, texts, write_zip

FILLER = "<p>" + "The heron stood in the mire. " * 30 + "</p>"


def test_the_interface_imports_no_parser():
    code = "import sys, reader.books.book; assert not {'bs4', 'ebooklib', 'lxml'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("version", [2, 3])
def test_metadata_and_contents(epub, version):
    book = epub(["<p>One.</p>", "<p>Two.</p>"], version=version, language="en-GB")
    assert (book.title, book.author, book.language) == ("A Book", "An Author", "en-GB")
    assert [(e.title, e.chapter) for e in book.contents] == [("Chapter 1", 0), ("Chapter 2", 1)]
    assert texts(book) == [["One."], ["Two."]]
    assert book.rough_text(7) == "One.\nTw"


def test_the_fingerprint_follows_the_content(tmp_path):
    names = {"a.epub": "One", "BOOK.EPUB": "One", "c.epub": "Two"}
    a, b, c = (open_book(build_epub(tmp_path / name, [text])).fingerprint for name, text in names.items())
    assert a == b != c


@pytest.mark.parametrize("version", [2, 3])
def test_bare_ampersands_in_the_package_and_contents(tmp_path, version):
    entries = epub_entries(
        {"a.xhtml": page("One"), "b.xhtml": page("Two")},
        title="Salt & Pepper",
        contents=[("This & That", "a.xhtml"), ("R&D", "b.xhtml")],
        version=version,
    )
    book = open_book(write_zip(tmp_path / "b.epub", {n: c.replace("&amp;", "&") for n, c in entries.items()}))
    assert (book.title, book.chapter_titles) == ("Salt & Pepper", ["This & That", "R&D"])


@pytest.mark.parametrize(
    "source",
    [
        page("<p>One&nbsp;&mdash; two & more</p><p>Three</p>"),
        "<html><head><title/></head><body><P>One&nbsp;&mdash; two & more<p><a name=x />Three",
        "<title>T</title><script src='a.js'/><p>One&nbsp;&#151; two & more</b></body></html><o:p>Three</o:p>",
        "<html><head><title>T</head><body>One&nbsp;— two & more<hr>Three",
    ],
)
def test_html_posing_as_xhtml_loses_no_text(epub, source):
    found = texts(epub({"c.xhtml": source}))[0]
    assert " ".join(found) == "One\u00a0— two & more Three"


@pytest.mark.parametrize("tag", ["<div>", "<p>"])
def test_tags_that_are_never_closed_are_not_deep_nesting(epub, tag):
    book = epub([f"{tag}line" * 3000])
    assert texts(book) == [["line"] * 3000]
    assert book.chapter(0).repaired


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("utf-16", "utf-16"), ("utf-16", "utf-16-be"), ("iso-8859-1", "latin-1"), ("utf-8", "cp1252"),
     ("utf-8", "utf-8-sig"), ("iso-8859-1", "utf-8")],
)  # fmt: skip
def test_encodings(epub, declared, encoding):
    source = page("<p>A naïve café</p>").replace("utf-8", declared).encode(encoding)
    assert texts(epub({"c.xhtml": source})) == [["A naïve café"]]


def test_hrefs_resolve_inside_the_archive_only(tmp_path):
    (tmp_path / "secret.css").write_text("secret")
    entries = epub_entries({"é b.xhtml": page("One"), "b.xhtml": page("Two"), "c.xhtml": page("Three")})
    for name in ("OPS/package.opf", "OPS/nav.xhtml"):
        entries[name] = entries[name].replace('"b.x', '"/OPS/B.x').replace('"c.x', '"../../../OPS/c.x')
    book = open_book(write_zip(tmp_path / "b.epub", entries))
    assert texts(book) == [["One"], ["Two"], ["Three"]]
    assert book.locate("OPS/%C3%A9%20b.xhtml") == book.locate("OPS/é b.xhtml") == Place(0)
    assert book.resource("../secret.css") is book.resource(str(tmp_path / "secret.css")) is None


def test_missing_files_leave_a_notice_only_for_a_chapter(epub):
    book = epub({"a.xhtml": None, "b.xhtml": page("Two"), "x.js": None, "f.otf": None})
    assert texts(book) == [["This part of book.epub can't be shown: a.xhtml is missing."], ["Two"]]
    assert book.chapter(0).problem and book.chapter(0).paragraphs[0].boilerplate
    assert book.resource("OPS/f.otf") is None


@pytest.mark.parametrize("navigation", [None, "<html><nav><ol><li", b"\x00\xff\x01"])
def test_without_contents_the_headings_give_the_chapters_in_spine_order(tmp_path, navigation):
    files = {
        "a.xhtml": page("<h2>Third</h2>c"),
        "z.xhtml": page("<h2>First</h2>a<h3>Aside</h3><h2>Second</h2>b"),
    }
    entries = epub_entries(files, spine=["z.xhtml", "a.xhtml"]) | {"OPS/nav.xhtml": navigation}
    book = open_book(write_zip(tmp_path / "b.epub", {n: c for n, c in entries.items() if c}))
    assert texts(book) == [["First", "a", "Aside"], ["Second", "b"], ["Third", "c"]]
    assert [(e.title, book.locate(e.href)) for e in book.contents] == [
        ("First", Place(0)),
        ("Second", Place(1)),
        ("Third", Place(2)),
    ]


@pytest.mark.parametrize("damage", ["", "<br>"])
def test_a_whole_book_in_one_file_follows_the_contents(epub, damage):
    body = (
        f'<div class="all"><section><h2 id="a">A</h2><p>one{damage}</p></section>'
        '<section><h2>B <a id="b"/>too</h2><p>two <i id="word">words</i></p></section></div>'
        '<p id="c">three</p>'
    )
    book = epub({"all.xhtml": page(body)}, contents=[(name.upper(), f"all.xhtml#{name}") for name in "abc"])
    assert book.chapter_titles == ["A", "B", "C"]
    assert texts(book) == [["A", "one"], ["B too", "two words"], ["three"]]
    assert b'class="all"' in book.chapter(1).document and b'class="all"' not in book.chapter(2).document
    assert book.locate("OPS/all.xhtml#word") == Place(1, 1, 4)
    assert book.locate("OPS/other.xhtml") is None


def test_one_chapter_over_several_files(epub):
    files = {
        "a.xhtml": page('<p id="x">one</p>'),
        "more/a2.xhtml": page('<p>two</p><p id="x">three<img src="i.png"/> <a href="#x">here</a></p>'),
        "b.xhtml": page('<p>four</p><h2 id="b">five</h2>'),
    }
    book = epub(files, contents=[("A", "a.xhtml"), ("B", "b.xhtml#b")])
    assert texts(book) == [["one", "two", "three here", "four"], ["five"]]
    assert book.locate("OPS/more/a2.xhtml") == Place(0, 1)
    assert (book.locate("OPS/a.xhtml#x"), book.locate("OPS/more/a2.xhtml#x")) == (Place(0), Place(0, 2))
    assert b'src="more/i.png"' in book.chapter(0).document
    assert b'href="more/a2.xhtml#x"' in book.chapter(0).document


def test_a_huge_chapter_comes_in_parts_and_its_list_keeps_counting(epub):
    book = epub(["<ol>" + "".join(f'<li id="n{n}">{FILLER}</li>' for n in range(400)) + "</ol>"])
    chapters = texts(book)
    assert book.chapter_titles == ["Chapter 1", "Chapter 1 (part 2)", "Chapter 1 (part 3)"]
    assert sum(map(len, chapters)) == 400
    assert f'start="{len(chapters[0]) + 1}"'.encode() in book.chapter(1).document
    assert book.locate("OPS/c1.xhtml#n399") == Place(2, len(chapters[2]) - 1)
    assert max(book.chapter_sizes) < 1.1 * min(book.chapter_sizes)


def test_chapters_can_be_read_from_several_threads(epub):
    book = epub([f"<p>{number}</p>{FILLER}" for number in range(30)])
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda n: book.chapter(n % 30).paragraphs[0].text, range(120)))
    assert found == [str(n % 30) for n in range(120)]


@pytest.mark.parametrize(
    ("method", "mask"),
    [
        ("http://www.idpf.org/2008/embedding", hashlib.sha1(IDENTIFIER.encode()).digest() * 52),
        ("http://ns.adobe.com/pdf/enc#RC", bytes.fromhex(IDENTIFIER[9:].replace("-", "")) * 64),
    ],
    ids=["idpf", "adobe"],
)
def test_obfuscated_fonts(tmp_path, method, mask):
    font = b"OTTO" + bytes(range(256)) * 8
    hidden = bytes(a ^ b for a, b in zip(font, mask.ljust(len(font), b"\0"), strict=True))
    entries = epub_entries({"c.xhtml": page("One"), "f.otf": hidden})
    entries["META-INF/encryption.xml"] = (
        f'<encryption><EncryptedData><EncryptionMethod Algorithm="{method}"/>'
        '<CipherData><CipherReference URI="OPS/f.otf"/></CipherData></EncryptedData></encryption>'
    )
    assert open_book(write_zip(tmp_path / "b.epub", entries)).resource("OPS/f.otf").data == font


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ('<aside id="n" epub:type="footnote"><p>A bird.</p><p>Tall.</p></aside>', "A bird.\n\nTall."),
        ('<p><a id="n" href="#r">1</a>. A bird.</p><p>Other.</p>', "1. A bird."),
        ('<div class="footnote"><p><a id="n">1</a> A bird.</p><p>Tall.</p></div>', "1 A bird.\n\nTall."),
        ('<dl><dt id="n">1</dt><dd>A bird.</dd><dt>2</dt><dd>Other.</dd></dl>', "1\n\nA bird."),
        ('<table><tr><td><a id="n">1</a></td><td>A bird.</td></tr></table>', "1\n\nA bird."),
        ('<a id="n"/><p>A bird.</p><p>Other.</p>', "A bird."),
        ('<p><a id="n"><!-- x --></a></p><p>1. A bird.</p><p>Other.</p>', "1. A bird."),
        (
            '<ol><li id="n"><p>A bird. <a epub:type="backlink" href="#r">↩</a></p></li><li>No.</li></ol>',
            "A bird.",
        ),
        ('<h2 id="n">Chapter Two</h2><p>Text.</p>', None),
        ("<p>Nothing.</p>", None),
    ],
)
def test_a_note_is_given_whole(epub, notes, expected):
    book = epub(['<p>Heron<a id="r" epub:type="noteref" href="c2.xhtml#n">1</a></p>', notes])
    assert book.note("OPS/c2.xhtml#n") == expected
    assert b"data-glossline-note" in book.chapter(0).document


def test_covers(epub):
    files = {"c.xhtml": page("One"), "front.png": PNG}
    assert epub(files).cover() is None
    assert epub(files, properties={"front.png": "cover-image"}).cover().data == PNG
    assert epub(files, version=2, metadata='<meta name="cover" content="item1"/>').cover().data == PNG


def test_fixed_layout_keeps_its_pixel_sizes_and_reflowing_text_does_not(epub):
    head = '<meta name="viewport" content="width=600, height=800"/>'
    files = {"c.xhtml": page('<p style="font-size: 24px">A</p>', head), "s.css": "p{font: bold 9pt serif}"}
    fixed = epub(files, metadata='<meta property="rendition:layout">pre-paginated</meta>').chapter(0)
    assert (fixed.fixed_layout, fixed.viewport, b"24px" in fixed.document) == (True, (600, 800), True)
    book = epub(files)
    assert not book.chapter(0).fixed_layout and b"font-size: 1.5rem" in book.chapter(0).document
    assert book.resource("OPS/s.css").data == b"p{font: bold 0.75rem serif}"


def test_vertical_writing_and_page_direction(epub):
    style = "<style>html.v { -epub-writing-mode: vertical-rl }</style>"
    book = epub({"a.xhtml": page("一", style, 'class="v"'), "b.xhtml": page("二", style)}, language="ar")
    assert [book.chapter(n).writing_mode for n in (0, 1)] == ["vertical-rl", "horizontal-tb"]
    assert book.right_to_left


def test_drawings_and_pictures_in_the_spine(epub):
    svg = (
        '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>'
        '<svg xmlns="&ns;" viewBox="0 0 30 40"><title>No</title><text>A heron</text></svg>'
    )
    book = epub({"a.svg": svg, "b.png": PNG}, spine=["a.svg", "b.png"])
    assert texts(book) == [["A heron"], []]
    assert book.chapter(0).viewport == (30, 40)
    assert b'<img src="b.png"' in book.chapter(1).document


def test_mfenced_keeps_its_brackets(epub):
    math = '<math xmlns="http://www.w3.org/1998/Math/MathML">'
    math += '<mfenced open="["><mi>a</mi><mi>b</mi></mfenced></math>'
    document = epub([math]).chapter(0).document.decode()
    assert "mfenced" not in document
    assert [part[0] for part in document.split("<mo>")[1:]] == ["[", ",", ")"]


def test_parts_hold_chapters_and_chapters_hold_their_sections(tmp_path):
    body = "".join(f'<h2 id="{name}">{name}</h2>' for name in ("part", "one", "section", "two"))
    entries = epub_entries({"a.xhtml": page(body)})
    entries["OPS/nav.xhtml"] = page(
        '<nav epub:type="toc"><ol><li><a href="a.xhtml#part">Part I</a><ol>'
        '<li><a href="a.xhtml#one">Chapter 1</a><ol><li><a href="a.xhtml#section">Birds</a></li></ol></li>'
        '<li><a href="a.xhtml#two">Chapter 2</a></li></ol></li></ol></nav>'
    )
    book = open_book(write_zip(tmp_path / "b.epub", entries))
    assert texts(book) == [["part"], ["one", "section"], ["two"]]
    assert [(entry.chapter, entry.depth) for entry in book.contents] == [(0, 0), (1, 1), (1, 2), (2, 1)]
    assert book.locate(book.contents[2].href) == Place(1, 1)
