"""What an element means for the text: a block, a note's marker, code, boilerplate."""

import re

from bs4 import Tag

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = HEADINGS | frozenset(
    {"address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog"}
    | {"div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr"}
    | {"legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
    | {"text", "foreignObject"}
)
DROPPED = frozenset(
    {"script", "iframe", "frame", "frameset", "embed", "applet", "base", "template", "portal", "param"}
    | {"set", "animate", "handler", "listener", "trigger", "case", "annotation-xml"}
)
"""Left out of the document, with all that is inside them."""
NOT_TEXT = DROPPED | frozenset(
    {"head", "style", "title", "desc", "metadata", "defs", "rt", "rp", "rtc", "annotation"}
    | {"audio", "video", "select", "textarea"}
)
_CODE = frozenset({"code", "kbd", "samp", "var", "tt", "math"})
_BOILERPLATE = frozenset(
    {"imprint", "colophon", "copyright-page", "titlepage", "toc", "loi", "lot", "landmarks", "page-list"}
    | {"pg-boilerplate", "pgheader", "pgfooter"}
)
_UNSTATED_LANGUAGES = frozenset({"en", "eng", "english", "", "und", "mul", "unk", "unknown", "x"})
_MARKER = re.compile(r"[\[({]?(?:\d{1,4}|[a-z]|[*†‡§]{1,3})[\])}]?", re.I)


def attribute(tag: Tag, name: str) -> str:
    return str(tag.attrs.get(name, ""))


def _kinds(tag: Tag) -> set[str]:
    words = " ".join(
        str(value) for name, value in tag.attrs.items() if name.endswith((":type", "role", "class"))
    )
    return {word.removeprefix("doc-") for word in words.lower().split()}


def language_of(tag: Tag) -> str:
    return attribute(tag, "xml:lang") or attribute(tag, "lang")


def is_other_language(code: str) -> bool:
    return re.split("[-_]", code.strip().lower())[0] not in _UNSTATED_LANGUAGES


def is_code(tag: Tag) -> bool:
    # Books set verse and letters in <pre> too.
    return tag.name in _CODE or (
        tag.name == "pre" and bool(re.search(r"\w ?= ?\S|[{}]|\w\(|\$ ", tag.get_text()))
    )


def is_boilerplate(tag: Tag) -> bool:
    return tag.name == "nav" or (bool(tag.attrs) and not _BOILERPLATE.isdisjoint(_kinds(tag)))


def is_note_link(tag: Tag) -> bool:
    if tag.name != "a" or "href" not in tag.attrs:
        return False
    if "noteref" in _kinds(tag):
        return True
    text = tag.get_text().strip()
    if "#" not in attribute(tag, "href") or not _MARKER.fullmatch(text):
        return False
    raised = tag.find("sup") is not None or (tag.parent is not None and tag.parent.name == "sup")
    return (
        raised or not text.isalnum() or any("note" in kind or kind.startswith("fn") for kind in _kinds(tag))
    )


def is_marker(tag: Tag) -> bool:
    """A note's number, the way back from a note, or a page number: shown, but no part of a sentence."""
    if not tag.attrs:
        return False
    if not is_note_link(tag) and _kinds(tag).isdisjoint({"noteref", "backlink", "pagebreak", "pagenum"}):
        return False
    text = tag.get_text().strip()
    return len(text) <= 12 and not re.fullmatch(r"(?![ivxlc]+$)[a-z ]{4,}", text, re.I)
