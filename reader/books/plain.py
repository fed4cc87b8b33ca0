"""Plain text as a Book."""

import hashlib
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import charset_normalizer

from reader.books import limits
from reader.books.book import Book, Chapter, ContentsEntry, Place, Resource
from reader.books.chapters import CACHED_CHAPTERS, parse_chapter
from reader.books.markup import NOT_XML, collapsed, shell
from reader.books.plain_chapters import body_span, contents_list, find_sections
from reader.books.plain_layout import STYLE, blocks_markup, inline, wrap_width
from reader.errors import GlosslineError

# Left to choose among all encodings, it takes Windows text for Central European.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_LANGUAGES = {
    "English": "en",
    "French": "fr",
    "German": "de",
    "Spanish": "es",
    "Italian": "it",
    "Dutch": "nl",
}


def _read_text(path: Path) -> str:
    if path.stat().st_size > limits.TEXT_FILE_BYTES:
        megabytes = limits.TEXT_FILE_BYTES // limits.MEGABYTE
        raise GlosslineError(f"{path.name} is too large: a text file may have up to {megabytes} MB.")
    match = charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS).best()
    if match is None:
        raise GlosslineError(f"{path.name} is neither an EPUB nor text in UTF-8, UTF-16 or Windows-1252.")
    lines = str(match).lstrip("\ufeff").splitlines()
    text = "\n".join(NOT_XML.sub("", line).expandtabs(4).rstrip() for line in lines).strip("\n")
    if not text:
        raise GlosslineError(f"{path.name} is empty.")
    return text


class PlainBook(Book):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = text = _read_text(path)
        self.fingerprint = hashlib.sha256(text.encode()).hexdigest()[:32]
        self._body = body_span(text)
        header = dict(re.findall(r"^(Title|Author|Language): +(.+)", text[: self._body[0] or 500], re.M))
        self.title = collapsed(header.get("Title")) or path.stem
        self.author = collapsed(header.get("Author"))
        self.language = _LANGUAGES.get(header.get("Language", ""), "")
        self._width = wrap_width(text[slice(*self._body)])
        self._sections = find_sections(text, self.title)
        first_line = re.match(r" *([^\W_].{0,70}[^\s.,;:!?\"”])\n\n", text)
        opens_with_chapter = first_line and self._sections[0].title.startswith(first_line[1])
        self._title_end = 0
        if first_line and not header and not (opens_with_chapter and self._sections[0].heading_end):
            self._sections = [
                replace(s, title=first_line[1]) if s.title == self.title else s for s in self._sections
            ]
            self.title, self._title_end = first_line[1], first_line.end()
        self.chapter_titles = [section.title for section in self._sections]
        self.chapter_sizes = [max(1, section.end - section.start) for section in self._sections]
        self._chapters_by_href = {f"chapter-{n + 1}.xhtml": n for n in range(len(self._sections))}
        self.contents = [
            ContentsEntry(self.chapter_titles[n], href, n) for href, n in self._chapters_by_href.items()
        ]
        self._chapter = lru_cache(CACHED_CHAPTERS)(self._parse)

    def page(self, index: int) -> str:
        section = self._sections[index]
        start, body = section.start, ""
        if start < self._title_end:
            start, body = self._title_end, f"<h1>{inline(self.title)}</h1>"
        if start < self._body[0]:
            start, body = self._body[0], self._boilerplate(start, self._body[0])
        if section.heading_end:
            blocks = self._text[start : section.heading_end].strip().split("\n\n")
            body += "".join(f"<h2>{inline(block.lstrip('# '))}</h2>" for block in blocks)
            start = section.heading_end
        if section.boilerplate:
            body += self._boilerplate(start, section.end)
        elif index == 0 and not section.heading_end and any(s.heading_end for s in self._sections):
            first, last = contents_list(self._text, start, section.end)
            body += blocks_markup(self._text[start:first], self._width) + self._boilerplate(first, last)
            body += blocks_markup(self._text[last : section.end], self._width)
        else:
            body += blocks_markup(self._text[start : section.end], self._width)
        return shell(f"<title>{inline(section.title.replace('_', ''))}</title><style>{STYLE}</style>", body)

    def _boilerplate(self, start: int, end: int) -> str:
        text = self._text[start:end]
        return f'<div class="pg-boilerplate">{blocks_markup(text, wrap_width(text))}</div>'

    def _parse(self, index: int) -> Chapter:
        entry = self.contents[index]
        return parse_chapter(self.page(index), entry.title, entry.href, language=self.language).chapter

    def chapter(self, index: int) -> Chapter:
        return self._chapter(index)

    def resource(self, href: str) -> Resource | None:
        return None

    def locate(self, href: str) -> Place | None:
        index = self._chapters_by_href.get(href.partition("#")[0].lstrip("/"))
        return None if index is None else Place(index)

    def rough_text(self, limit: int) -> str:
        start, end = self._body
        return self._text[start : min(end, start + limit)]
