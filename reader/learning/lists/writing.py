"""Writes the glossary as CSV, or as a deck for Anki."""

import csv
import itertools
import re
import sqlite3
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing
from datetime import date
from html import escape
from pathlib import Path

from reader.learning.flashcards import Flashcard
from reader.store.files import replacing
from reader.store.glossary import Mark

COLUMNS = ("word", "status", "hint", "definition", "sentence", "book", "marked", "sense")
# Anki updates a note only while these, and the note's own id, stay the same.
ANKI_MODEL, ANKI_DECK = 1_718_306_447, 1_718_306_448
ANKI_FIELDS = ("Word", "Sentence", "Hint", "Definition", "Book")
ANKI_TEMPLATE = {
    "name": "Meaning",
    "qfmt": "<h2>{{Word}}</h2><p>{{Sentence}}</p>",
    "afmt": "{{FrontSide}}<hr id=answer><h3>{{Hint}}</h3><p>{{Definition}}</p><small>{{Book}}</small>",
}
ANKI_STYLE = ".card { font: 20px/1.5 sans-serif; text-align: center; }"


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even one made by splitting at semicolons."""
    cell = re.sub(r"(?<=;)(?=\"*[=+\-@])", " ", " ".join(cell.split()))
    return f"'{cell}" if cell.lstrip('"').startswith(tuple("=+-@＝＋－＠")) else cell


def write_csv(path: Path, entries: Iterable[tuple[Mark, Flashcard]]) -> None:
    # Excel needs the byte-order mark to take the file as UTF-8.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for mark, card in entries:
            sentence, book = (card.met[0].sentence, card.met[0].book) if card.met else ("", "")
            day = date.fromtimestamp(mark.marked).isoformat()
            writer.writerow(
                map(
                    _inert,
                    (mark.lemma, mark.status, card.hint, card.definition, sentence, book, day, mark.sense),
                )
            )


def write_anki(path: Path, cards: Iterable[Flashcard]) -> None:
    import genanki

    fields = [{"name": name} for name in ANKI_FIELDS]
    model = genanki.Model(ANKI_MODEL, "Glossline", fields, [ANKI_TEMPLATE], ANKI_STYLE)
    deck = genanki.Deck(ANKI_DECK, "Glossline")
    for card in cards:
        sentence, book = (card.met[0].as_html(), card.met[0].book) if card.met else ("", "")
        values = [escape(card.lemma), sentence, escape(card.hint), escape(card.definition), escape(book)]
        deck.add_note(genanki.Note(model, values, guid=genanki.guid_for("glossline", *card.entry)))
    # genanki's own write_to_file leaves a copy of the deck in the temporary folder.
    with closing(sqlite3.connect(":memory:")) as collection:
        now = time.time()
        genanki.Package(deck).write_to_db(collection.cursor(), now, itertools.count(int(now * 1000)))
        collection.commit()
        with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("collection.anki2", collection.serialize())
            archive.writestr("media", "{}")
