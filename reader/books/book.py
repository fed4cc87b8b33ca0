"""What every book format offers to the rest of the program."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    """A point in a book. All three count from 0; the offset counts code points."""

    chapter: int
    paragraph: int = 0
    offset: int = 0


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    heading: bool = False
    boilerplate: bool = False
    """A licence, imprint or contents list: shown, but no part of the book's subject."""
    not_english: tuple[tuple[int, int], ...] = ()
    """Spans marked as another language, code or a formula."""
    annotated: tuple[tuple[int, int], ...] = ()
    """Spans that already carry the book's own ruby text."""


@dataclass(frozen=True, slots=True)
class Chapter:
    """A document for the view, and its paragraphs.

    In the document, a comment `<!--@P:O-->` stands right before each text node that belongs to a
    paragraph: the node's text is, verbatim, paragraph P's text from offset O on. Comments are
    used because, unlike wrapper elements, they cannot change what the book's CSS selects.
    A line break and an initial drawn as an image are in the text but have no node.
    A link to a note has the attribute `data-glossline-note`.
    """

    title: str
    href: str
    """The document's path inside the book, against which its links resolve."""
    document: bytes
    media_type: str
    paragraphs: tuple[Paragraph, ...]
    fixed_layout: bool = False
    """A page to be scaled to fit, not reflowed."""
    viewport: tuple[int, int] | None = None
    """A fixed page's width and height in CSS pixels, where it states them."""
    writing_mode: str = "horizontal-tb"
    """Or "vertical-rl" or "vertical-lr"."""
    centered: bool = False
    repaired: bool = False
    """Its markup was not well formed, and was read as a browser reads HTML."""
    problem: str = ""
    """Why the chapter can't be read, in one sentence; the document then shows that sentence."""


@dataclass(frozen=True, slots=True)
class ContentsEntry:
    title: str
    href: str
    chapter: int
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Resource:
    data: bytes
    media_type: str


class Book(ABC):
    """Opening is cheap, and chapters are parsed on demand. Safe to read from several threads."""

    path: Path
    fingerprint: str
    """Lower-case hex that follows the content, so it survives a move or a rename."""
    title: str
    author: str
    language: str
    """As the book declares it; empty when it does not."""
    chapter_titles: Sequence[str]
    contents: Sequence[ContentsEntry]
    chapter_sizes: Sequence[int]
    """Roughly proportional to each chapter's length, and known without parsing it."""
    right_to_left: bool = False
    """Whether pages turn from right to left."""
    flow: str = "auto"
    """The publisher's wish: "auto", "paginated", "scrolled-doc" or "scrolled-continuous"."""
    title_direction: str = "auto"
    """This and the author's are "ltr", "rtl" or "auto"."""
    author_direction: str = "auto"

    @abstractmethod
    def chapter(self, index: int) -> Chapter: ...

    @abstractmethod
    def resource(self, href: str) -> Resource | None:
        """A style sheet, image or font, by its path inside the book."""

    @abstractmethod
    def locate(self, href: str) -> Place | None:
        """Where a path inside the book leads, with or without a #fragment."""

    @abstractmethod
    def rough_text(self, limit: int) -> str:
        """Up to `limit` characters from the start, unparsed and so quick; for word statistics."""

    def cover(self) -> Resource | None:
        return None

    def note(self, href: str) -> str | None:
        """The whole text of the note that a link leads to; None if it leads to something else."""
        return None

    def close(self) -> None:  # noqa: B027 - a format that holds nothing open has nothing to do
        """Lets go of the file. Dropping the book does so too."""
