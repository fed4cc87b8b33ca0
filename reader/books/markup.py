"""Turns a book's XML, or the HTML that poses as it, into a well-formed tree with no entities."""

import html.entities
import logging
import re
from collections.abc import Callable, Mapping
from html import escape

from bs4 import UnicodeDammit
from lxml import etree

from reader.books import limits
from reader.books.archive import UnreadableError

XHTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
MATHML = "http://www.w3.org/1998/Math/MathML"
OPS = "http://www.idpf.org/2007/ops"
XLINK = "http://www.w3.org/1999/xlink"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XHTML_TYPE = "application/xhtml+xml"
GLOSS_CLASS = "glossline-gloss"
CUT = "glossline-cut"

# Or it would tell standard error about each byte that it replaces.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

type Element = etree._Element

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DECLARATION = re.compile(r"<\?xml\s[^<>]*>")
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*(?:\[.*?(?:\]\s*>|(?=<html|<svg|\Z))|>?)", re.I | re.S)
_PLAIN_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(["'])((?:(?!\2)[^<&]|&#\w+;){0,200})\2""")
_REFERENCE = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(?:(#?[\w.-]{1,32});)?", re.S
)
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|meta|link|col|input|wbr)\b)([\w:]++)([^<>]*)/>", re.I)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_NAME = re.compile(r"[a-z_][a-z0-9_.-]*")
_ATTRIBUTE = re.compile(r"(?!xmlns)(?:(?:xml|epub|xlink):)?[a-z_][a-z0-9_.-]*")
_SVG_CASE = {name.lower(): name for name in ("viewBox", "preserveAspectRatio", "linearGradient", "clipPath")}
_ENTITY_BUDGET = 1_000_000
_UNCLOSED_TAGS = 50_000
_TOO_DEEP = f"is nested more than {limits.NESTING} levels deep"


def decode(data: bytes) -> str:
    text = UnicodeDammit(data, known_definite_encodings=_certain_encodings(data), is_html=True).unicode_markup
    return _DECLARATION.sub("", (text or "").lstrip("\ufeff \t\r\n"), count=1)


def _certain_encodings(data: bytes) -> list[str]:
    """Bytes that are valid UTF-8 are that, whatever they declare. "Latin-1" means Windows-1252."""
    if data[:2] in (b"<\0", b"\0<"):
        return ["utf-16le" if data[0] else "utf-16be"]
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return []
    other = re.search(rb"(?:encoding|charset)=[\"']?(?!utf|iso-8859-1\b|latin-?1)\w", data[:1024], re.I)
    return ["utf-8"] if other else ["utf-8", "windows-1252", "latin-1"]


def _without_entities(text: str) -> str:
    """Drops the DOCTYPE, so that the parser never sees an entity that reads a file or nests."""
    own: dict[str, str] = {}
    if doctype := _DOCTYPE.search(text):
        own = {name: value for name, _, value in _PLAIN_ENTITY.findall(doctype[0])}
        text = text[: doctype.start()] + text[doctype.end() :]
    budget = _ENTITY_BUDGET

    def expand(match: re.Match[str]) -> str:
        nonlocal budget
        name = match[1]
        if match[0][0] == "<":
            return match[0]
        if name in own and budget > 0:
            budget -= len(own[name])
            return escape(html.unescape(own[name]))
        if name and (name[0] == "#" or f"{name};" in html.entities.html5):
            return escape(html.unescape(match[0]))
        return escape(match[0])

    return NOT_XML.sub("", _REFERENCE.sub(expand, text) if "&" in text else text)


def _parse(text: str, *, recover: bool = False) -> Element:
    parser = etree.XMLParser(
        encoding="utf-8", recover=recover, resolve_entities=False, huge_tree=True, collect_ids=False
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        # Thousands of <p> or <br> that are never closed are HTML, not nesting.
        unclosed = text.count("<") - 2 * text.count("</") - text.count("/>")
        if "Excessive depth" in str(error) and unclosed < 1000:
            raise UnreadableError(_TOO_DEEP) from None
        raise
    if root is not None and root.xpath("boolean(" + "/*" * (limits.NESTING + 1) + ")"):
        raise UnreadableError(_TOO_DEEP)
    return root


def parse_xml(data: bytes) -> Element:
    """A package, contents or other XML file, as much of it as can be made out."""
    try:
        root = _parse(_without_entities(decode(data)), recover=True)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        raise UnreadableError("is damaged")
    return root


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def named(root: Element, name: str) -> list[Element]:
    """Descendants by name alone, since books get namespaces wrong."""
    return list(root.iter("{*}" + name))


def collapsed(text: str | None) -> str:
    return " ".join((text or "").split())


def parse_page(text: str, on_malformed: Callable[[], None] = lambda: None) -> Element:
    """An <svg>, or an XHTML <html> with one <head> and one <body>. Our own ruby is taken out."""
    text = _without_entities(text)
    try:
        root = _parse(text)
    except etree.XMLSyntaxError:
        on_malformed()
        root = None
    if root is None or not (root.tag == f"{{{SVG}}}svg" or _has_head_and_body(root)):
        root = _parse(_html_as_xhtml(text))
    if GLOSS_CLASS in text:
        _remove_glosses(root)
    return root


def _has_head_and_body(root: Element) -> bool:
    children = [child.tag for child in root.iterchildren("*")]
    stray_text = root.xpath("boolean(text()[normalize-space()])")
    return children == [f"{{{XHTML}}}head", f"{{{XHTML}}}body"] and not stray_text


def _remove_glosses(root: Element) -> None:
    for element in list(root.iter("{*}ruby", "{*}style")):
        if GLOSS_CLASS in (element.get("class"), element.get("id")):
            etree.strip_elements(element, "{*}rt", "{*}rp", with_tail=False)
            if local_name(element) == "style":
                element.text = None
            element.tag = GLOSS_CLASS
    etree.strip_tags(root, GLOSS_CLASS)


def _html_as_xhtml(text: str) -> str:
    text = _CDATA.sub(lambda match: escape(match[1], quote=False), _SELF_CLOSED.sub(r"<\1\2></\1>", text))
    # The HTML parser drops or misplaces what follows these.
    text = re.sub(r"</(?:body|html)\s*>", "", text, flags=re.I)
    if not re.search(r"</title\s*>", text, re.I):
        text = re.sub(r"<title\b[^<>]*>[^<]*", r"\g<0></title>", text, flags=re.I)
    text = re.sub(rf"<\?{CUT} (\d+)\?>", rf"<!--{CUT} \1-->", text)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_XhtmlWriter())
    return etree.fromstring(text.encode() or b" ", parser)


class _XhtmlWriter:
    """A target for lxml's HTML parser. Like a browser, it flattens tags that were never closed."""

    _IN_HEAD = frozenset({"title", "style", "link", "meta", "script", "base"})

    def __init__(self) -> None:
        self._attributes = {"html": "", "head": "", "body": ""}
        self._head: list[str] = []
        self._body: list[str] = []
        self._out = self._head
        self._open: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _UNCLOSED_TAGS:
            raise UnreadableError(_TOO_DEEP)
        written = "".join(
            f' {_SVG_CASE.get(name, name)}="{escape(value)}"'
            for name, value in attributes.items()
            if _ATTRIBUTE.fullmatch(name) and name != "xml:id"
        )
        tag = tag.rpartition(":")[2]
        if tag in self._attributes:
            self._attributes[tag] = self._attributes[tag] or written
        elif tag not in self._IN_HEAD and not any(self._open):
            self._out = self._body
        if tag in self._attributes or not _NAME.fullmatch(tag):
            self._open.append("")
            return
        if namespace := {"svg": SVG, "math": MATHML}.get(tag):
            written += f' xmlns="{namespace}"'
        tag = _SVG_CASE.get(tag, tag)
        flatten = len(self._open) >= limits.NESTING - 10 and tag not in self._IN_HEAD
        self._out.append(f"<{tag}{written}{'/' if flatten else ''}>")
        self._open.append("" if flatten else tag)

    def end(self, _tag: str) -> None:
        if self._open and (tag := self._open.pop()):
            self._out.append(f"</{tag}>")

    def data(self, text: str) -> None:
        if self._out is self._head and text.strip() and not any(self._open):
            self._out = self._body
        self._out.append(escape(text, quote=False))

    def comment(self, text: str) -> None:
        if re.fullmatch(rf"{CUT} \d+", text):
            self._out.append(f"<?{text}?>")

    def close(self) -> str:
        while self._open:
            self.end("")
        page = shell(
            "".join(self._head), "".join(self._body), self._attributes["html"], self._attributes["body"]
        )
        return NOT_XML.sub("", page)


def shell(head: str, body: str, html_attributes: str = "", body_attributes: str = "") -> str:
    return (
        f'<html xmlns="{XHTML}" xmlns:epub="{OPS}" xmlns:xlink="{XLINK}"{html_attributes}>'
        f"<head>{head}</head><body{body_attributes}>{body}</body></html>"
    )


def serialize(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)
