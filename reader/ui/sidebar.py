"""The pages beside the book."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QSizePolicy, QStackedWidget, QWidget

from reader.ui.widgets import column, row, styled, tool_button

WIDTH = 300


class Sidebar(QFrame):
    """A page is any widget. It should do its work only while it is visible."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "sidebar")
        self.setAccessibleName("Sidebar")
        self.setFixedWidth(WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._tabs = QButtonGroup(self)
        self._tab_row = row(spacing=0)
        self._pages = QStackedWidget()
        self._tabs.idClicked.connect(self._pages.setCurrentIndex)
        self._foot = column()
        self.setLayout(column(self._tab_row, self._pages, self._foot, spacing=10, margins=(8, 8)))

    def add(self, page: QWidget, title: str, icon_name: str) -> None:
        tab = styled(tool_button(icon_name, title), "tab")
        tab.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tab.setCheckable(True)
        tab.setToolTip("")
        self._tab_row.addWidget(tab)
        self._tabs.addButton(tab, self._pages.addWidget(page))

    def add_foot(self, widget: QWidget) -> None:
        """It stays below whichever page is on show."""
        self._foot.addWidget(widget)

    def turn_to(self, page: QWidget) -> None:
        self._tabs.button(self._pages.indexOf(page)).click()

    def reveal(self, page: QWidget) -> None:
        """Opens the sidebar at a page, ready for the keyboard."""
        self.turn_to(page)
        self.show()
        page.setFocus(Qt.FocusReason.ShortcutFocusReason)
