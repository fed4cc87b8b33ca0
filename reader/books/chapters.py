"""Makes a chapter, document and paragraphs both, from one BeautifulSoup parse of a page."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape

from bs4 import BeautifulSoup, Tag
from bs4.builder._lxml import LXMLTreeBuilderForXML
from lxml import etree

from reader.books import roles
from reader.books.book import Chapter, Paragraph
from reader.books.document import is_stylesheet, write_document
from reader.books.markup import NOT_XML, XHTML_TYPE, shell
from reader.books.paragraphs import PageText
from reader.books.styles import TextStyles, selectors_of, writing_mode

CACHED_CHAPTERS = 8
GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT", re.I
)
GUTENBERG_END = re.compile(
    r"(?:\*\*\* ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG|\*\*\* ?START: FULL LICENSE", re.I
)
_ENGLISH_WORDS = frozenset({"the", "and", "of", "to", "that", "with", "his", "you", "it", "she", "this"})


@dataclass(frozen=True, slots=True)
class ParsedChapter:
    chapter: Chapter
    targets: dict[tuple[int, str], tuple[int, int]]
    file_starts: list[int]


class _Builder(LXMLTreeBuilderForXML):
    def default_parser(self, encoding: str | None) -> etree.XMLParser:
        # Without huge_tree, an image of 10 MB in a data: URL silently ends the page.
        return etree.XMLParser(target=self, recover=True, encoding=encoding, huge_tree=True)


def soup_of(page: str) -> Tag:
    """The root element of well-formed markup."""
    soup = BeautifulSoup(
        page.encode(), builder=_Builder(preserve_whitespace_tags={"html"}), from_encoding="utf-8"
    )
    return next(child for child in soup.contents if isinstance(child, Tag))


def notice_page(sentence: str) -> str:
    return shell("", f"<p><em>{escape(NOT_XML.sub('', sentence))}</em></p>")


def read_styles(root: Tag, stylesheet: Callable[[str], str]) -> TextStyles:
    styles = TextStyles()
    for tag in root.find_all(("link", "style")):
        if tag.name == "style":
            styles.read(tag.get_text())
        elif is_stylesheet(tag):
            styles.read(stylesheet(roles.attribute(tag, "href")))
    return styles


def parse_chapter(
    page: str,
    title: str,
    href: str,
    *,
    language: str = "",
    fixed_layout: bool = False,
    stylesheet: Callable[[str], str] = lambda url: "",
) -> ParsedChapter:
    root = soup_of(page)
    tops = [root, *root.find_all("body", recursive=False)]
    styles = read_styles(root, stylesheet)
    text = PageText(root, styles, foreign=_is_foreign(tops, language))
    chapter = Chapter(
        title,
        href,
        write_document(root, text.runs, resizable=not fixed_layout),
        XHTML_TYPE,
        _with_gutenberg_marked(text.paragraphs),
        fixed_layout=fixed_layout,
        viewport=_viewport(root) if fixed_layout else None,
        writing_mode=_writing_mode(tops, styles),
    )
    return ParsedChapter(chapter, text.targets, text.file_starts)


def _is_foreign(tops: list[Tag], book_language: str) -> bool:
    """Editors leave their template's language in place, so plainly English text outweighs it."""
    own = next((code for tag in reversed(tops) if (code := roles.language_of(tag))), "")
    if not (roles.is_other_language(own) or roles.is_other_language(book_language)):
        return False
    words = tops[-1].get_text(" ").lower().split()
    enough = len(words) >= 150 or own.lower().startswith("en")
    return not (enough and sum(word in _ENGLISH_WORDS for word in words) > len(words) / 10)


def _with_gutenberg_marked(paragraphs: list[Paragraph]) -> tuple[Paragraph, ...]:
    mentions = [index for index, p in enumerate(paragraphs) if "project gutenberg" in p.text.lower()]
    header_end = next((index for index in mentions if GUTENBERG_START.search(paragraphs[index].text)), -1)
    licence = next(
        (index for index in mentions if GUTENBERG_END.search(paragraphs[index].text)), len(paragraphs)
    )
    # The licence's later pages have lost the line that opens it.
    if (
        sum("gutenberg-tm" in p.text.lower() or "gutenberg™" in p.text.lower() for p in paragraphs[:licence])
        > 2
    ):
        licence = 0
    return tuple(
        paragraph if header_end < index < licence else replace(paragraph, boilerplate=True)
        for index, paragraph in enumerate(paragraphs)
    )


def _viewport(root: Tag) -> tuple[int, int] | None:
    meta = root.find("meta", attrs={"name": "viewport"})
    content = roles.attribute(meta, "content") if isinstance(meta, Tag) else ""
    sides = dict(re.findall(r"(width|height)\s*=\s*([1-9][0-9]{0,5})", content))
    return (int(sides["width"]), int(sides["height"])) if len(sides) == 2 else None


def _writing_mode(tops: list[Tag], styles: TextStyles) -> str:
    mode = "horizontal-tb"
    for tag in tops:
        for selector in selectors_of(tag.name, roles.attribute(tag, "class")):
            mode = styles.writing_modes.get(selector, mode)
        mode = writing_mode(roles.attribute(tag, "style")) or mode
    return mode
