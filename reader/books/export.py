"""Writes a copy of a book with its glosses built in, as ruby."""

import posixpath
import re
import uuid
import zipfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lxml import etree

from reader.books import epub3, limits
from reader.books.anchors import squeezed
from reader.books.archive import UnreadableError, relative_url
from reader.books.book import Book, Paragraph
from reader.books.epub import EpubBook
from reader.books.markup import GLOSS_CLASS, XHTML_TYPE, decode, local_name, named, parse_page, serialize
from reader.books.outline import HEADING_FRAGMENT
from reader.books.plain import PlainBook
from reader.books.ruby import Hint, with_ruby
from reader.errors import GlosslineError

Notes = Sequence[tuple[int, int, str]]
NotesFor = Callable[[int], Sequence[Notes]]
_Files = Iterator[tuple[str, bytes]]
_EXTERNAL_DOCTYPE = re.compile(rb"<!DOCTYPE[^<>\[]*>")
_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'


def export_epub(book: Book, out_path: Path | str, notes_for: NotesFor) -> None:
    """`notes_for(chapter)` gives each paragraph's (start, end, hint) triples, and is called in order.

    The file appears whole or not at all, also when `notes_for` raises.
    """
    out = Path(out_path)
    if out.exists() and book.path.exists() and out.samefile(book.path):
        raise GlosslineError(f"{out.name} is the book itself; choose another name for the copy.")
    if out.exists() and not out.is_file():
        raise GlosslineError(f"{out} can't be written: it is {'a folder' if out.is_dir() else 'not a file'}.")
    if isinstance(book, EpubBook):
        files = _epub_files(book, notes_for)
    elif isinstance(book, PlainBook):
        files = _plain_files(book, notes_for)
    else:
        raise TypeError(type(book))
    draft = out.with_name(f".glossline-{uuid.uuid4().hex}.part")
    try:
        with zipfile.ZipFile(draft, "x", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
            for name, data in files:
                archive.writestr(name, data)
        draft.replace(out)
    except OSError as error:
        raise GlosslineError(f"{out} can't be written: {(error.strerror or str(error)).lower()}.") from None
    finally:
        if draft.exists():
            draft.unlink()


class _FileHints:
    """Gathers one file's hints from its paragraphs, in order."""

    def __init__(self) -> None:
        self.hints: list[Hint] = []
        self._position = 0

    def add(self, paragraph: Paragraph, notes: Notes) -> None:
        for start, end, hint in notes:
            position = self._position + len(squeezed(paragraph.text[:start]))
            self.hints.append(Hint(position, squeezed(paragraph.text[start:end]), hint))
        self._position += len(squeezed(paragraph.text))


def _with_notes(book: Book, index: int, notes_for: NotesFor) -> Iterator[tuple[Paragraph, Notes]]:
    notes = notes_for(index)
    for number, paragraph in enumerate(book.chapter(index).paragraphs):
        yield paragraph, notes[number] if number < len(notes) else ()


def _xml(text: str) -> bytes:
    return (_DECLARATION + text).encode()


def _xhtml(page: str) -> bytes:
    return _xml("<!DOCTYPE html>\n" + page)


def _plain_files(book: PlainBook, notes_for: NotesFor) -> _Files:
    yield "META-INF/container.xml", _xml(epub3.container("package.opf"))
    yield "package.opf", _xml(epub3.new_package(book))
    yield (
        epub3.NAVIGATION,
        _xhtml(epub3.navigation_page(book.title, ((e.title, e.href) for e in book.contents))),
    )
    for entry in book.contents:
        file = _FileHints()
        for paragraph, notes in _with_notes(book, entry.chapter, notes_for):
            file.add(paragraph, notes)
        yield entry.href, _xhtml(with_ruby(book.page(entry.chapter), file.hints))


def _hints_by_path(book: EpubBook, notes_for: NotesFor) -> dict[str, list[Hint]]:
    files: dict[int, _FileHints] = defaultdict(_FileHints)
    for index, plan in enumerate(book.outline.chapters):
        starts = book.parsed(index).file_starts
        for number, (paragraph, notes) in enumerate(_with_notes(book, index, notes_for)):
            files[plan.pieces[bisect_right(starts, number) - 1].spine_index].add(paragraph, notes)
    return {book.package.spine[index].path: file.hints for index, file in files.items()}


def _epub_files(book: EpubBook, notes_for: NotesFor) -> _Files:
    package, hints = book.package, _hints_by_path(book, notes_for)
    upgrading = not any("nav" in item.properties for item in package.items.values())
    upgrading = upgrading and not package.root.get("version", "").startswith("3")
    pages = {path for path, item in package.items.items() if item.media_type == XHTML_TYPE}
    properties = {}
    for path in book.archive.paths:
        if path == "mimetype" or ".." in path.split("/") or (upgrading and path == package.path):
            continue
        try:
            data = book.archive.read(path)
            is_page = (path in pages or hints.get(path)) and len(data) <= limits.TEXT_FILE_BYTES
        except UnreadableError as cause:
            raise GlosslineError(f"{book.path.name} can't be exported: {path} in it {cause}.") from None
        if is_page and (upgrading or hints.get(path) or GLOSS_CLASS.encode() in data):
            data, properties[path] = _rewritten(data, hints.get(path, []), upgrading)
        elif upgrading and path.lower().endswith((".ncx", ".svg")):
            data = _EXTERNAL_DOCTYPE.sub(b"", data, count=1)
        yield path, data
    if upgrading:
        navigation = posixpath.join(posixpath.dirname(package.path), epub3.NAVIGATION)
        yield package.path, _xml(epub3.upgraded_package(package, navigation, properties))
        entries = []
        for entry in book.contents:
            path, _, fragment = entry.href.partition("#")
            fragment = "" if fragment.startswith(HEADING_FRAGMENT) else fragment
            entries.append((entry.title, relative_url(navigation, path, fragment)))
        yield navigation, _xhtml(epub3.navigation_page(book.title, entries))


def _rewritten(data: bytes, hints: list[Hint], upgrading: bool) -> tuple[bytes, list[str]]:
    try:
        root = parse_page(decode(data))
    except UnreadableError:
        return data, []
    if local_name(root) == "svg":
        return data, []
    # These could name the encoding that the page used to have.
    for meta in named(root, "meta"):
        if "charset" in meta.attrib or "http-equiv" in meta.attrib:
            meta.tag = "{dropped}meta"
    etree.strip_tags(root, "{dropped}meta")
    epub3.drop_what_is_invalid(root)
    if upgrading:
        epub3.upgrade_page(root)
    return _xhtml(with_ruby(serialize(root), hints)), epub3.page_properties(root)
