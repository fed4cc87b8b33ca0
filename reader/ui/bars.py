"""The bars above and below the page."""

import time

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QToolButton, QWidget

from reader.lexicon.sense import LEVELS
from reader.reading.position import (
    USUAL_WORDS_PER_MINUTE,
    Pace,
    letters_before,
    letters_in,
    place_at,
    progress,
)
from reader.ui.background import Urgency
from reader.ui.commands import Commands
from reader.ui.icons import icon
from reader.ui.session import Session
from reader.ui.widgets import (
    ElidedLabel,
    action_button,
    drop_down,
    label,
    row,
    slider,
    tool_button,
    with_direction,
)

LEVEL_NAMES = ("Beginner", "Elementary", "Intermediate", "Upper intermediate", "Advanced", "Expert")
SLIDER_STEPS = 1000


class TopBar(QWidget):
    """Other features may add a button to `tools`, though the menu is the calmer place."""

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session = session
        self._screen_name = ""
        self.title = ElidedLabel("strong")
        names = {level: f"{level}  {name}" for level, name in zip(LEVELS, LEVEL_NAMES, strict=True)}
        self.level = drop_down("My level of English", names, "quiet")
        self.level.setToolTip("Your level of English. Harder words get a gloss.")
        self.level.view().setMinimumWidth(210)
        self.level.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.level.activated.connect(lambda: session.set_level(self.level.currentData()))
        self.back_button = action_button("back", commands["back"])
        self.back_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.glosses_button = action_button("glosses", commands["glosses_shown"])
        self.glosses_button.setCheckable(True)
        self.speech_button = action_button("speaker", commands["read aloud"])
        self.speech_button.setCheckable(True)
        self.library_button = action_button("library", commands["library"])
        self.library_button.setCheckable(True)
        self._bookmark_button = action_button("bookmark", commands["bookmark"])
        self.menu_button = tool_button("menu", "Menu")
        self.menu_button.setMenu(commands.menu)
        self.menu_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.tools = row(
            self.speech_button, self._bookmark_button, action_button("type", commands["settings"]), spacing=2
        )
        layout = row(
            self.library_button,
            action_button("sidebar", commands["sidebar"]),
            self.back_button,
            spacing=2,
            margins=(8, 6),
        )
        layout.addSpacing(6)
        layout.addWidget(self.title, 1)
        layout.addLayout(row(self.level, self.glosses_button, self.tools, self.menu_button, spacing=2))
        self.setLayout(layout)

        for changed in (session.book_opened, session.moved, session.appearance_changed):
            changed.connect(self._refresh)
        session.profile_changed.connect(self._show_level)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_level()

    def _show_level(self) -> None:
        self.level.setCurrentIndex(self.level.findData(self._session.reader.level))
        self.level.setFixedWidth(self.level.fontMetrics().horizontalAdvance(self.level.currentText()) + 48)

    def _refresh(self) -> None:
        session = self._session
        self.glosses_button.setChecked(session.appearance.glosses_shown)
        self.back_button.setVisible(bool(session.trail) and not self._screen_name)
        self.library_button.setChecked(self._screen_name == "Library")
        if self._screen_name or not session.has_book:
            self.title.setText(self._screen_name)
        else:
            self.title.setText(with_direction(session.book.title, session.book.title_direction))

    def name_screen(self, name: str) -> None:
        """Empty for the page, which goes by its book's title."""
        self._screen_name = name
        self._refresh()

    def show_bookmark(self, bookmarked: bool) -> None:
        name = "Remove this bookmark" if bookmarked else "Bookmark this page"
        if name != self._bookmark_button.accessibleName():
            self._bookmark_button.setIcon(icon("bookmarked" if bookmarked else "bookmark"))
            self._bookmark_button.setAccessibleName(name)


class ProgressBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pace = Pace(session.reader.database.setting("pace", USUAL_WORDS_PER_MINUTE))
        self._last_turn = (-1, 0, 0.0)
        self._english = True
        self.where = ElidedLabel("faint")
        self.remaining = label(role="faint", wrap=False)
        self.slider = slider("Place in the book", SLIDER_STEPS, "progress")
        self.slider.setTracking(False)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.setSingleStep(SLIDER_STEPS // 100)
        self.slider.valueChanged.connect(self._seek)
        self.slider.sliderMoved.connect(lambda value: self.remaining.setText(f"{value / SLIDER_STEPS:.0%}"))
        layout = row(self.where, self.slider, self.remaining, spacing=16, margins=(18, 5))
        self.remaining.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for index in range(3):
            layout.setStretch(index, 1)
        self.setLayout(layout)
        session.moved.connect(self._refresh)
        session.book_opened.connect(self._begin_book)

    def _begin_book(self) -> None:
        self._english = True
        if self.slider.invertedAppearance() != self._session.book.right_to_left:
            self.slider.setInvertedAppearance(self._session.book.right_to_left)
            self.slider.style().polish(self.slider)

    def show_language(self, english: bool) -> None:
        self._english = english
        if self._session.view:
            self._refresh(False)

    def _seek(self, value: int) -> None:
        self._session.go_to(lambda book: place_at(book, value / SLIDER_STEPS))

    def _refresh(self, by_reader: bool) -> None:
        session = self._session
        book, view = session.book, session.view
        assert view
        read = letters_before(session.chapter, view.first)
        if by_reader:
            self._learn_pace(read)
        self._last_turn = (view.first.chapter, read, time.monotonic())
        finished = view.first.chapter == len(book.chapter_titles) - 1 and view.page == view.pages - 1
        fraction = 1 if finished else progress(book, view.first)
        minutes = round(self._pace.minutes_for(letters_in(session.chapter) - read))
        left = f"{minutes} min" if minutes < 100 else f"{round(minutes / 60)} hours"
        self.where.setText(f"Page {view.page + 1} of {view.pages}  ·  {session.chapter.title}")
        remark = "Not English, so no glosses" if not self._english else minutes and f"{left} left in chapter"
        self.remaining.setText(f"{remark}  ·  {fraction:.0%}" if remark else f"{fraction:.0%}")
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(fraction * SLIDER_STEPS))

    def _learn_pace(self, read: int) -> None:
        chapter, read_before, then = self._last_turn
        before = self._pace.words_per_minute
        if chapter == self._session.place.chapter:
            self._pace.observe(read - read_before, time.monotonic() - then)
        if (pace := self._pace.words_per_minute) != before:
            database = self._session.reader.database
            self._session.files.call(
                "pace", lambda: database.set_setting("pace", pace), urgency=Urgency.AHEAD
            )
