"""Cuts a spine file into well-formed pages, and joins the pages of one chapter."""

import re
from html import escape
from itertools import pairwise

from lxml import etree

from reader.books.archive import is_external, relative_url, resolve
from reader.books.markup import CUT, XHTML, XLINK, XML_LANG, Element, local_name, parse_page, serialize, shell

SOURCE_ATTRIBUTE = "data-glossline-source"
"""On an empty element: what follows comes from the chapter's next file."""
_MARK = re.compile(rf"<\?{CUT} (\d+)\?>")
_UNCUTTABLE = {"h1", "h2", "h3", "h4", "h5", "h6", "tr", "math", "svg", "style", "script", "ruby"}
_FILLING = "height:100%;width:100%;display:block;object-fit:contain"


def image_page(url: str) -> str:
    image = f'<img src="{escape(url)}" alt="" style="{_FILLING};height:95vh"/>'
    return shell("", image, body_attributes=' style="margin:0"')


def _svg_page(svg: Element) -> str:
    sheets = [
        f'<link rel="stylesheet" href="{escape(instruction.get("href") or "")}"/>'
        for instruction in svg.itersiblings(etree.PI, preceding=True)
        if instruction.target == "xml-stylesheet"
    ]
    box = svg.get("viewBox", "").replace(",", " ").split()[2:] or [
        svg.get("width", ""),
        svg.get("height", ""),
    ]
    if len(box) == 2 and all(re.fullmatch(r"[\d.]+(px)?", side) for side in box):
        width, height = (side.removesuffix("px") for side in box)
        sheets.append(f'<meta name="viewport" content="width={width}, height={height}"/>')
        svg.set("viewBox", svg.get("viewBox") or f"0 0 {width} {height}")
    svg.set("style", f"{svg.get('style', '')};{_FILLING};height:100vh")
    return shell("".join(reversed(sheets)), serialize(svg), body_attributes=' style="margin:0"')


class CutFile:
    """A spine file, parsed once. Every piece is a whole page, with the file's head."""

    def __init__(self, source: str, cuts: list[int]) -> None:
        source = source.replace(f"<?{CUT}", "<?" + "x" * len(CUT))
        stretches = [source[start:end] for start, end in pairwise([0, *cuts, len(source)])]
        marked = "".join(f"<?{CUT} {n}?>{text}" if n else text for n, text in enumerate(stretches))
        self.repaired = False
        root = parse_page(marked, self._note_repair)
        if local_name(root) == "svg":
            root = parse_page(_svg_page(root))
        head, body = root.iterchildren("*")
        marks = [mark for mark in body.iter(etree.PI) if mark.target == CUT]
        for mark in marks:
            _hoist(mark, body)
        self._head = _start_tag(root) + serialize(head)
        self._around = {int(mark.text): _around(mark) for mark in marks}
        texts = _MARK.split(serialize(body))
        self._texts = dict(zip([0, *map(int, texts[1::2])], texts[::2], strict=True))
        self._next = dict(pairwise(self._texts))
        self._end = _end_tag(root)

    def _note_repair(self) -> None:
        self.repaired = True

    def page(self, number: int) -> str:
        if number not in self._texts:
            # The cut fell inside a comment or the like, so the piece before has this one's text.
            return shell("", "")
        opening = self._around.get(number, ("", ""))[0]
        closing = self._around.get(self._next.get(number, -1), ("", ""))[1]
        return self._head + opening + self._texts[number] + closing + self._end


def _hoist(mark: Element, body: Element) -> None:
    """Moves a cut out of what must stay whole, and ahead of the tags that open right before it."""
    before = mark
    for ancestor in mark.iterancestors():
        if local_name(ancestor) in _UNCUTTABLE and sum(1 for _ in ancestor.iter(etree.PI)) == 1:
            before = ancestor
    parent = before.getparent()
    while parent is not body and before.getprevious() is None and not (parent.text or "").strip():
        before, parent = parent, parent.getparent()
    if before is not mark:
        previous, parent = mark.getprevious(), mark.getparent()
        if previous is None:
            parent.text = (parent.text or "") + (mark.tail or "")
        else:
            previous.tail = (previous.tail or "") + (mark.tail or "")
        mark.tail = None
        before.addprevious(mark)


def _around(mark: Element) -> tuple[str, str]:
    """The tags that open, and that close, everything from the body down to a cut."""
    opening, closing, child = "", "", mark
    for ancestor in list(mark.iterancestors())[:-1]:
        extra = {}
        if local_name(ancestor) == "ol":
            first = ancestor.get("start", "1")
            passed = int(child.xpath("count(preceding-sibling::*)"))
            extra["start"] = str(passed + (int(first) if re.fullmatch("[0-9]{1,9}", first) else 1))
        opening, closing, child = (
            _start_tag(ancestor, **extra) + opening,
            closing + _end_tag(ancestor),
            ancestor,
        )
    return opening, closing


def _start_tag(element: Element, **extra: str) -> str:
    return serialize(etree.Element(element.tag, {**element.attrib, **extra}, element.nsmap))[:-2] + ">"


def _end_tag(element: Element) -> str:
    return f"</{element.prefix + ':' if element.prefix else ''}{local_name(element)}>"


def join_pages(pages: list[tuple[str, str]]) -> str:
    """One page from several (path, page) pairs, under the first one's path and head."""
    base, first = pages[0]
    if len(pages) == 1:
        return first
    root = parse_page(first)
    body = root.find("{*}body")
    for path, page in pages[1:]:
        other = parse_page(page)
        addition = other.find("{*}body")
        _rebase(addition, path, base)
        start = etree.SubElement(body, f"{{{XHTML}}}div", {SOURCE_ATTRIBUTE: ""})
        start.set("style", "break-before:column")
        for name in (XML_LANG, "lang", "dir"):
            if other.get(name) != root.get(name) and name not in addition.attrib:
                addition.set(name, other.get(name, ""))
        if dict(addition.attrib) == dict(body.attrib):
            start.tail = addition.text
            body.extend(addition)
        else:
            addition.tag = f"{{{XHTML}}}div"
            body.append(addition)
    return serialize(root)


def _rebase(body: Element, path: str, base: str) -> None:
    for element in body.iter("*"):
        element.attrib.pop("srcset", None)
        for name in ("href", "src", "poster", "data", f"{{{XLINK}}}href"):
            url = element.get(name)
            if url and not is_external(url) and (local_name(element) == "a" or url[0] != "#"):
                element.set(name, relative_url(base, *resolve(path, url)))
