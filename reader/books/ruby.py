"""Writes hints into a page as ruby."""

import re
from bisect import bisect_right
from collections import defaultdict
from html import escape
from itertools import accumulate
from typing import NamedTuple

from bs4 import NavigableString, Tag
from bs4.formatter import XMLFormatter

from reader.books.anchors import squeezed
from reader.books.chapters import soup_of
from reader.books.markup import GLOSS_CLASS, NOT_XML
from reader.books.paragraphs import PageText, is_text
from reader.books.styles import TextStyles

_STYLE = (
    f'<style id="{GLOSS_CLASS}">.{GLOSS_CLASS} rt{{font-size:.55em;font-style:normal;font-weight:normal;'
    "font-variant:normal;text-transform:none;letter-spacing:normal;text-indent:0}</style>"
)
# XML can't hold these two characters, so they mark where a hint's word starts and ends.
_OPEN, _CLOSE = "\x01", "\x02"
_MARKED = re.compile(f"((?:<[^/<>!?][^<>]*(?<!/)>)*){_OPEN}([^{_CLOSE}]*){_CLOSE}((?:</[^<>]*>)*)")
_TAG = re.compile(r"<[^<>]*>")


class Hint(NamedTuple):
    """`position` counts the letters before the word in its file's paragraphs, white space aside."""

    position: int
    word: str
    text: str


class _Marking(XMLFormatter):
    def __init__(self, marks: dict[int, list[tuple[int, str]]]) -> None:
        super().__init__(entity_substitution=XMLFormatter.substitute_xml)
        self._marks = marks

    def substitute(self, ns: str) -> str:
        if id(ns) not in self._marks:
            return super().substitute(ns)
        pieces, last = [], 0
        for offset, mark in self._marks[id(ns)]:
            pieces += [ns[last:offset], mark]
            last = offset
        return escape("".join(pieces) + ns[last:], quote=False)


class _Nodes:
    """Finds the text node, and the offset in it, of a letter that is known by its position."""

    def __init__(self, root: Tag) -> None:
        page = PageText(root, TextStyles())
        texts = [squeezed(paragraph.text) for paragraph in page.paragraphs]
        self.letters = "".join(texts)
        paragraph_starts = [0, *accumulate(map(len, texts))]
        self._starts: list[int] = []
        self._nodes: list[NavigableString] = []
        for node in root.descendants:
            runs = [run for run in page.runs.get(id(node), ()) if run.paragraph is not None]
            if runs and isinstance(node, NavigableString) and is_text(node) and node.strip():
                number = runs[0].paragraph or 0
                before = squeezed(page.paragraphs[number].text[: runs[0].offset])
                self._starts.append(paragraph_starts[number] + len(before))
                self._nodes.append(node)
        self._offsets: dict[int, list[int]] = {}

    def find(self, position: int) -> tuple[NavigableString, int] | None:
        index = bisect_right(self._starts, position) - 1
        if index < 0:
            return None
        node = self._nodes[index]
        if index not in self._offsets:
            self._offsets[index] = [match.start() for match in re.finditer(r"\S", node)]
        offsets, letter = self._offsets[index], position - self._starts[index]
        takes_ruby = not any(p.prefix or p.name in ("ruby", "svg", "math", "option") for p in node.parents)
        return (node, offsets[letter]) if letter < len(offsets) and takes_ruby else None


def with_ruby(page: str, hints: list[Hint]) -> str:
    if not hints:
        return page
    root = soup_of(page)
    nodes = _Nodes(root)
    marks: dict[int, list[tuple[int, str]]] = defaultdict(list)
    placed, free_from = [], 0
    for hint in sorted(hints):
        end = hint.position + len(hint.word)
        if hint.position < free_from or not hint.word or nodes.letters[hint.position : end] != hint.word:
            continue
        # An initial that is an image has no node.
        first, last = nodes.find(hint.position) or nodes.find(hint.position + 1), nodes.find(end - 1)
        if first and last:
            marks[id(first[0])].append((first[1], _OPEN))
            marks[id(last[0])].append((last[1] + 1, _CLOSE))
            placed.append(hint.text)
            free_from = end
    texts = iter(placed)
    page = _MARKED.sub(lambda match: _wrapped(match, next(texts)), root.decode(formatter=_Marking(marks)))
    return page.replace("</head>", _STYLE + "</head>", 1)


def _wrapped(match: re.Match[str], hint: str) -> str:
    """Ruby goes round the whole word, taking in the tags of a drop cap or italics that split it."""

    def ruby(base: str) -> str:
        return (
            f'<ruby class="{GLOSS_CLASS}">{base}<rt>{escape(NOT_XML.sub("", hint), quote=False)}</rt></ruby>'
        )

    before, word, after = _TAG.findall(match[1]), match[2], _TAG.findall(match[3])
    steps = [
        0 if tag.endswith("/>") or tag[1] in "!?" else -1 if tag[1] == "/" else 1
        for tag in _TAG.findall(word)
    ]
    depths = [0, *accumulate(steps)]
    kept, closed = len(before) + min(depths), depths[-1] - min(depths)
    if kept >= 0 and closed <= len(after) and not re.search(r"<(?:ruby|p|div)\b", word):
        base = "".join(before[kept:]) + word + "".join(after[:closed])
        return "".join(before[:kept]) + ruby(base) + "".join(after[closed:])
    pieces = re.split(f"({_TAG.pattern})", word)
    longest = max(range(0, len(pieces), 2), key=lambda index: len(pieces[index]))
    pieces[longest] = ruby(pieces[longest])
    return match[1] + "".join(pieces) + match[3]
