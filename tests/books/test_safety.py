import random
import zipfile

import pytest

from reader.books import limits, open_book
from reader.books.export import export_epub
from reader.errors import GlosslineError
from tests.books.fixtures import PNG, build_epub, epub_entries, page, texts, write_zip

REMOTE = "https://remote.invalid"
CIPHERTEXT = random.Random(0).randbytes(3000)


def refusal(path):
    with pytest.raises(GlosslineError) as caught:
        open_book(path)
    assert str(caught.value).startswith(path.name)
    return str(caught.value)


def test_nothing_in_a_document_can_run_or_connect(epub):
    head = (
        f'<script>evil()</script><base href="{REMOTE}"/><link rel="preconnect" href="{REMOTE}"/>'
        f'<link rel="stylesheet" href="//remote.invalid/a.css"/>'
        f'<meta http-equiv="refresh" content="0;{REMOTE}"/>'
        f'<style>@import "{REMOTE}/a.css"; p{{background:URL( "{REMOTE}/a" )}}</style>'
    )
    body = (
        f'<p onclick="evil()" style="background:url({REMOTE})">One<!--@0:0 evil--><?evil?></p>'
        f'<img src=" {REMOTE}/a" srcset="a.png 1x, {REMOTE}/b 2x"/><iframe src="{REMOTE}"/>'
        f'<a href="java&#10;script:evil()" ping="{REMOTE}">Two</a><object data="{REMOTE}/a.png"/>'
        f'<form action="{REMOTE}"/><video poster="{REMOTE}"><source src="{REMOTE}"/></video>'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" onload="evil()">'
        f'<script>evil()</script><image l:href="{REMOTE}"/><set attributeName="href" to="{REMOTE}"/></svg>'
    )
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><script>evil()</script><rect/></svg>'
    book = epub(
        {"c.xhtml": page(body, head), "a.css": f"@import url({REMOTE});", "a.svg": svg, "a.js": "evil()"}
    )
    served = book.chapter(0).document + book.resource("OPS/a.css").data + book.resource("OPS/a.svg").data
    assert b"evil" not in served and b"remote" not in served
    assert book.resource("OPS/a.js") is book.resource("OPS/c.xhtml") is None
    assert texts(book) == [["One", "Two"]]


def test_links_to_the_web_and_embedded_pictures_stay(epub):
    document = epub([f'<a href="{REMOTE}">a</a><img src="data:image/png;base64,AA"/>']).chapter(0).document
    assert REMOTE.encode() in document and b"base64,AA" in document


def test_entities_neither_read_files_nor_balloon(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("swordfish")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE x [<!ENTITY file SYSTEM "{secret.as_uri()}"><!ENTITY e0 "ha">{laughs}]>'
    entries = epub_entries({"c.xhtml": page("&e0; &file; &e9;").replace("<html", doctype + "<html")})
    entries["OPS/package.opf"] = doctype + entries["OPS/package.opf"].replace("A Book", "&file; &e9;")
    book = open_book(write_zip(tmp_path / "b.epub", entries))
    assert (book.title, texts(book)) == ("&file; &e9;", [["ha &file; &e9;"]])


@pytest.mark.parametrize(
    "extra",
    [
        {
            "META-INF/encryption.xml": '<encryption><EncryptedData><EncryptionMethod Algorithm="aes128-cbc"/>'
            '<CipherReference URI="OPS/c.xhtml"/></EncryptedData></encryption>'
        },
        {"META-INF/rights.xml": "<rights/>"},
        {"META-INF/license.lcpl": "{}"},
        {"META-INF/sinf.xml": "<sinf/>"},
        {},
    ],
)
def test_copy_protection_is_named(tmp_path, extra):
    assert "copy-protected" in refusal(
        write_zip(tmp_path / "b.epub", epub_entries({"c.xhtml": CIPHERTEXT}) | extra)
    )


def test_a_left_over_rights_file_is_not_copy_protection(tmp_path):
    entries = epub_entries({"c.xhtml": page("One")}) | {"META-INF/rights.xml": "<rights/>"}
    assert texts(open_book(write_zip(tmp_path / "b.epub", entries))) == [["One"]]


def test_files_that_are_not_books_get_their_cause(tmp_path):
    whole = build_epub(tmp_path / "whole.epub", ["One"]).read_bytes()
    cases = [
        ("a.epub", b"", "empty"),
        ("a.epub", whole[:-200], "damaged or incomplete"),
        ("a.epub", b"%PDF-1.7\n", "PDF"),
        ("a.epub", b"<html>Please log in</html>", "not an EPUB"),
        ("a.txt", b" \r\n", "empty"),
        ("a.txt", CIPHERTEXT, "neither"),
    ]
    for name, data, cause in cases:
        (tmp_path / name).write_bytes(data)
        assert cause in refusal(tmp_path / name)
    assert "no EPUB book" in refusal(write_zip(tmp_path / "a.docx", {"word/document.xml": "<a/>"}))
    assert "not found" in refusal(tmp_path / "none.epub")
    assert "folder" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("name", "size"), [("OPS/c.xhtml", limits.TEXT_FILE_BYTES + 1), ("OPS/i.png", limits.UNPACKED_BYTES)]
)
def test_the_unpacked_size_is_refused_from_the_directory_alone(tmp_path, name, size):
    with zipfile.ZipFile(tmp_path / "b.epub", "w") as archive:
        for entry, content in epub_entries({"c.xhtml": page("One"), "i.png": PNG}).items():
            archive.writestr(entry, content)
        archive.getinfo(name).file_size = size
    assert "too large" in refusal(tmp_path / "b.epub")


def test_too_many_entries(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 10)
    assert "too many" in refusal(build_epub(tmp_path / "b.epub", ["One"] * 10))


@pytest.mark.parametrize("depth", [limits.NESTING, 100_000])
def test_nesting(tmp_path, epub, depth):
    deep = "<div>" * depth + "One" + "</div>" * depth
    assert "nested" in refusal(build_epub(tmp_path / "deep.epub", [deep]))
    assert "nested" in epub(["Fine", deep]).chapter(1).problem


def test_nesting_below_the_limit(epub):
    depth = limits.NESTING - 3
    assert texts(epub(["<div>" * depth + "One" + "</div>" * depth])) == [["One"]]


def damaged(data, chance):
    data = bytearray(data.encode() if isinstance(data, str) else data)
    scraps = b'< > & " <!-- <![CDATA[ </p> \xff \0 # : \n\n _ <?'.split(b" ")
    for _ in range(chance.randint(1, 5)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        filling = chance.choice([b"", chance.choice(scraps), chance.randbytes(2), data[other : other + 40]])
        data[at : at + chance.choice([0, 0, 1, 10, 60])] = filling
    return bytes(data)


def fuzzed_book(folder, seed):
    chance = random.Random(seed)
    if seed % 5 == 0:
        text = "A Tale\n\nContents\n\nChapter 1\nChapter 2\n\nChapter 1\n\nThe _heron_ stood and\nwaited."
        text += "\n\n  Verse one\n    Verse two\n\n* * *\n\nChapter 2\n\nEnd.\n\nEnd of Project Gutenberg\n"
        (folder / "b.txt").write_bytes(damaged(text, chance))
        return folder / "b.txt"
    body = (
        '<h2 id="a">A</h2><ol><li><p>One <i>two</i><a epub:type="noteref" href="#n">1</a></p></li><li id="b">'
        '<img alt="M" src="i.png"/>ire</li></ol><aside id="n"><pre>a\n b</pre></aside>'
    )
    files = {
        "a.xhtml": page(body, '<link rel="stylesheet" href="s.css"/>'),
        "b.xhtml": page(body),
        "c.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 4"><text>Three</text></svg>',
        "s.css": "@import 's.css'; i{display:block;font-size:12px}",
        "i.png": PNG,
    }
    contents = chance.choice([[], [("A", "a.xhtml#a"), ("B", "a.xhtml#b")]])
    entries = epub_entries(files, spine=list(files)[:3], contents=contents, version=chance.choice([2, 3]))
    for name in chance.sample(sorted(entries), 3):
        entries[name] = damaged(entries[name], chance)
    path = write_zip(folder / "b.epub", entries)
    if seed % 5 == 1:
        data = bytearray(path.read_bytes())
        for _ in range(3):
            data[-chance.randrange(1, 900)] = chance.randrange(256)
        path.write_bytes(data)
    return path


def use_everything(path):
    try:
        book = open_book(path)
        chapters = texts(book)
        for href in [entry.href for entry in book.contents] + ["OPS/a.xhtml#n", "OPS/s.css", "OPS/c.svg"]:
            book.locate(href), book.note(href), book.resource(href)
        book.cover(), book.rough_text(100)
        export_epub(book, path.with_name("out.epub"), lambda n: [[(0, 3, "hint")] for _ in chapters[n]])
    except GlosslineError as error:
        assert path.name in str(error)
        return False
    return True


def test_damaged_books_open_or_get_a_sentence(tmp_path):
    opened = [use_everything(fuzzed_book(tmp_path, seed)) for seed in range(300)]
    assert 150 < sum(opened) < 300
