"""The settings dialog. Each change takes effect, and is saved, at once."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QCheckBox, QFormLayout, QStackedWidget, QWidget

from reader.ui.appearance import HINT_COLOURS, SYSTEM, TEXT_SIZES, THEMES
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, Choices, Dialog, button, column, drop_down, row, slider

Page = Callable[[Session], QWidget]
MODES = {
    "above": "Above the word",
    "beside": "Beside the word",
    "mark": "Only a mark, until I point",
    "simpler": "Simpler words in the text",
}


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, pages: Mapping[str, Page]) -> None:
        """`pages` gives, by title, the function that makes each page."""
        super().__init__(parent, "Settings")
        self.pages = {title: make(session) for title, make in pages.items()}
        self.tabs = Choices("Pages", {title: title for title in pages})
        stack = QStackedWidget()
        for page in self.pages.values():
            stack.addWidget(page)
        self.tabs.chosen.connect(lambda title: stack.setCurrentWidget(self.pages[title]))
        done = row(STRETCH, button("Done", self.accept, "primary"))
        self.setLayout(column(self.tabs, stack, done, spacing=16, margins=(20, 14)))
        self.setMinimumWidth(400)


class AppearanceForm(QWidget):
    """Rows that each set one field of Appearance."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.form = QFormLayout(self, horizontalSpacing=18, verticalSpacing=10)
        self.form.setContentsMargins(0, 0, 0, 0)

    def _set(self, field: str, value: object) -> None:
        self._session.change_appearance(**{field: value})

    def choice(self, title: str, field: str, options: Mapping[str, str]) -> None:
        box = drop_down(title, options)
        box.setCurrentIndex(box.findData(getattr(self._session.appearance, field)))
        box.currentIndexChanged.connect(lambda: self._set(field, box.currentData()))
        self.form.addRow(title, box)

    def amount(self, title: str, field: str, values: range) -> None:
        handle = slider(title, len(values) - 1)
        handle.setValue((getattr(self._session.appearance, field) - values.start) // values.step)
        handle.valueChanged.connect(lambda index: self._set(field, values[index]))
        self.form.addRow(title, handle)

    def switch(self, title: str, field: str) -> None:
        box = QCheckBox(title)
        box.setChecked(getattr(self._session.appearance, field))
        box.toggled.connect(lambda checked: self._set(field, checked))
        self.form.addRow("", box)


def text_page(session: Session) -> QWidget:
    page = AppearanceForm(session)
    page.choice(
        "Font", "font", {"book": "The book’s own", "serif": "Charis", "legible": "Andika (easy to read)"}
    )
    page.amount("Size", "size", TEXT_SIZES)
    page.amount("Line spacing", "line_spacing", range(130, 221, 10))
    page.amount("Letter spacing", "letter_spacing", range(0, 13, 2))
    page.switch("Split words into syllables", "syllables")
    page.amount("Speed of the voice", "speech_rate", range(-6, 7))
    return page


def layout_page(session: Session) -> QWidget:
    page = AppearanceForm(session)
    page.choice(
        "Colours", "theme", {SYSTEM: "Like the system", **{key: theme.name for key, theme in THEMES.items()}}
    )
    layouts = {"auto": "Automatic", "one": "One column", "two": "Two columns", "scrolled": "Scrolling"}
    page.choice("Layout", "layout", layouts)
    page.amount("Margins", "margins", range(7))
    page.switch("Reading ruler", "ruler")
    return page


def glosses_page(session: Session) -> QWidget:
    page = AppearanceForm(session)
    page.choice("Show hints", "mode", MODES)
    page.amount("Hint size", "hint_size", range(50, 101, 5))
    page.choice("Hint colour", "hint_colour", {name: name.capitalize() for name in HINT_COLOURS})
    return page


PAGES: dict[str, Page] = {"Text": text_page, "Page": layout_page, "Glosses": glosses_page}
