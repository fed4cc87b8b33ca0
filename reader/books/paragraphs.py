"""Reads a page's paragraphs, and records which text node holds which stretch of them."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from bs4 import NavigableString, Tag
from bs4.element import CData, PreformattedString

from reader.books import limits, roles
from reader.books.book import Paragraph
from reader.books.dividing import PROSE_BREAKS, even_cuts
from reader.books.pieces import SOURCE_ATTRIBUTE
from reader.books.styles import TextStyles, is_own_line, keeps_its_spaces, selectors_of

SPACES = " \t\r\n\f"
_SPACE_RUN = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_DIVIDED_PARAGRAPH = 2000

Spans = list[tuple[int, int]]


class Run(NamedTuple):
    """Text to write in a node's place. `paragraph` is None for spacing that is in no paragraph."""

    text: str
    paragraph: int | None = None
    offset: int = 0


@dataclass(frozen=True, slots=True)
class _Context:
    foreign: bool = False
    code: bool = False
    heading: bool = False
    boilerplate: bool = False
    keeps_spaces: bool = False
    annotated: bool = False
    link: bool = False


def is_text(node: object) -> bool:
    return isinstance(node, NavigableString) and (
        isinstance(node, CData) or not isinstance(node, PreformattedString)
    )


class PageText:
    def __init__(self, root: Tag, styles: TextStyles, *, foreign: bool = False) -> None:
        self.paragraphs: list[Paragraph] = []
        self.runs: dict[int, list[Run]] = {}
        """By the id() of a text node."""
        self.targets: dict[tuple[int, str], tuple[int, int]] = {}
        """The paragraph and offset of each id, by the number of its file in the page and its name."""
        self.file_starts = [0]
        """The first paragraph of each file that was joined into the page."""
        self._styles = styles
        self._initial = ""
        self._begin()
        self._visit(root, _Context(foreign=foreign))
        self._end_paragraph()

    def _begin(self) -> None:
        self._parts: list[tuple[str, int, NavigableString | None, _Context]] = []
        self._length = 0
        self._ids: list[tuple[str, int]] = []

    def _visit(self, tag: Tag, context: _Context) -> None:
        name = tag.name
        if name in roles.NOT_TEXT:
            return
        selectors = selectors_of(name, roles.attribute(tag, "class"))
        style = roles.attribute(tag, "style")
        is_block = name in roles.BLOCKS
        is_line = not is_block and name != "img" and not context.code
        is_line = is_line and (
            not self._styles.own_line.isdisjoint(selectors) or bool(style and is_own_line(style))
        )
        if is_block:
            self._end_paragraph()
        elif is_line and self._last_character() != "\n":
            self._break_line(context)
        if SOURCE_ATTRIBUTE in tag.attrs:
            self.file_starts.append(len(self.paragraphs))
        self._note_ids(tag)
        if not is_block and roles.is_marker(tag):
            for inner in tag.find_all(True):
                self._note_ids(inner)
            return
        if name == "br":
            self._break_line(context)
        elif name == "img" and re.fullmatch(r"[\"'“‘]?[A-Z]", alt := roles.attribute(tag, "alt").strip()):
            self._initial = alt
        keeps_spaces = name == "pre" or not self._styles.keeps_spaces.isdisjoint(selectors)
        inner_context = _inside(tag, context, keeps_spaces or bool(style and keeps_its_spaces(style)))
        length = self._length
        for child in tag.contents:
            if isinstance(child, Tag):
                self._visit(child, inner_context)
            elif isinstance(child, NavigableString) and is_text(child):
                self._add_text(child, inner_context)
        if is_block:
            self._end_paragraph()
        elif is_line and self._length - length > 1 and self._last_character() != "\n":
            self._break_line(context)

    def _note_ids(self, tag: Tag) -> None:
        for key in ("id", "name") if tag.name == "a" else ("id",):
            if key in tag.attrs:
                self._ids.append((roles.attribute(tag, key), self._length))

    def _last_character(self) -> str:
        return self._parts[-1][0][-1] if self._parts else "\n"

    def _append(self, text: str, node: NavigableString | None, context: _Context) -> None:
        if text:
            self._parts.append((text, self._length, node, context))
            self._length += len(text)

    def _break_line(self, context: _Context) -> None:
        if self._last_character() == " ":
            text, self._length, node, last_context = self._parts.pop()
            self._append(text.rstrip(" "), node, last_context)
        if self._parts:
            self._append("\n", None, context)

    def _add_text(self, node: NavigableString, context: _Context) -> None:
        text = str(node) if context.keeps_spaces else _SPACE_RUN.sub(" ", node)
        if self._initial and text.strip():
            text = self._add_initial(text, context)
        if not context.keeps_spaces and self._last_character() in " \n":
            text = text.lstrip(" ")
        self._append(text, node, context)

    def _add_initial(self, text: str, context: _Context) -> str:
        """Puts the letter that an image showed before the rest of its word."""
        initial, self._initial = self._initial, ""
        rest = text.lstrip()
        repeated = rest.startswith(initial[-1]) and not rest[1:2].isupper()
        if repeated or not rest[0].isalpha() or (rest[0].isupper() and rest[1:2].islower()):
            return text
        self._append(initial, None, context)
        return text if initial[-1] in "AIO" else rest

    def _end_paragraph(self) -> None:
        if not (self._parts or self._ids):
            return
        text = "".join(part[0] for part in self._parts)
        too_long = len(text) > limits.PARAGRAPH_LENGTH
        cuts = even_cuts(text, 0, len(text), _DIVIDED_PARAGRAPH, PROSE_BREAKS) if too_long else []
        offsets = [part[1] for part in self._parts]
        first, starts = len(self.paragraphs), []
        for start, end in pairwise([0, *cuts, len(text)]):
            stretch = text[start:end]
            if stretch.strip():
                start, end = end - len(stretch.lstrip(SPACES)), start + len(stretch.rstrip(SPACES))
                starts.append(start)
                self._add_paragraph(text, start, end, bisect_right(offsets, start) - 1)
        for name, offset in self._ids:
            number = max(0, bisect_right(starts, offset) - 1)
            place = (first + number, max(0, offset - starts[number]) if starts else 0)
            self.targets.setdefault((len(self.file_starts) - 1, name), place)
        self._begin()

    def _add_paragraph(self, text: str, start: int, end: int, first_part: int) -> None:
        not_english: Spans = []
        annotated: Spans = []
        worded = []
        for index in range(first_part, len(self._parts)):
            part, offset, node, context = self._parts[index]
            if offset >= end:
                break
            low, high = max(offset, start), min(offset + len(part), end)
            if node is not None:
                runs = self.runs.setdefault(id(node), [])
                if context.keeps_spaces or runs:
                    written = sum(len(run.text) for run in runs)
                    runs.append(Run(text[offset + written : low]))
                runs.append(Run(text[low:high], len(self.paragraphs), low - start))
            if context.foreign or context.code:
                _extend(not_english, low - start, high - start)
            if context.annotated:
                _extend(annotated, low - start, high - start)
            if part.strip():
                worded.append(context)
        heading = all(context.heading for context in worded)
        only_links = not heading and all(context.link for context in worded)
        boilerplate = only_links or all(context.boilerplate for context in worded)
        self.paragraphs.append(
            Paragraph(text[start:end], heading, boilerplate, tuple(not_english), tuple(annotated))
        )


def _inside(tag: Tag, context: _Context, keeps_spaces: bool) -> _Context:
    changes = {
        "code": not context.code and roles.is_code(tag),
        "heading": tag.name in roles.HEADINGS,
        "boilerplate": not context.code and roles.is_boilerplate(tag),
        "keeps_spaces": keeps_spaces,
        "annotated": tag.name == "ruby",
        "link": tag.name == "a" and "href" in tag.attrs,
    }
    changes = {name: True for name, holds in changes.items() if holds}
    if tag.name not in ("html", "body") and (language := roles.language_of(tag)):
        changes["foreign"] = roles.is_other_language(language)
    return replace(context, **changes) if changes else context


def _extend(spans: Spans, start: int, end: int) -> None:
    if spans and spans[-1][1] == start:
        start = spans.pop()[0]
    spans.append((start, end))
