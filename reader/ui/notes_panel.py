"""Bookmarks and highlights: making them, listing them and saving them as Markdown."""

from collections.abc import Callable
from textwrap import shorten

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from reader.errors import GlosslineError
from reader.reading.notes import Note, Notes
from reader.ui.entry_list import Entry, EntryList
from reader.ui.files import choose_destination
from reader.ui.page_view import PageView
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, button, column, label, row

LONGEST_QUOTE = 160


class NotesPanel(QWidget):
    page_bookmarked = Signal(bool)

    def __init__(self, session: Session, view: PageView) -> None:
        super().__init__()
        self._session = session
        self._view = view
        self._notes: Notes | None = None
        self._empty = label(
            "Bookmarks and highlights gather here. Drag over some words to highlight them.", "faint"
        )
        self._empty.setMargin(8)
        self.list = EntryList("Bookmarks and highlights")
        self.comment_button = button("Write a note", lambda: self._on_current(self.write_comment), "link")
        self.remove_button = button("Remove", lambda: self._on_current(self._remove), "link")
        self.export_button = button("Export", self.export, "link")
        buttons = row(
            self.comment_button, self.remove_button, STRETCH, self.export_button, spacing=10, margins=(6, 0)
        )
        self.setLayout(column(self._empty, self.list, buttons))
        self.setFocusProxy(self.list)
        self._show(None)

        self.list.chosen.connect(lambda entry: session.go(entry.value.start))
        self.list.currentRowChanged.connect(self._enable_buttons)
        session.book_opened.connect(self._load)
        session.moved.connect(self._tell_bookmark)

    def _load(self) -> None:
        database, book = self._session.reader.database, self._session.book
        self._show(None)
        self._session.chores.call("notes", lambda: Notes(database, book), self._show)

    def _show(self, notes: Notes | None) -> None:
        self._notes = notes
        listed = notes.all() if notes else []
        self.list.set_entries(map(self._entry, listed))
        self._empty.setVisible(not listed)
        self._enable_buttons()
        self._view.mark("highlight", [(note.start, note.end) for note in listed if note.end])
        self._tell_bookmark()

    def _entry(self, note: Note) -> Entry:
        quote = shorten(note.quote, LONGEST_QUOTE, placeholder="…")
        where = self._session.book.chapter_titles[note.start.chapter]
        title, source = (f"“{quote}”", where) if note.end else (f"Bookmark: {where}", quote)
        return Entry(title, note, "\n".join(filter(None, (note.comment, source))))

    def _enable_buttons(self) -> None:
        self.comment_button.setVisible(self.list.currentRow() >= 0)
        self.remove_button.setVisible(self.list.currentRow() >= 0)
        self.export_button.setVisible(bool(self.list.entries))

    def _on_current(self, act: Callable[[Note], None]) -> None:
        if self.list.current:
            act(self.list.current.value)

    def _bookmark_here(self) -> Note | None:
        notes = (entry.value for entry in self.list.entries)
        return next((note for note in notes if note.end is None and self._session.shows(note.start)), None)

    def _tell_bookmark(self) -> None:
        self.page_bookmarked.emit(self._bookmark_here() is not None)

    def toggle_bookmark(self) -> None:
        if note := self._bookmark_here():
            self._remove(note)
        elif self._notes and self._session.view:
            self._notes.add(self._session.view.first)
            self._show(self._notes)

    def highlight(self, with_comment: bool = False) -> None:
        """Highlights the selection."""
        if not (self._notes and self._view.selection):
            self._session.say("Select some words first.")
            return
        note = self._notes.add(*self._view.selection)
        self._view.call("deselect")
        self._show(self._notes)
        if with_comment:
            self.write_comment(note)

    def write_comment(self, note: Note) -> None:
        comment, accepted = QInputDialog.getMultiLineText(self.window(), "Note", "Your note", note.comment)
        if accepted and self._notes:
            self._notes.set_comment(note, comment.strip())
            self._show(self._notes)

    def _remove(self, note: Note) -> None:
        if (notes := self._notes) is None:
            return

        def restore() -> None:
            notes.add(note.start, note.end, note.comment)
            self._show(self._notes)

        notes.remove(note)
        self._show(notes)
        self._session.say("Highlight removed." if note.end else "Bookmark removed.", restore)

    def export(self) -> None:
        if not (self._notes and self.list.entries):
            self._session.say("This book has no bookmarks or highlights yet.")
        elif path := choose_destination(self, self._session.book, "Export notes", "notes", "Markdown", ".md"):
            try:
                path.write_text(self._notes.as_markdown(), encoding="utf-8")
            except OSError as error:
                raise GlosslineError(f"{path.name} can't be written: {error.strerror}.") from error
            self._session.say(f"Saved as {path.name}.")
