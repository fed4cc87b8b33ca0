"""Builds small EPUBs for tests."""

import zipfile
from html import escape
from urllib.parse import quote

from lxml import etree

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d4944415478da63f8ffff3f0005fe02fea7d6a4a90000000049454e44ae426082"
)
IDENTIFIER = "urn:uuid:0b6e1c52-7a0e-4d1b-9d6f-3f2a8c5e7b10"
_TYPES = {
    "xhtml": "application/xhtml+xml",
    "css": "text/css",
    "png": "image/png",
    "svg": "image/svg+xml",
    "js": "text/javascript",
    "otf": "font/otf",
}
_CONTAINER = (
    '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    '<rootfile full-path="OPS/package.opf" media-type="application/oebps-package+xml"/>'
    "</rootfiles></container>"
)


def page(body, head="", attributes=""):
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<html xmlns="http://www.w3.org/1999/xhtml" '
        f'xmlns:epub="http://www.idpf.org/2007/ops" {attributes}>'
        f"<head><title>Page</title>{head}</head><body>{body}</body></html>"
    )


def epub_entries(
    files,
    *,
    contents=None,
    spine=None,
    version=3,
    title="A Book",
    language="en",
    metadata="",
    properties=None,
):
    """The archive's entries, for a test to damage before `write_zip`.

    `files` maps names under OPS/ to their content, or to None for a file that is listed but missing.
    `contents` is a list of (title, href); by default each page has an entry, and [] leaves out the file.
    """
    spine = spine or [name for name in files if name.endswith(".xhtml")]
    if contents is None:
        contents = [(f"Chapter {number}", quote(name)) for number, name in enumerate(spine, 1)]
    ids = {name: f"item{number}" for number, name in enumerate(files)}
    manifest = "".join(
        f'<item id="{ids[name]}" href="{quote(name)}" media-type="{_TYPES[name.rpartition(".")[2]]}"'
        + (f' properties="{properties[name]}"/>' if name in (properties or {}) else "/>")
        for name in files
    )
    entries = {"mimetype": "application/epub+zip", "META-INF/container.xml": _CONTAINER}
    if contents and version == 3:
        manifest += '<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
        items = "".join(f'<li><a href="{href}">{escape(label)}</a></li>' for label, href in contents)
        entries["OPS/nav.xhtml"] = page(f'<nav epub:type="toc"><ol>{items}</ol></nav>')
    elif contents:
        manifest += '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
        points = "".join(
            f'<navPoint id="n{number}" playOrder="{number}"><navLabel><text>{escape(label)}</text></navLabel>'
            f'<content src="{href}"/></navPoint>'
            for number, (label, href) in enumerate(contents, 1)
        )
        entries["OPS/toc.ncx"] = (
            '<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1"><head>'
            f'<meta name="dtb:uid" content="{IDENTIFIER}"/></head><docTitle><text>Book</text></docTitle>'
            f"<navMap>{points}</navMap></ncx>"
        )
    if version == 3:
        metadata += '<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta>'
    references = "".join(f'<itemref idref="{ids[name]}"/>' for name in spine)
    ncx = ' toc="ncx"' if "OPS/toc.ncx" in entries else ""
    entries["OPS/package.opf"] = (
        f'<package xmlns="http://www.idpf.org/2007/opf" version="{version}.0" unique-identifier="id">'
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:opf="http://www.idpf.org/2007/opf">'
        f'<dc:identifier id="id">{IDENTIFIER}</dc:identifier><dc:title>{escape(title)}</dc:title>'
        f"<dc:creator>An Author</dc:creator><dc:language>{language}</dc:language>{metadata}</metadata>"
        f"<manifest>{manifest}</manifest><spine{ncx}>{references}</spine></package>"
    )
    return entries | {f"OPS/{name}": content for name, content in files.items() if content is not None}


def write_zip(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return path


def build_epub(path, files, **options):
    """`files` is as for `epub_entries`, or a list of the chapters' body markup."""
    if not isinstance(files, dict):
        files = {f"c{number}.xhtml": page(body) for number, body in enumerate(files, 1)}
    return write_zip(path, epub_entries(files, **options))


def check_markers(chapter):
    """The document is well formed, and its markers cover the paragraphs as Chapter promises."""
    covered = [list(paragraph.text) for paragraph in chapter.paragraphs]
    for comment in etree.fromstring(chapter.document, etree.XMLParser(huge_tree=True)).iter(etree.Comment):
        if comment.text:
            paragraph, offset = map(int, comment.text.removeprefix("@").split(":"))
            end = offset + len(comment.tail)
            assert "".join(covered[paragraph][offset:end]) == comment.tail
            covered[paragraph][offset:end] = " " * len(comment.tail)
    left_over = "".join("".join(letters) for letters in covered).split()
    assert len(left_over) <= chapter.document.count(b"<img")


def texts(book):
    """Each chapter's paragraphs, with its markers checked on the way."""
    chapters = [book.chapter(index) for index in range(len(book.chapter_titles))]
    for chapter in chapters:
        check_markers(chapter)
    return [[paragraph.text for paragraph in chapter.paragraphs] for chapter in chapters]
