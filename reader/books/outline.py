"""Lays an EPUB's chapters over its spine, by scanning the few files that need it and parsing none."""

import html
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from reader.books import limits
from reader.books.archive import Archive
from reader.books.contents import Link
from reader.books.dividing import PROSE_BREAKS, even_cuts, part_title
from reader.books.markup import collapsed
from reader.books.package import Package, SpineItem

_ID = re.compile(r"""\s(?:id|name)\s*=\s*(?:"([^"<]*)"|'([^'<]*)'|([^\s<>]+))""", re.I)
_BODY = re.compile(r"<body\b[^<>]*>", re.I)
_UNSEEN = re.compile(
    r"<(head|script|style|rt)\b[^<>]*(?<!/)>.*?(?:</\1\s*>|(?=<body)|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S
)
_TAG = re.compile(r"<[^<>]*>")
_CONTENT = re.compile(r"(?:\A|>)\s*+[^<]|<(?:img|svg|image|object|video|audio)\b", re.I)
_HEADING = re.compile(r"<h([1-6])\b[^<>]*>(.{0,2000}?)</h[1-6]", re.I | re.S)
_TITLE = re.compile(r"<title\b[^<>]*>([^<]*)</title", re.I)
_STYLING = re.compile(r"<link\b[^<>]*stylesheet[^<>]*>|<style\b[^<>]*>[^<]*", re.I)
_NUMBERED_CHAPTER = re.compile(r"chapter\b", re.I)
_BLOCK_BREAKS = tuple(
    re.compile(rf"(?=<(?:{tags})[\s>])", re.I)
    for tags in ("h[1-6]|section", "li|tr|dt", "p|div|blockquote", "br")
)
HEADING_FRAGMENT = "glossline-at-"
"""With an offset into its file, this stands for the id of a heading that has none."""


@dataclass(frozen=True, slots=True)
class Piece:
    """The stretch of a spine file that follows its `number`th cut."""

    spine_index: int
    number: int


@dataclass(slots=True)
class ChapterPlan:
    title: str
    pieces: list[Piece] = field(default_factory=list)
    size: int = 0


def visible_text(source: str) -> str:
    """The words in some markup, roughly."""
    source = re.sub(r"<(?:br|/p|/div|/h\d|/li|/t[dh])\b", r" \g<0>", _UNSEEN.sub("", source))
    return collapsed(html.unescape(_TAG.sub("", source)))


def id_offsets(source: str) -> dict[str, int]:
    """Where the tag that has each id starts."""
    offsets: dict[str, int] = {}
    for match in _ID.finditer(source):
        tag = source.rfind("<", max(0, match.start() - 4000), match.start())
        if tag >= 0 and source.find(">", tag, match.start()) < 0:
            offsets.setdefault(html.unescape(match[match.lastindex or 0]), tag)
    return offsets


def offset_of(fragment: str, offsets: dict[str, int]) -> int | None:
    if heading := re.fullmatch(HEADING_FRAGMENT + r"([0-9]{1,9})", fragment):
        return int(heading[1])
    return offsets.get(fragment) if fragment else 0


class Outline:
    def __init__(self, archive: Archive, package: Package, links: list[Link], source: Callable[[str], str]):
        self._archive, self._package, self._source = archive, package, source
        self.chapters: list[ChapterPlan] = []
        self.cuts: dict[str, list[int]] = {}
        """For each file, the offsets in its source at which its second and later pieces start."""
        self._chapters_of_pieces: dict[str, list[int]] = {}
        self._title, self._part = "", 0
        # Contents with one entry, such as "Start", say nothing about where chapters begin.
        self._follow_contents = bool(links)
        self.links = links if len(links) > 1 else self._with_headings(links)
        self.offsets: dict[Link, int] = {}
        by_path = defaultdict(list)
        for link in self.links:
            by_path[link.path].append(link)
        for index, item in enumerate(package.spine):
            self._add_file(index, item, by_path[item.path])

    def chapter_at(self, path: str, offset: int) -> int | None:
        if path not in self.cuts:
            return None
        return self._chapters_of_pieces[path][bisect_right(self.cuts[path], offset)]

    def _with_headings(self, links: list[Link]) -> list[Link]:
        paths = dict.fromkeys(item.path for item in self._package.spine if not item.is_image)
        headings = [
            (int(match[1]), path, match.start(), title)
            for path in paths
            for match in _HEADING.finditer(self._source(path))
            if (title := visible_text(match[2]))
        ][: limits.ENTRIES]
        counts = Counter(level for level, *_ in headings)
        chapter_level = min((level for level, count in counts.items() if count > 1), default=6)
        found: list[Link] = []
        for level, path, offset, title in headings:
            if level <= chapter_level or not found or found[-1].path != path:
                found.append(Link(title, path, f"{HEADING_FRAGMENT}{offset}", 0))
        if links and (len(found) < 2 or links[0].path not in {link.path for link in found}):
            order = {path: number for number, path in enumerate(paths)}
            others = [link for link in found if link.path != links[0].path]
            return sorted(links + others, key=lambda link: order.get(link.path, 0))
        return found

    def _chapter_starts(self, path: str, links: list[Link]) -> dict[int, str]:
        """Titles by offset. A chapter's own sections, and entries with no text between, add none."""
        source = self._source(path) if any(link.fragment for link in links) else ""
        ids = id_offsets(source)
        starts: dict[int, str] = {}
        chapter_depth = None
        for link in links:
            offset = offset_of(link.fragment, ids)
            self.offsets[link] = offset or 0
            if offset is None:
                starts.setdefault(0, link.title)
            elif chapter_depth is None or link.depth <= chapter_depth:
                chapter_depth = link.depth if _NUMBERED_CHAPTER.match(link.title) else None
                starts[offset] = link.title if link.depth or offset not in starts else starts[offset]
        merged: dict[int, str] = {}
        last, scanned = 0, _body_start(source)
        for offset, title in sorted(starts.items()):
            if _CONTENT.search(source[scanned:offset]):
                last = offset
            merged[last], scanned = title, max(scanned, offset)
        return merged

    def _add_file(self, index: int, item: SpineItem, links: list[Link]) -> None:
        starts = self._chapter_starts(item.path, links)
        size = self._archive.size(item.path)
        if item.is_image or item.fixed_layout:
            starts, size = ({0: starts[min(starts)]} if starts else {}), min(size, 2000)
        cuts = sorted(starts.keys() - {0})
        if cuts or size > limits.CHAPTER_LENGTH:
            source = self._source(item.path)
            size = len(source)
            for start, end in list(zip([0, *cuts], [*cuts, size], strict=True)):
                cuts += _size_cuts(source, start, end)
            cuts = sorted(set(cuts))
        chapters = []
        for number, (start, end) in enumerate(zip([0, *cuts], [*cuts, size], strict=True)):
            if start in starts:
                self._begin(starts[start] or self._own_title(item))
            elif number == 0 and not self._continues(index):
                self._begin(self._own_title(item))
            elif number or not self._fits(index, end):
                self._part += 1
                self.chapters.append(ChapterPlan(part_title(self._title, self._part)))
            self.chapters[-1].pieces.append(Piece(index, number))
            self.chapters[-1].size += end - start
            chapters.append(len(self.chapters) - 1)
        self.cuts.setdefault(item.path, cuts)
        self._chapters_of_pieces.setdefault(item.path, chapters)

    def _begin(self, title: str) -> None:
        self._title, self._part = title, 1
        self.chapters.append(ChapterPlan(title))

    def _continues(self, index: int) -> bool:
        """Whether a file that the contents don't name belongs to the chapter before it."""
        if not (self._follow_contents and index and self.offsets):
            return False
        before, item = self._package.spine[index - 1 : index + 1]
        return (
            item.path not in self.cuts
            and item.path not in self._package.guide
            and all(i.linear and not (i.is_image or i.fixed_layout or i.centered) for i in (before, item))
            and all(self._source(i.path) for i in (before, item))
        )

    def _fits(self, index: int, size: int) -> bool:
        """Whether it can also share that chapter's document, and so its styles."""
        before, own = (
            set(_STYLING.findall(self._source(item.path)))
            for item in self._package.spine[index - 1 : index + 1]
        )
        return own <= before and self.chapters[-1].size + size <= limits.CHAPTER_LENGTH

    def _own_title(self, item: SpineItem) -> str:
        source = self._source(item.path) if self._package.is_markup(item) else ""
        heading, title = _HEADING.search(source, 0, 20_000), _TITLE.search(source)
        return (
            collapsed(self._package.guide.get(item.path, {}).get("title"))
            or (visible_text(heading[2]) if heading else "")
            or (visible_text(title[1])[:200] if title else "")
            or (
                "Cover"
                if "cover" in PurePosixPath(item.path).stem.lower()
                else f"Part {len(self.chapters) + 1}"
            )
        )


def _body_start(source: str) -> int:
    body = _BODY.search(source)
    return body.end() if body else 0


def _size_cuts(source: str, start: int, end: int) -> list[int]:
    if end - start <= limits.CHAPTER_LENGTH:
        return []
    start = start or _body_start(source)
    breaks = (*_BLOCK_BREAKS, *PROSE_BREAKS[1:])
    cuts, scanned, inside_tag = [], start, False
    for cut in even_cuts(source, start, end, limits.CHAPTER_LENGTH // 2, breaks):
        opened, closed = source.rfind("<", scanned, cut), source.rfind(">", scanned, cut)
        inside_tag, scanned = (inside_tag if opened == closed else opened > closed), cut
        since = max(start, cut - limits.CHAPTER_LENGTH // 2)
        inside_drawing = any(
            source.rfind(f"<{name}", since, cut) > source.rfind(f"</{name}", since, cut)
            for name in ("math", "svg")
        )
        if not (inside_tag or inside_drawing or re.search(r"&#?\w*\Z", source[cut - 10 : cut])):
            cuts.append(cut)
    return cuts
