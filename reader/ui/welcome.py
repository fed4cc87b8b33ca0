"""What stands in for the page when no book could be opened."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reader.ui.files import choose_book
from reader.ui.session import SAMPLE_STORY, Session
from reader.ui.widgets import STRETCH, button, column, label, row


class Welcome(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        lines = (
            label("What would you like to read?", "title"),
            label("Drop an EPUB or a text file here.", "faint"),
        )
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button("Open a book…", lambda: choose_book(self, session), "primary")
        self.sample_button = button("Read the sample story", lambda: session.open_file(SAMPLE_STORY))
        self.setLayout(
            column(STRETCH, *lines, row(STRETCH, choose, self.sample_button, STRETCH), STRETCH, spacing=14)
        )
        self.setFocusProxy(choose)
