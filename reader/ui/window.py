"""The main window, which only joins the parts together."""

import sys
from contextlib import suppress
from functools import partial
from types import TracebackType

from PySide6.QtCore import QByteArray, QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedLayout, QWidget

from reader.errors import GlosslineError
from reader.ui.appearance import TEXT_SIZES, Theme
from reader.ui.bars import ProgressBar, TopBar
from reader.ui.browser import BrowserPage, BrowserSwitch
from reader.ui.commands import Commands
from reader.ui.contents_panel import ContentsPanel
from reader.ui.corrections import CardCorrections
from reader.ui.files import add_to_library, dropped_files
from reader.ui.gloss_feed import GlossFeed
from reader.ui.keywords_panel import KeywordsPanel
from reader.ui.learning.plugin import Learning
from reader.ui.library_screen import LibraryScreen
from reader.ui.link_card import LinkCard
from reader.ui.names_panel import NamesPanel
from reader.ui.notes_panel import NotesPanel
from reader.ui.packs_page import PacksPage
from reader.ui.page_view import PageView
from reader.ui.popover import Notice
from reader.ui.read_aloud import ReadAloud
from reader.ui.search_panel import SearchPanel
from reader.ui.selection_bar import SelectionBar
from reader.ui.session import Session
from reader.ui.settings import PAGES, SettingsDialog
from reader.ui.sidebar import Sidebar
from reader.ui.theme import choose_theme, dress
from reader.ui.voice import Voice
from reader.ui.widgets import boxed, column, row
from reader.ui.window_commands import add_commands
from reader.ui.word_card import WordCard
from reader.ui.word_sounds import WordSounds
from reader.ui.wording.card import CardWording
from reader.ui.wording.page import LanguagePage

FIRST_SIZE = (1140, 820)


class Window(QMainWindow):
    """A feature plugs in through `commands.add`, `sidebar.add`, `settings_pages` and `card`."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowTitle("Glossline")
        self.setAcceptDrops(True)
        self.session = session
        self.settings_pages = {**PAGES, "Language": LanguagePage}
        self._theme: Theme | None = None

        self.view = PageView(session)
        self.feed = GlossFeed(session, self.view)
        self.library = LibraryScreen(session)
        self.stage = QWidget()
        self._screens = QStackedLayout(self.stage)
        self.card = WordCard(self.stage, session, self.view)
        self.link_card = LinkCard(self.stage, session, self.view)
        self.notes = NotesPanel(session, self.view)
        self.selection_bar = SelectionBar(self.stage, session, self.view, self.notes)
        self.notice = Notice(self.stage)
        self.voice = Voice(session, self)
        self.read_aloud = ReadAloud(session, self.view, self.voice)
        self.sounds = WordSounds(self.card, session, self.voice)
        self.wording = CardWording(self.card, session)
        self.corrections = CardCorrections(self.card, session)
        self.browser = BrowserSwitch(session, self)
        self.settings_pages |= {"Packs": PacksPage, "Browser": partial(BrowserPage, self.browser)}

        self.sidebar = Sidebar()
        self.contents = ContentsPanel(session)
        self.keywords = KeywordsPanel(session, self.view)
        self.search = SearchPanel(session, self.view)
        self.names = NamesPanel(session, self.view)
        self.sidebar.add(self.contents, "Contents", "contents")
        self.sidebar.add(self.keywords, "Keywords", "keywords")
        self.sidebar.add(self.names, "Names", "names")
        self.sidebar.add(self.search, "Search", "search")
        self.sidebar.add(self.notes, "Notes", "notes")
        self.sidebar.turn_to(self.keywords)

        self.commands = Commands(self, session)
        add_commands(self)
        self.learning = Learning(self)
        self.top_bar = TopBar(session, self.commands)
        self.progress = ProgressBar(session)
        self._side = boxed(row(self.sidebar))
        self._side.setSizePolicy(self.sidebar.sizePolicy())
        reading = column(self.stage, self.progress, spacing=0)
        reading.setStretch(0, 1)
        self.setCentralWidget(boxed(column(self.top_bar, row(self._side, reading, spacing=0), spacing=0)))
        self.setMinimumSize(640, 420)
        self._connect()
        self._apply_appearance()
        self._restore_layout()
        self.show_screen(self.view)

    def _connect(self) -> None:
        session = self.session
        session.said.connect(self.notice.say)
        session.book_opened.connect(self._show_book)
        session.nothing_open.connect(partial(self.show_screen, self.library))
        session.appearance_changed.connect(self._apply_appearance)
        for leaving in (
            session.chapter_opened,
            session.jumped,
            session.appearance_changed,
            self.view.blank_clicked,
        ):
            leaving.connect(self._close_cards)
        session.moved.connect(lambda by_reader: self._close_cards() if by_reader else None)
        self.read_aloud.switched.connect(self.top_bar.speech_button.setChecked)
        self.card.explained.connect(self.notice.hide)
        self.view.zoomed.connect(self.zoom)
        self.notes.page_bookmarked.connect(self.top_bar.show_bookmark)
        self.feed.language_judged.connect(self.progress.show_language)
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self._apply_appearance)
        hints.accessibility().contrastPreferenceChanged.connect(self._apply_appearance)

    def show_screen(self, screen: QWidget) -> None:
        """Puts the page, or another widget such as the library, in the middle of the window."""
        if self._screens.indexOf(screen) < 0:
            self._screens.addWidget(screen)
        self._screens.setCurrentWidget(screen)
        screen.lower()
        self.stage.setFocusProxy(screen)
        self.stage.setFocus()
        is_page = screen is self.view
        self.progress.setVisible(is_page)
        self._side.setVisible(is_page)
        self.commands.set_reading(is_page and self.session.has_book)
        self.top_bar.name_screen("" if is_page else screen.accessibleName())
        self.read_aloud.stop()
        self._close_cards()

    def toggle_library(self) -> None:
        self.show_screen(self.view if self.library.isVisible() and self.session.has_book else self.library)

    def _show_book(self) -> None:
        self.setWindowTitle(f"{self.session.book.title} — Glossline")
        self.notice.hide()
        self.show_screen(self.view)
        if not self.session.library.recent(1):
            self.notice.say("Click any word to see what it means.")

    def open_settings(self) -> SettingsDialog:
        dialog = self.findChild(SettingsDialog) or SettingsDialog(self, self.session, self.settings_pages)
        dialog.adjustSize()
        # To one side, so that the page shows each change.
        dialog.move(self.stage.mapToGlobal(QPoint(self.stage.width() - dialog.width() - 12, 0)))
        dialog.show()
        dialog.activateWindow()
        return dialog

    def _apply_appearance(self) -> None:
        theme = choose_theme(self.session.appearance)
        if theme is not self._theme:
            self._theme = theme
            dress(self, theme)
        self.view.set_theme(theme)

    def zoom(self, step: int) -> None:
        if (size := self.session.appearance.size + step) in TEXT_SIZES:
            self.session.change_appearance(size=size)

    def toggle_sidebar(self) -> None:
        self.stage.setFocus()
        self.sidebar.setVisible(self.sidebar.isHidden())

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _close_cards(self) -> None:
        self.session.analysis.drop("word")
        for card in (self.card, self.link_card, self.selection_bar):
            card.hide()

    def escape(self) -> None:
        if self.library.isVisible():
            self.toggle_library()
        self.read_aloud.stop()
        if self.isFullScreen() and not self.card.isVisible():
            self.toggle_full_screen()
        if not self.card.isVisible():
            self.view.call("deselect")
            self.keywords.stop_stepping()
        self._close_cards()
        self.notice.hide()
        self.stage.setFocus()

    def show_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For sys.excepthook: the window stays usable, whatever went wrong."""
        if isinstance(error, GlosslineError):
            self.session.say(str(error))
        else:
            sys.__excepthook__(kind, error, trace)
            self.notice.say(f"Something went wrong in Glossline ({kind.__name__}).")

    def _restore_layout(self) -> None:
        stored = self.session.reader.database.setting("window", {})
        if not self.restoreGeometry(QByteArray.fromHex(stored.get("geometry", "").encode())):
            self.resize(QSize(*FIRST_SIZE).boundedTo(self.screen().availableSize()))
        self.sidebar.setVisible(stored.get("sidebar", True))

    def closeEvent(self, event: QCloseEvent) -> None:
        layout = {"geometry": bytes(self.saveGeometry().data()).hex(), "sidebar": not self.sidebar.isHidden()}
        self.hide()  # The background threads may need a moment to stop.
        with suppress(GlosslineError):  # There is no window left in which to tell of a full disk.
            self.session.close()
            self.session.reader.database.set_setting("window", layout)

    def changeEvent(self, event: QEvent) -> None:
        # A command may have changed the glossary in the meantime.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.notice_outside_changes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._close_cards()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = dropped_files(event.mimeData())
        if len(paths) == 1 and not paths[0].is_dir():
            self.session.open_file(paths[0])
        elif paths:
            self.show_screen(self.library)
            add_to_library(self.session, paths)
