"""One book's bookmarks and highlights."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from textwrap import shorten

from reader.books.anchors import Anchor, anchor_at, find_anchor
from reader.books.book import Book, Place
from reader.reading.position import text_between
from reader.store.database import Database
from reader.store.notes import NoteStore

BOOKMARK_QUOTE = 80
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#&|~]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Note:
    id: int
    start: Place
    end: Place | None
    """None for a bookmark."""
    quote: str
    comment: str


class Notes:
    """Every change is saved before it returns. Making one parses each chapter that has a note."""

    def __init__(self, database: Database, book: Book) -> None:
        self._book = book
        self._store = NoteStore(database, book.fingerprint)
        self._notes = {
            note_id: Note(note_id, self._find(start), self._find(end) if end else None, quote, comment)
            for note_id, start, end, quote, comment in self._store.all()
        }

    def _find(self, anchor: str) -> Place:
        return find_anchor(self._book, Anchor.from_json(anchor))

    def all(self) -> list[Note]:
        return sorted(self._notes.values(), key=lambda note: note.start)

    def add(self, start: Place, end: Place | None = None, comment: str = "") -> Note:
        chapter = self._book.chapter(start.chapter)
        if end:
            quote = text_between(chapter, start, end)
        else:
            opening = text_between(chapter, start, Place(start.chapter, start.paragraph + 2))
            quote = shorten(opening, BOOKMARK_QUOTE, placeholder="…")
        anchors = [anchor_at(self._book, place).to_json() for place in (start, end) if place]
        note_id = self._store.add(anchors[0], anchors[1] if end else None, quote, comment)
        self._notes[note_id] = Note(note_id, start, end, quote, comment)
        return self._notes[note_id]

    def set_comment(self, note: Note, comment: str) -> None:
        self._store.set_comment(note.id, comment)
        self._notes[note.id] = replace(note, comment=comment)

    def remove(self, note: Note) -> None:
        self._store.remove(note.id)
        del self._notes[note.id]

    def as_markdown(self) -> str:
        blocks = [f"# {_escaped(self._book.title)}", _escaped(self._book.author)]
        for chapter, notes in groupby(self.all(), lambda note: note.start.chapter):
            blocks.append(f"## {_escaped(self._book.chapter_titles[chapter])}")
            for note in notes:
                quote = _escaped(note.quote)
                blocks.append("> " + quote.replace("\n", "\n>\n> ") if note.end else f"Bookmark: {quote}")
                blocks.append(_escaped(note.comment))
        return "\n\n".join(filter(None, blocks)) + "\n"


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
