"""Takes pasted text, and opens it as a book."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from reader.reading.shelf import LONGEST_TITLE, save_article
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, Dialog, button, column, row


class ArticleDialog(Dialog):
    """Starts with what the clipboard holds."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Paste an article")
        self._session = session
        self.title = QLineEdit(placeholderText="Title (optional)", maxLength=LONGEST_TITLE)
        self.title.setAccessibleName("Title")
        self.text = QPlainTextEdit(placeholderText="Paste the text here", tabChangesFocus=True)
        self.text.setAccessibleName("Text of the article")
        self.read_button = button("Read it", self._read, "primary")
        self.read_button.setDefault(True)
        self.read_button.setEnabled(False)
        self.text.textChanged.connect(lambda: self.read_button.setEnabled(not self.text.document().isEmpty()))
        self.text.setPlainText(QGuiApplication.clipboard().text())
        buttons = row(STRETCH, button("Cancel", self.reject), self.read_button, spacing=8)
        self.setLayout(column(self.title, self.text, buttons, spacing=10, margins=(20, 16)))
        self.resize(560, 420)

    def _read(self) -> None:
        self._session.open_file(save_article(self.title.text(), self.text.toPlainText()))
        self.accept()
