"""The window's commands, with their keys and their places in the menu."""

from functools import partial
from typing import TYPE_CHECKING

from reader.glossing.profile import KNOWN, LEARNING
from reader.ui.article import ArticleDialog
from reader.ui.corrections import CorrectionsDialog
from reader.ui.export import export_with_glosses
from reader.ui.files import choose_book
from reader.ui.page_keys import add_page_keys

if TYPE_CHECKING:
    from reader.ui.window import Window


def add_commands(window: Window) -> None:
    session, add = window.session, window.commands.add
    anywhere = partial(add, needs_book=False)
    anywhere("library", "Library", window.toggle_library, ("Ctrl+L",), "books")
    anywhere("open", "Open a book…", partial(choose_book, window, session), ("Ctrl+O",), "books")
    anywhere(
        "paste", "Paste an article…", lambda: ArticleDialog(window, session).open(), ("Ctrl+V",), "books"
    )
    add_page_keys(window.commands, session, window.view)
    window.commands.add_switch("glosses_shown", "Show glosses", "G")
    add("known", "I know this (on the word card)", partial(window.card.mark, KNOWN), ("K",))
    add("learning", "I’m learning this (on the word card)", partial(window.card.mark, LEARNING), ("L",))
    anywhere("undo", "Undo marking a word", session.undo_mark, ("Ctrl+Z",))
    add("wrong", "Wrong meaning? (on the word card)", window.corrections.choose, ("X",))
    anywhere(
        "corrections", "My corrections…", lambda: CorrectionsDialog(window, session).show(), (), "learning"
    )
    add("copy", "Copy", window.selection_bar.copy, ("Ctrl+C",), within=window.view)
    add("highlight", "Highlight the selection", window.notes.highlight, ("H",))
    add("bookmark", "Bookmark this page", window.notes.toggle_bookmark, ("B", "Ctrl+D"))
    add("sidebar", "Sidebar", window.toggle_sidebar, ("F9",))
    add("contents", "Contents", partial(window.sidebar.reveal, window.contents), ("Ctrl+T",))
    add("keywords", "Keywords", partial(window.sidebar.reveal, window.keywords), ("Ctrl+K",))
    add(
        "search",
        "Search this book",
        partial(window.sidebar.reveal, window.search),
        ("Ctrl+F", "/"),
        "reading",
    )
    add("notes", "Bookmarks and highlights", partial(window.sidebar.reveal, window.notes), ("Ctrl+B",))
    add("names", "People and places", partial(window.sidebar.reveal, window.names), ("Ctrl+P",))
    add("read aloud", "Read aloud", window.read_aloud.toggle, ("A",), "reading")
    add("say", "Say the word (on the word card)", window.sounds.speak, ("S",))
    window.commands.add_switch("syllables", "Split words into syllables", "Y", "reading")
    window.commands.add_switch("ruler", "Reading ruler", "R", "reading")
    add("larger", "Larger text", partial(window.zoom, 1), ("Ctrl++", "Ctrl+="))
    add("smaller", "Smaller text", partial(window.zoom, -1), ("Ctrl+-",))
    add("export", "Export with glosses…", partial(export_with_glosses, window, session), section="export")
    add("export notes", "Export notes…", window.notes.export, section="export")
    anywhere("full screen", "Full screen", window.toggle_full_screen, ("F11",), "window")
    anywhere("settings", "Settings…", window.open_settings, ("Ctrl+,",), "window")
    anywhere("keys", "Keys", window.commands.show_keys, ("F1",), "window")
    anywhere("menu", "Menu", lambda: window.top_bar.menu_button.showMenu(), ("F10",))
    anywhere("escape", "Close a card and return to the page", window.escape, ("Esc",))
    anywhere("quit", "Quit", window.close, ("Ctrl+Q",), "quit")
