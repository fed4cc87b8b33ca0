"""Streams the pages of a MediaWiki XML dump, plain or compressed, in constant memory."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from lxml import etree

from reader.errors import GlosslineError
from reader.lexicon.pack import SITE

_OPENERS: dict[str, Callable[..., Any]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}
DEFAULT_SITE = "en.wikipedia.org/wiki/"
LONGEST_PAGE = 2**21
"""MediaWiki's own limit."""


class Page(NamedTuple):
    title: str
    redirect: str
    text: str


class Dump:
    """`site` and `name` are known once the first page has been read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.site, self.name = DEFAULT_SITE, "Wikipedia"
        self.bytes_read = 0
        try:
            self.size = path.stat().st_size
            with path.open("rb") as file:
                self.fingerprint = f"{zlib.crc32(file.read(2**20), self.size % 2**32):08x}"
        except OSError as error:
            raise GlosslineError(f"{path} can't be read: {error.strerror}.") from error

    def pages(self) -> Generator[Page]:
        """Articles and redirects, each in its last revision."""
        try:
            with self.path.open("rb") as file:
                opener = _OPENERS.get(self.path.suffix.lower())
                for page in self._parse(opener(file) if opener else file):
                    self.bytes_read = file.tell()
                    yield page
        except (etree.XMLSyntaxError, EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            problem = "is cut short or damaged" if self.bytes_read else "is not a MediaWiki XML dump"
            raise GlosslineError(f"{self.path} {problem} ({str(error).partition(', line')[0]}).") from error

    def _parse(self, stream: Any) -> Iterator[Page]:
        events = etree.iterparse(stream, ("start", "end"), resolve_entities=False, no_network=True)
        _, root = next(events)
        if etree.QName(root).localname != "mediawiki":
            raise GlosslineError(f"{self.path} is not a MediaWiki XML dump.")
        text = ""
        for event, element in events:
            tag = element.tag.rpartition("}")[2] if event == "end" else ""
            if tag == "siteinfo":
                self._read_site(element)
            elif tag == "revision":
                text = element.findtext("{*}text") or ""
                element.getparent().remove(element)
            elif tag == "page":
                if element.findtext("{*}ns", "0").strip() == "0" and len(text) <= LONGEST_PAGE:
                    redirect = element.find("{*}redirect")
                    target = "" if redirect is None else redirect.get("title", "")
                    yield Page(element.findtext("{*}title", ""), target, text)
                text = ""
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]

    def _read_site(self, info: Any) -> None:
        self.name = " ".join((info.findtext("{*}sitename") or self.name).split())[:100]
        base = urlsplit(info.findtext("{*}base", "").replace("[", "").replace("]", ""))
        if SITE.fullmatch(site := f"{base.hostname or ''}{base.path.rpartition('/')[0]}/"):
            self.site = site
