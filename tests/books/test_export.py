import re
import shutil
import subprocess
import zipfile

import pytest

from reader.books import open_book
from reader.books.export import export_epub
from reader.errors import GlosslineError
from tests.books.fixtures import PNG, page, texts

RUBY = '<ruby class="glossline-gloss">{}<rt>mud &amp; &lt;water&gt;</rt></ruby>'


def export(book, out, pattern="(?i)mire|gave up"):
    def notes_for(index):
        paragraphs = book.chapter(index).paragraphs
        return [[(*m.span(), "mud & <water>") for m in re.finditer(pattern, p.text)] for p in paragraphs]

    export_epub(book, out, notes_for)
    with zipfile.ZipFile(out) as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>🦆  the\n mire &amp; more</p>", f"🦆  the\n {RUBY.format('mire')} &amp; more"),
        ("<p>He gave\n  up.</p>", RUBY.format("gave\n  up")),
        ("<p><b>M</b>ire is</p>", f"<p>{RUBY.format('<b>M</b>ire')} is"),
        ("<p><i>The m</i>ire</p>", f"<i>The m</i>{RUBY.format('ire')}"),
        ('<p><img alt="M" src="m.png"/>ire</p>', RUBY.format("ire")),
        ("<p><ruby>mire<rt>own</rt></ruby></p>", "<p><ruby>mire<rt>own</rt></ruby></p>"),
    ],
)
def test_ruby_goes_round_the_word(epub, tmp_path, markup, expected):
    book = epub([markup])
    assert expected in export(book, tmp_path / "out.epub")["OPS/c1.xhtml"]
    assert texts(open_book(tmp_path / "out.epub")) == texts(book)


def test_hints_reach_the_right_file_when_chapters_and_files_differ(epub, tmp_path):
    files = {
        "a.xhtml": page('<p>A mire.</p><p id="b">No.</p><p>Mire</p>'),
        "b.xhtml": page("<p>The mire, mire</p>"),
    }
    book = epub(files | {"s.css": "p{font-size:9px}"}, contents=[("A", "a.xhtml"), ("B", "a.xhtml#b")])
    written = export(book, tmp_path / "out.epub")
    assert [written[f"OPS/{name}"].count("<rt>") for name in files] == [2, 2]
    assert written["OPS/s.css"] == "p{font-size:9px}"


@pytest.mark.parametrize("version", [2, 3])
def test_exporting_again_replaces_the_glosses(epub, tmp_path, version):
    once = export(epub(["<p>The mire.</p>"], version=version), tmp_path / "once.epub")
    again = open_book(tmp_path / "once.epub")
    assert b"<rt>" not in again.chapter(0).document
    assert export(again, tmp_path / "twice.epub") == once
    assert "glossline" not in export(again, tmp_path / "none.epub", "nothing")["OPS/c1.xhtml"]


def test_mending_a_page_brings_no_hidden_error_to_light(epub, tmp_path):
    book = epub(['<div id="a b"><p>A <img src="https://remote.invalid/a.png" alt="cover"/>deep mire'])
    written = export(book, tmp_path / "out.epub")["OPS/c1.xhtml"]
    assert RUBY.format("mire") in written
    assert "remote.invalid" not in written and "a b" not in written


def test_plain_text(plain, tmp_path):
    book = plain("Chapter 1\n\nThe _mire_ & more.\n\nChapter 2\n\nHe gave up.")
    assert RUBY.format("mire") in export(book, tmp_path / "out.epub")["chapter-1.xhtml"]
    copy = open_book(tmp_path / "out.epub")
    assert (copy.chapter_titles, texts(copy)) == (book.chapter_titles, texts(book))


def test_nothing_is_lost_when_it_fails(epub, tmp_path):
    book = epub(["<p>mire</p>"])
    original = book.path.read_bytes()
    (tmp_path / "link.epub").hardlink_to(book.path)
    for out in (book.path, tmp_path / "link.epub", tmp_path / "no" / "out.epub", tmp_path):
        with pytest.raises(GlosslineError, match=out.name):
            export(book, out)
    (tmp_path / "old.epub").write_text("old")
    with pytest.raises(ZeroDivisionError):
        export_epub(book, tmp_path / "old.epub", lambda index: 1 / 0)
    assert (book.path.read_bytes(), (tmp_path / "old.epub").read_text()) == (original, "old")
    assert sorted(path.name for path in tmp_path.glob("*.*")) == ["book.epub", "link.epub", "old.epub"]


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not installed")
def test_an_upgraded_epub_2_passes_epubcheck(epub, tmp_path):
    body = (
        '<p>The <big>mire</big> <tt>x</tt><img src="i.png" alt="" width="50%"/></p>'
        '<table summary="s" border="0" cellpadding="2">'
        '<col width="9"/><tr><td align="right">mire</td></tr></table>'
    )
    head = '<meta http-equiv="Content-Type" content="application/xhtml+xml; charset=utf-8"/>'
    metadata = '<dc:date opf:event="a">2001</dc:date><dc:date opf:event="b">2002</dc:date>'
    export(
        epub({"c.xhtml": page(body, head), "i.png": PNG}, version=2, metadata=metadata), tmp_path / "out.epub"
    )
    # Debian installs the jar itself under this name.
    program = shutil.which("epubcheck")
    command = ["java", "-jar", program] if zipfile.is_zipfile(program) else [program]
    result = subprocess.run([*command, tmp_path / "out.epub"], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
