"""The settings page that installs and removes term packs."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from reader.ui.entry_list import Entry, EntryList
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, button, column, label, row


class PacksPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        about = label("A term pack adds modern and specialist meanings from Wikipedia.", "faint")
        self.list = EntryList("Installed packs")
        self.remove_button = button("Remove", self._remove)
        buttons = row(button("Install a pack…", self._choose), self.remove_button, STRETCH)
        self.setLayout(column(about, self.list, buttons))
        session.profile_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        from reader.reading.packs import installed

        packs = installed(self._session.reader.packs)
        self.list.set_entries(Entry(pack.title, pack, pack.summary) for pack in packs)
        self.list.setCurrentRow(0)
        self.remove_button.setEnabled(bool(packs))

    def _choose(self) -> None:
        kinds = "Term packs (*.glosspack);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Install a term pack", str(Path.home()), kinds)[0]:
            self.install(Path(name))

    def install(self, path: Path) -> None:
        from reader.reading.packs import Installed, install

        session = self._session

        def finish(pack: Installed) -> None:
            session.refresh_profile()
            session.say(f"“{pack.title}” is installed.")

        session.chores.call(f"install {path}", lambda: install(session.reader.packs, path), finish)

    def _remove(self) -> None:
        from reader.reading.packs import remove

        if entry := self.list.current:
            remove(self._session.reader.packs, entry.title)
            self._session.refresh_profile()
            self._session.say(f"“{entry.title}” is removed.")
