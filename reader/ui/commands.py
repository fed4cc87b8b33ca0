"""Everything that a key or the menu can do."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from reader.ui.popover import Scroller
from reader.ui.session import Session
from reader.ui.widgets import Dialog, boxed, column, label

SECTIONS = ("books", "reading", "learning", "export", "window", "quit")


class Commands:
    """A feature joins the menu with one call of `add`, which names one of SECTIONS."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self._window = window
        self._session = session
        self._is_reading = session.has_book
        self._for_books: list[QAction] = []
        self._actions: dict[str, QAction] = {}
        self.menu = QMenu(window)
        self.menu.setAccessibleName("Menu")
        self._section_ends = {section: self.menu.addSeparator() for section in SECTIONS}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(
        self,
        name: str,
        title: str,
        run: Callable[[], object],
        keys: Sequence[str] = (),
        section: str | None = None,
        needs_book: bool = True,
        within: QWidget | None = None,
    ) -> QAction:
        """With `within`, the keys work only while that widget has the focus."""
        action = self._actions[name] = QAction(title, self._window)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: run())
        if within:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        (within or self._window).addAction(action)
        if section:
            self.menu.insertAction(self._section_ends[section], action)
        if needs_book:
            self._for_books.append(action)
            action.setEnabled(self._is_reading)
        return action

    def add_switch(self, name: str, title: str, key: str, section: str | None = None) -> None:
        """A command that turns the field of Appearance called `name` on and off."""
        session = self._session

        def is_on() -> bool:
            return getattr(session.appearance, name)

        action = self.add(
            name, title, lambda: session.change_appearance(**{name: not is_on()}), (key,), section
        )
        action.setCheckable(True)
        action.setChecked(is_on())
        session.appearance_changed.connect(lambda: action.setChecked(is_on()))

    def set_reading(self, is_reading: bool) -> None:
        """Commands that need a book work only while its page is on show."""
        self._is_reading = is_reading
        for action in self._for_books:
            action.setEnabled(is_reading)

    def show_keys(self) -> None:
        grid = QGridLayout()
        grid.setHorizontalSpacing(28)
        for index, action in enumerate(action for action in self._actions.values() if action.shortcuts()):
            keys = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()[:2])
            grid.addWidget(label(action.text().rstrip("…"), wrap=False), index, 0)
            grid.addWidget(label("  or  ".join(keys), "faint", wrap=False), index, 1)
        scroller = Scroller(boxed(grid))
        scroller.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        scroller.setAccessibleName("Keys")
        dialog = Dialog(self._window, "Keys")
        dialog.setLayout(column(scroller, margins=(12, 8)))
        dialog.resize(480, 520)
        dialog.show()
