"""What the library shows of each book, and how books come into it or are found again."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.books import open_book
from reader.books.anchors import anchor_at
from reader.books.book import Book, Paragraph
from reader.errors import GlosslineError
from reader.folders import cache_folder, data_folder
from reader.glossing.profile import Profile
from reader.reading.position import place_at, saved_place
from reader.store.cache import Cache
from reader.store.library import Library, Shelved

if TYPE_CHECKING:
    from reader.reading.glosser import Glosser

SAMPLED_PLACES = 12
LETTERS_A_PLACE = 1200
MOST_FILES_TRIED = 200
MOST_FOLDERS = 20_000
LONGEST_TITLE = 60
# Reading for pleasure takes about 98 known words in 100, and reading with help about 95.
VERDICTS = ((0.02, "Easy"), (0.05, "Just right"), (0.10, "A challenge"), (float("inf"), "Hard"))


class Preview(NamedTuple):
    cover: bytes
    sample: list[Paragraph]
    """Text from evenly spaced places in the book."""
    title_direction: str = "auto"
    author_direction: str = "auto"


class Previews:
    """Kept in a cache, so that the library opens no book twice, and still shows one that has moved."""

    def __init__(self) -> None:
        self._cache = Cache(cache_folder() / "previews.sqlite")

    def of(self, shelved: Shelved) -> Preview | None:
        key = shelved.fingerprint.encode()
        if packed := self._cache.get([key]).get(key):
            details, _, cover = packed.partition(b"\n")
            sample, *directions = json.loads(details)
            paragraphs = [Paragraph(text, not_english=tuple(map(tuple, spans))) for text, spans in sample]
            return Preview(cover, paragraphs, *directions)
        if not (book := _opened(shelved.path, shelved.fingerprint)):
            return None
        picture = book.cover()
        preview = Preview(
            picture.data if picture else b"", _sample(book), book.title_direction, book.author_direction
        )
        sample = [(paragraph.text, paragraph.not_english) for paragraph in preview.sample]
        self._cache.put({key: json.dumps([sample, *preview[2:]]).encode() + b"\n" + preview.cover})
        return preview


def _sample(book: Book) -> list[Paragraph]:
    chosen: dict[tuple[int, int], Paragraph] = {}
    for number in range(SAMPLED_PLACES):
        chapter, start, _ = place_at(book, (number + 0.5) / SAMPLED_PLACES)
        room = LETTERS_A_PLACE
        for index, paragraph in enumerate(book.chapter(chapter).paragraphs[start:], start):
            if room > 0 and not (paragraph.boilerplate or paragraph.heading):
                chosen[chapter, index] = paragraph
                room -= len(paragraph.text)
    return list(chosen.values())


def hard_share(sample: list[Paragraph], glosser: Glosser, profile: Profile) -> float | None:
    """The share of the words that would be glossed for this reader; None unless they are English."""
    from reader.reading.analysed_text import AnalysedText

    text = AnalysedText(sample, glosser, Counter())
    if not (text.is_english and (words := sum(map(len, text.words().values())))):
        return None
    return sum(map(len, text.glosses(profile).values())) / words


def verdict(share: float) -> str:
    return next(words for limit, words in VERDICTS if share < limit)


def _opened(path: Path, fingerprint: str) -> Book | None:
    with suppress(GlosslineError):
        if (book := open_book(path)).fingerprint == fingerprint:
            return book
    return None


def open_shelved(library: Library, shelved: Shelved) -> Book:
    """A book that is gone is looked for in and just below its folder, and beside the library's others."""
    if shelved.path.exists():
        return open_book(shelved.path)
    others = [other.path for other in library.recent()]
    for path in islice(_strangers(shelved.path, others), MOST_FILES_TRIED):
        if book := _opened(path, shelved.fingerprint):
            return book
    raise GlosslineError(
        f"{shelved.path.name} has moved. Open it from where it is now, and it will keep its place and notes."
    )


def _strangers(lost: Path, known: list[Path]) -> Iterable[Path]:
    folders = dict.fromkeys(path.parent for path in (lost, *known))
    seen = set(known)
    for pattern in ("*", "*/*"):
        for folder in folders if pattern == "*" else [lost.parent]:
            with suppress(OSError):
                alike = [path for path in folder.glob(pattern + lost.suffix) if path not in seen]
                yield from sorted(alike, key=lambda path: path.name != lost.name)


def shelve(library: Library, paths: Iterable[Path]) -> Iterator[str | None]:
    """Adds books, and the EPUBs in and below folders, a step at a time. The last step tells the outcome."""
    added, failures = 0, []
    for path in paths:
        for file in _epubs_below(path) if path.is_dir() else [path]:
            try:
                added += bool(file and _shelve(library, open_book(file)))
            except GlosslineError as error:
                failures.append(str(error))
            yield None
    outcome = f"Added {added:,} book{'s' * (added != 1)}." if added else "No new books were found."
    others = f"{len(failures) - 1:,} more could not be opened." if failures[1:] else ""
    yield " ".join(filter(None, (outcome, *failures[:1], others)))


def _epubs_below(top: Path) -> Iterator[Path | None]:
    """None after each folder, so that a long search goes in steps."""
    for folder, folders, names in islice(os.walk(top), MOST_FOLDERS):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(folder, name) for name in sorted(names) if re.fullmatch(r"(?i)[^.].*\.epub", name))
        yield None


def _shelve(library: Library, book: Book) -> bool:
    """Whether it is new to the library."""
    if shelved := library.find(book.fingerprint):
        if not shelved.path.exists():
            library.move(book.fingerprint, book.path)
        return False
    anchor = anchor_at(book, saved_place(library, book)).to_json()
    library.remember(
        Shelved(book.fingerprint, book.path, book.title, book.author, anchor, 0), is_being_read=False
    )
    return True


def save_article(title: str, text: str) -> Path:
    """Keeps pasted text as a plain text book among the reader's data. Without a title, it opens with one."""
    if not text.strip():
        raise GlosslineError("There is no text to read yet.")
    title = " ".join(title.split())
    content = (f"{title}\n\n{text}" if title and not text.lstrip().startswith(title) else text).strip()
    data = content.encode(errors="replace")
    words = re.sub(r"[^\w'’,-]+", " ", content.splitlines()[0])
    name = words if len(words) <= LONGEST_TITLE else words[:LONGEST_TITLE].rsplit(" ", 1)[0]
    path = (
        data_folder()
        / "articles"
        / hashlib.sha256(data).hexdigest()[:12]
        / f"{name.strip() or 'Article'}.txt"
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise GlosslineError(f"The article can't be saved in {path.parent}: {error.strerror}.") from error
    return path
