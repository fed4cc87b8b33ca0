"""Who is reading, and their backups."""

import shutil
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from reader.store import readers
from reader.store.backups import SUFFIX, verify
from reader.store.files import replacing
from reader.ui.learning.parts import MARGINS, LearningDialog, file_to_open, file_to_write
from reader.ui.learning.recovery import reopen
from reader.ui.widgets import STRETCH, button, column, drop_down, label, row

if TYPE_CHECKING:
    from reader.ui.window import Window


class ReadersDialog(LearningDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Readers and backups", 540)
        self.people = drop_down("Reader")
        self.people.currentIndexChanged.connect(self._follow_choice)
        self.switch_button = button(
            "Switch", lambda: self._switch(readers.named(self.people.currentText())), "primary"
        )
        self._remove_button = button("Remove", self._remove)
        self.name = QLineEdit(placeholderText="Name", maxLength=readers.LONGEST_NAME)
        self.name.setAccessibleName("Name")
        self.add_button = button("Add a reader", lambda: self._switch(readers.add(self.name.text())))
        self._heading = label(role="strong")
        backups = self.reader.database.backups.all()
        self.backups = drop_down("Backup", {str(each.path): each.described for each in backups})
        go_back = button("Go back to it", lambda: self.restore(Path(self.backups.currentData())))
        go_back.setEnabled(bool(backups))

        rows = (
            row(self.people, self.switch_button, self._remove_button),
            row(self.name, self.add_button, button("Rename me", self._rename)),
            row(self.backups, go_back),
        )
        for each in rows:
            each.setStretch(0, 1)
        files = row(
            button("Save a full backup…", self._choose_backup),
            button("Restore from a file…", self._choose_restore),
        )
        self.setLayout(
            column(
                self._heading,
                label("Each reader has their own level, glossary, books and notes.", "faint"),
                *rows[:2],
                label(),
                label("Backups", "strong"),
                label("Glossline makes these by itself. Going back can be undone from this list.", "faint"),
                rows[2],
                files,
                self.status,
                row(STRETCH, button("Done", self.accept)),
                spacing=8,
                margins=MARGINS,
            )
        )
        self._list_people()

    def _list_people(self) -> None:
        self._heading.setText(f"Reading now: {self.reader.person.name}")
        self.people.clear()
        self.people.addItems([person.name for person in readers.everyone()])
        self.people.setCurrentText(self.reader.person.name)

    def _follow_choice(self) -> None:
        is_other = self.people.currentText() != self.reader.person.name
        self.switch_button.setEnabled(is_other)
        self._remove_button.setEnabled(is_other and self.people.currentIndex() > 0)

    def _switch(self, person: readers.Person) -> None:
        if reopen(self.owner, person):
            readers.choose(person)

    def _rename(self) -> None:
        self.reader.person = readers.rename(self.reader.person, self.name.text())
        self.name.clear()
        self._list_people()

    def _remove(self) -> None:
        self.tell(f"Their data is kept in {readers.remove(readers.named(self.people.currentText()))}.")
        self._list_people()

    def _choose_backup(self) -> None:
        if path := file_to_write(self, "Save a full backup", f"Glossline {date.today()}{SUFFIX}"):
            self.back_up(path)

    def back_up(self, path: Path) -> None:
        self.session.save_place_now()
        told = f"Saved everything as {path.name}."
        self.in_background(lambda: self.reader.database.copy_to(path), lambda _: self.tell(told), "Saving…")

    def _choose_restore(self) -> None:
        if path := file_to_open(self, "Restore a backup", f"Backups (*{SUFFIX});;All files (*)"):
            self.restore(path)

    def restore(self, backup: Path) -> None:
        verify(backup)
        # Closing the window makes a backup, which may rotate this one out.
        with TemporaryDirectory() as folder:
            with replacing(copy := Path(folder, backup.name)) as draft:
                shutil.copyfile(backup, draft)
            reopen(self.owner, self.reader.person, "The backup is restored.", copy)
