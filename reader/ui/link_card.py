"""What a click on a link does: a note pops up, a place is shown, and the web is asked about first."""

from PySide6.QtCore import QRect, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from reader.ui.page_view import PageView
from reader.ui.popover import Popover, Scroller, announce
from reader.ui.scheme import SCHEME, path_in_book
from reader.ui.session import Session
from reader.ui.widgets import STRETCH, button, column, label, row, tool_button

WIDTH = 420
PADDING = 16
OUTSIDE = {"http": "Open in your browser", "https": "Open in your browser", "mailto": "Write an email"}


class LinkCard(Popover):
    def __init__(self, stage: QWidget, session: Session, view: PageView) -> None:
        super().__init__(stage, "Link", WIDTH)
        self._session = session
        self._url = QUrl()
        self.text = label()
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.go_button = button("Go", self._go, "link")
        scroller = Scroller(self.text)
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.setAccessibleName("Text")
        self._foot = row(self.go_button, STRETCH, tool_button("close", "Close", self.hide))
        layout = column(scroller, self._foot, spacing=2)
        layout.setContentsMargins(PADDING, PADDING, PADDING, 6)
        self.setLayout(layout)
        view.link_chosen.connect(self._follow)

    def _follow(self, url: QUrl, is_note: bool, rect: QRect) -> None:
        self._url = url
        if url.scheme() in OUTSIDE:
            address = url.toString(QUrl.ComponentFormattingOption.FullyEncoded)
            self._show(f"This link leads out of the book, to:\n{address}", OUTSIDE[url.scheme()], rect)
        elif url.scheme() != SCHEME:
            self._session.say("Glossline doesn’t open links of that kind.")
        elif is_note:
            book, href = self._session.book, self._href()
            self._session.files.call(
                "note",
                lambda: book.note(href),
                lambda note: self._show(note, "Go to the note", rect) if note else self._go(),
            )
        else:
            self._go()

    def _href(self) -> str:
        fragment = self._url.fragment(QUrl.ComponentFormattingOption.FullyDecoded)
        return path_in_book(self._url) + (f"#{fragment}" if fragment else "")

    def _show(self, text: str, go: str, rect: QRect) -> None:
        self.text.setText(text)
        self.go_button.setText(go)
        self.show_beside(rect)
        announce(self, text)

    def wanted_height(self, width: int) -> int:
        return (
            self.text.heightForWidth(width - 2 * PADDING - 2) + self._foot.sizeHint().height() + PADDING + 14
        )

    def _go(self) -> None:
        self.hide()
        if self._url.scheme() == SCHEME:
            href = self._href()
            self._session.go_to(lambda book: book.locate(href))
        else:
            QDesktopServices.openUrl(self._url)
