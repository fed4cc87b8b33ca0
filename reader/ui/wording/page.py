"""The settings page for the reader's language and dictionaries."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QProgressBar, QWidget

from reader.errors import GlosslineError
from reader.lexicon import dictionaries
from reader.lexicon.translations import translations_file
from reader.reading.wordings import ENGLISH
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, button, column, drop_down, label, row

Step = tuple[str, float]
JOB = "wording"


class LanguagePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._wordings = session.reader.wordings
        self.languages = drop_down("Language of hints")
        self.with_english = QCheckBox("Show the English hint too")
        self._about = label(role="faint")
        self.fetch_button = button("Get languages", self.fetch)
        self.dictionaries = drop_down("My dictionaries")
        self.add_button = button("Add a StarDict dictionary…", self._choose_dictionary)
        self.remove_button = button("Remove", self._remove_dictionary)
        self.status = label()
        self._bar = QProgressBar(maximum=100, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self.setLayout(
            column(
                label("Language of hints"),
                self.languages,
                self.with_english,
                self._about,
                row(self.fetch_button, STRETCH),
                label("My dictionaries, shown on the word card"),
                self.dictionaries,
                row(self.add_button, self.remove_button, STRETCH),
                self.status,
                self._bar,
                STRETCH,
            )
        )
        self._show("")
        self.languages.activated.connect(self._choose_language)
        self.with_english.clicked.connect(self._choose_language)
        self.destroyed.connect(lambda: session.chores.drop(JOB))

    def _show(self, status: str) -> None:
        languages, (code, with_english) = self._wordings.languages(), self._wordings.language
        self.languages.clear()
        self.languages.addItem("Plain English", ENGLISH)
        for each in languages:
            self.languages.addItem(f"{each.name} \u200e— {each.coverage:.0%}", each.code)
        self.languages.setCurrentIndex(max(self.languages.findData(code), 0))
        self.with_english.setChecked(with_english)
        self.with_english.setVisible(bool(languages))
        self._about.setText(
            "The figure says how many hard words a language can translate. The rest stay in English."
            if languages
            else "Hints can be in your own language. It takes one download, of about 40 MB."
        )
        self.fetch_button.setText("Get languages again" if languages else "Get languages")
        self.dictionaries.clear()
        for dictionary in dictionaries.installed():
            self.dictionaries.addItem(dictionary.title, dictionary.file)
        for part in (self.dictionaries, self.remove_button):
            part.setVisible(self.dictionaries.count() > 0)
        self._set_status(status, None)

    def _set_status(self, status: str, share: float | None) -> None:
        self.status.setText(status)
        self.status.setVisible(bool(status))
        self._bar.setVisible(share is not None)
        self._bar.setValue(round(100 * (share or 0)))
        for each in (self.fetch_button, self.add_button):
            each.setEnabled(share is None)

    def _choose_language(self) -> None:
        self._wordings.choose_language(self.languages.currentData(), self.with_english.isChecked())
        self._session.refresh_profile()

    def _run(self, work: Callable[[], Iterator[Step]], done: str) -> None:
        def steps() -> Iterator[Step | str]:
            try:
                yield from work()
            except GlosslineError as error:
                yield str(error)
            else:
                yield done

        def receive(step: Step | str) -> None:
            if isinstance(step, str):
                self._show(step)
                self._session.refresh_profile()
            else:
                self._set_status(f"{step[0]}…", step[1])

        self._set_status("Starting…", 0)
        self._session.chores.run(JOB, steps(), receive)

    def fetch(self) -> None:
        def work() -> Iterator[Step]:
            from reader.lexicon.omw import fetch_languages

            return fetch_languages(self._session.glosser.result().lexicon, translations_file())

        self._run(work, "Now choose your language above.")

    def _choose_dictionary(self) -> None:
        kinds = "StarDict dictionaries (*.ifo)"
        if name := QFileDialog.getOpenFileName(self, "Add a dictionary", str(Path.home()), kinds)[0]:
            self.add_dictionary(Path(name))

    def add_dictionary(self, path: Path) -> None:
        def work() -> Iterator[Step]:
            from reader.lexicon.stardict import import_stardict

            return (("Importing", share) for share in import_stardict(path))

        self._run(work, "The dictionary is added.")

    def _remove_dictionary(self) -> None:
        self.dictionaries.currentData().unlink(missing_ok=True)
        self._show("The dictionary is removed. Its own files are untouched.")
