"""EPUB 2 and 3 as a Book."""

import mimetypes
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from reader.books import limits
from reader.books.archive import Archive, UnreadableError, is_external, relative_url, resolve
from reader.books.book import Book, Chapter, ContentsEntry, Place, Resource
from reader.books.chapters import CACHED_CHAPTERS, ParsedChapter, notice_page, parse_chapter, soup_of
from reader.books.contents import read_contents
from reader.books.document import write_document
from reader.books.markup import Element, decode, parse_page, parse_xml, serialize
from reader.books.notes import note_text
from reader.books.outline import Outline, Piece, id_offsets, offset_of, visible_text
from reader.books.package import IMAGE_TYPES, SVG_TYPE, Item, Package
from reader.books.pieces import CutFile, image_page, join_pages
from reader.books.styles import clean_css, imports
from reader.errors import GlosslineError

_ACTIVE = re.compile(r"script|html|xml$")
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1f]")
_FIRST_IMAGE = re.compile(r"""<(?:img|image)\b[^<>]*?(?:src|href)=["']([^"']+)""")


class EpubBook(Book):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.archive = Archive(path)
        self.package = package = Package(self.archive)
        # Bound to this book, so that they go when it does.
        self._source = lru_cache(4)(self._read_source)
        self._cut_file = lru_cache(3)(self._read_cut_file)
        self._id_offsets = lru_cache(4)(lambda path: id_offsets(self._source(path)))
        self._elements = lru_cache(1)(self._read_elements)
        self.stylesheet = lru_cache(32)(self._read_stylesheet)
        self.parsed = lru_cache(CACHED_CHAPTERS)(self._parse)

        self.fingerprint = self.archive.fingerprint()
        self.title, self.author, self.language = package.title or path.stem, package.author, package.language
        self.title_direction, self.author_direction = package.title_direction, package.author_direction
        self.right_to_left = package.right_to_left
        self.flow = package.meta("rendition:flow") or "auto"
        self.outline = outline = Outline(
            self.archive, package, read_contents(self.archive, package), self._source
        )
        self.chapter_titles = [chapter.title for chapter in outline.chapters]
        self.chapter_sizes = [max(1, chapter.size) for chapter in outline.chapters]
        self.contents = self._contents()
        self._refuse_if_nothing_is_readable()

    def _contents(self) -> list[ContentsEntry]:
        entries = []
        for link in self.outline.links:
            chapter = self.outline.chapter_at(link.path, self.outline.offsets[link]) or 0
            href = f"{link.path}#{link.fragment}" if link.fragment else link.path
            entries.append(
                ContentsEntry(link.title or self.chapter_titles[chapter], href, chapter, link.depth)
            )
        return entries or [
            ContentsEntry(plan.title, self.path_of(plan.pieces[0]), index)
            for index, plan in enumerate(self.outline.chapters)
            if plan.pieces[0].number == 0
        ]

    def _refuse_if_nothing_is_readable(self) -> None:
        causes = []
        for plan in self.outline.chapters:
            if plan.pieces[0].number == 0:
                try:
                    self._page(plan.pieces[0])
                    return
                except UnreadableError as cause:
                    causes.append(cause)
        if any(f"META-INF/{name}" in self.archive for name in ("rights.xml", "license.lcpl")):
            raise self.package.copy_protected()
        raise GlosslineError(f"{self.path.name} can't be opened: its text {causes[0]}.")

    def path_of(self, piece: Piece) -> str:
        return self.package.spine[piece.spine_index].path

    def _markup(self, path: str) -> str:
        data = self.archive.read(path, limits.TEXT_FILE_BYTES)
        sample = data[:2000]
        if len(_CONTROL.findall(sample)) > len(sample) / 20 and b"<" not in sample[:6]:
            raise UnreadableError("is copy-protected or damaged")
        return decode(data)

    def _read_source(self, path: str) -> str:
        try:
            return self._markup(path)
        except UnreadableError:
            return ""

    def _read_cut_file(self, path: str) -> CutFile:
        return CutFile(self._source(path) or self._markup(path), self.outline.cuts[path])

    def _page(self, piece: Piece) -> str:
        item = self.package.spine[piece.spine_index]
        if self.package.is_markup(item):
            return self._cut_file(item.path).page(piece.number)
        return image_page(relative_url(item.path, item.path))

    def _read_stylesheet(self, base: str, url: str, depth: int = 0) -> str:
        """A sheet's text, after that of the sheets that it imports."""
        path = resolve(base, url)[0]
        try:
            css = "" if is_external(url) else decode(self.archive.read(path, 4 * limits.MEGABYTE))
        except UnreadableError:
            return ""
        imported = imports(css)[:8] if depth < 2 else []
        return "".join(self.stylesheet(path, inner, depth + 1) for inner in imported) + css

    def _parse(self, index: int) -> ParsedChapter:
        plan = self.outline.chapters[index]
        item = self.package.spine[plan.pieces[0].spine_index]
        pages, problems, repaired = [], [], False
        for piece in plan.pieces:
            path = self.path_of(piece)
            try:
                pages.append((path, self._page(piece)))
                repaired = repaired or (not item.is_image and self._cut_file(path).repaired)
            except UnreadableError as cause:
                problems.append(
                    f"This part of {self.path.name} can't be shown: {PurePosixPath(path).name} {cause}."
                )
                pages.append((path, notice_page(problems[-1])))
        parsed = parse_chapter(
            join_pages(pages),
            plan.title,
            item.path,
            language=self.language,
            fixed_layout=(item.fixed_layout or item.media_type == SVG_TYPE) and not problems,
            stylesheet=lambda url: self.stylesheet(item.path, url),
        )
        paragraphs = parsed.chapter.paragraphs
        listed_as = self.package.guide.get(item.path, {}).get("type")
        is_front_matter = listed_as in ("copyright-page", "colophon") and not self.outline.cuts[item.path]
        if len(problems) == len(pages) or is_front_matter:
            paragraphs = tuple(replace(paragraph, boilerplate=True) for paragraph in paragraphs)
        chapter = replace(
            parsed.chapter,
            paragraphs=paragraphs,
            centered=item.centered,
            repaired=repaired,
            problem=" ".join(problems),
        )
        return replace(parsed, chapter=chapter)

    def chapter(self, index: int) -> Chapter:
        return self.parsed(index).chapter

    def _find(self, href: str) -> tuple[str, str]:
        path, _, fragment = href.partition("#")
        return self.archive.find(path if path in self.archive else resolve("", path)[0]), unquote(fragment)

    def resource(self, href: str) -> Resource | None:
        path = self._find(href)[0]
        item = self.package.items.get(path) or Item(path, "")
        if item.media_type.startswith("image/") and item.media_type not in IMAGE_TYPES:
            item = self.package.usable(item, IMAGE_TYPES)
        media_type = item.media_type
        if item.path.lower().endswith((".css", ".svg")) or not re.fullmatch(r"[\w.+-]+/[\w.+-]+", media_type):
            media_type = mimetypes.guess_type(item.path)[0] or "application/octet-stream"
        try:
            if media_type == SVG_TYPE:
                drawing = soup_of(serialize(parse_page(self._markup(item.path))))
                if drawing.name != "svg":
                    drawing = soup_of(serialize(parse_xml(self.package.read(item.path))))
                return Resource(write_document(drawing, {}, resizable=False), media_type)
            if media_type == "text/css":
                css = re.sub(r"\A@charset[^;]*;", "", self._markup(item.path))
                resizable = not any(page.fixed_layout for page in self.package.spine)
                return Resource(clean_css(css, resizable=resizable).encode(errors="replace"), media_type)
            return None if _ACTIVE.search(media_type) else Resource(self.package.read(item.path), media_type)
        except UnreadableError:
            return None

    def cover(self) -> Resource | None:
        path = self.package.cover_path()
        if path is None:
            return None
        found = self.resource(path)
        if found is None and (image := _FIRST_IMAGE.search(self._source(path))):
            found = self.resource(resolve(path, image[1])[0])
        return found if found and found.media_type in IMAGE_TYPES else None

    def locate(self, href: str) -> Place | None:
        path, fragment = self._find(href)
        if path not in self.outline.cuts:
            return None
        offset = offset_of(fragment, self._id_offsets(path)) if fragment and self.outline.cuts[path] else 0
        index = self.outline.chapter_at(path, offset or 0) or 0
        number = [self.path_of(piece) for piece in self.outline.chapters[index].pieces].index(path)
        if not (fragment or number):
            return Place(index)
        parsed = self.parsed(index)
        paragraphs = parsed.chapter.paragraphs
        if not paragraphs:
            return Place(index)
        file_start = parsed.file_starts[min(number, len(parsed.file_starts) - 1)]
        paragraph, offset = parsed.targets.get((number, fragment), (file_start, 0))
        paragraph = min(paragraph, len(paragraphs) - 1)
        return Place(index, paragraph, min(offset, len(paragraphs[paragraph].text) - 1))

    def _read_elements(self, path: str) -> dict[str, Element]:
        try:
            elements = parse_page(self._markup(path)).iter("*")
        except UnreadableError:
            return {}
        return {
            name: element for element in elements for name in (element.get("name"), element.get("id")) if name
        }

    def note(self, href: str) -> str | None:
        path, fragment = self._find(href)
        target = self._elements(path).get(fragment) if fragment else None
        return None if target is None else note_text(target)

    def rough_text(self, limit: int) -> str:
        texts, length = [], 0
        for item in self.package.spine:
            if length >= limit:
                break
            if not item.is_image:
                texts.append(visible_text(self._read_source(item.path)[: 20_000 + limit * 10]))
                length += len(texts[-1])
        return "\n".join(texts)[:limit]

    def close(self) -> None:
        self.archive.close()
