"""Turns a page's wikitext into lines of plain text that still know their links."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.parser import ParserError

_DISAMBIGUATION = re.compile(
    r"\{\{\s*(?:[\w -]{0,40}disambiguation|disambig|disamb|dab|geodis|hndis)\s*[|}]|__DISAMBIG__",
    re.IGNORECASE,
)
_REDIRECT = re.compile(r"\s*#redirect\s*:?\s*\[\[([^\]|]{1,300})", re.IGNORECASE)
# References, templates and tables give no prose, and parsing them would take most of the time.
_INNERMOST_BLOCK = re.compile(r"\{\{[^{}]*\}\}|\{\|[^{}]*\|\}")
DEEPEST_BLOCK = 5
_REFERENCE = re.compile(r"<ref\b[^<>]*/>|<ref\b[^<>]*>[^<]*</ref>")
_END_MATTER = re.compile(r"\n==\s*(?:See also|References|Notes|Further reading|External links)\s*==")
_NOT_AN_ARTICLE = re.compile(r":|[A-Za-z -]{1,20}:\S|(?i:file|image|category):")
_PROSE_TAGS = frozenset({"b", "i", "em", "strong", "small", "big", "span", "u", "sub", "sup", "blockquote"})
# While the text is tidied, a link is kept as \x01 target \x02 words \x03.
_MARKUP = re.compile(r"\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03([a-z]*)|'{2,}|[\x01-\x03]")
_BOLD = re.compile(r"'''([^'\x01-\x03]{2,60})'''")
_SPACES = re.compile(r"[\s\x00\x04-\x1f]+")
_EMPTIED = re.compile(r" ?\([ ,;:]*\)|(?<=\()[ ,;:]+| (?=[,.;] )")


class Link(NamedTuple):
    start: int
    end: int
    target: str


class Line(NamedTuple):
    text: str
    links: list[Link]
    is_item: bool
    is_work: bool
    """It opens in italics or quotes, as the title of a film or song does."""
    bold: list[str]


def page_title(target: str) -> str:
    title = " ".join(target.replace("_", " ").split())
    return title[:1].upper() + title[1:]


def redirect_in(text: str) -> str:
    return found[1] if (found := _REDIRECT.match(text)) else ""


def is_disambiguation(title: str, text: str) -> bool:
    return title.endswith("(disambiguation)") or bool(_DISAMBIGUATION.search(text))


def _rendered(code: Any) -> Iterator[str]:
    for node in code.nodes:
        if isinstance(node, nodes.Text):
            yield node.value
        elif isinstance(node, nodes.Wikilink) and not _NOT_AN_ARTICLE.match(
            target := str(node.title).strip()
        ):
            yield f"\x01{target}\x02{''.join(_rendered(node.text or node.title))}\x03"
        elif isinstance(node, nodes.HTMLEntity):
            yield node.normalize().encode(errors="replace").decode()
        elif isinstance(node, nodes.ExternalLink) and node.title:
            yield from _rendered(node.title)
        elif isinstance(node, nodes.Tag) and node.wiki_markup in ("*", "#", ":", ";"):
            yield "*"
        elif isinstance(node, nodes.Tag) and node.contents and str(node.tag).lower() in _PROSE_TAGS:
            yield from _rendered(node.contents)


def _line(marked: str) -> Line:
    tidy = _EMPTIED.sub("", _SPACES.sub(" ", marked)).strip("* ")
    pieces: list[str] = []
    links, length, position = [], 0, 0
    for found in _MARKUP.finditer(tidy):
        words = re.sub("'{2,}", "", (found[2] or "") + (found[3] or ""))
        length += found.start() - position
        if found[1] and words:
            links.append(Link(length, length + len(words), page_title(found[1])))
        pieces += (tidy[position : found.start()], words)
        length, position = length + len(words), found.end()
    is_work = bool(re.match("(?:\x01[^\x02]*\x02)?(?:''(?!')|\")", tidy))
    return Line(
        "".join(pieces) + tidy[position:], links, marked.startswith("*"), is_work, _BOLD.findall(tidy)
    )


def lines(text: str) -> list[Line]:
    """Prose and list items, without headings, tables, pictures, templates or references."""
    body = _REFERENCE.sub("", _END_MATTER.split(text, maxsplit=1)[0])
    for _ in range(DEEPEST_BLOCK):
        body = _INNERMOST_BLOCK.sub("", body)
    try:
        marked = "".join(_rendered(mwparserfromhell.parse(body, skip_style_tags=True)))
    except ParserError, RecursionError:
        return []
    return [line for line in map(_line, marked.split("\n")) if line.text and line.text[0] not in "{|!_"]
