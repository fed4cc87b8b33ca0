"""The keys that move through a book."""

from functools import partial

from reader.ui.commands import Commands
from reader.ui.page_view import PageView
from reader.ui.session import Session


def add_page_keys(commands: Commands, session: Session, view: PageView) -> None:
    def turn_sideways(step: int) -> None:
        view.turn(-step if session.book.right_to_left else step)

    on_page = partial(commands.add, within=view)
    on_page("next page", "Next page", partial(view.turn, 1), ("Space", "PgDown"))
    on_page("previous page", "Previous page", partial(view.turn, -1), ("Shift+Space", "PgUp"))
    on_page("right", "Page to the right", partial(turn_sideways, 1), ("Right",))
    on_page("left", "Page to the left", partial(turn_sideways, -1), ("Left",))
    on_page("down", "Move down", partial(view.call, "stepLine", 1), ("Down",))
    on_page("up", "Move up", partial(view.call, "stepLine", -1), ("Up",))
    on_page("start", "Start of the chapter", partial(view.call, "go", {"fraction": 0}), ("Home",))
    on_page("end", "End of the chapter", partial(view.call, "go", {"fraction": 1}), ("End",))
    commands.add("next chapter", "Next chapter", partial(session.step_chapter, 1), ("Ctrl+PgDown", "]"))
    commands.add(
        "previous chapter", "Previous chapter", partial(session.step_chapter, -1), ("Ctrl+PgUp", "[")
    )
    commands.add("back", "Back", session.go_back, ("Alt+Left", "Backspace"))
    commands.add("next gloss", "Next glossed word", partial(view.call, "stepGloss", 1), ("N",))
    commands.add("previous gloss", "Previous glossed word", partial(view.call, "stepGloss", -1), ("Shift+N",))
    on_page("next word", "Select the next word", partial(view.call, "stepWord", 1), ("W", "Ctrl+Right"))
    on_page(
        "previous word",
        "Select the previous word",
        partial(view.call, "stepWord", -1),
        ("Shift+W", "Ctrl+Left"),
    )
    on_page("activate", "Look up the selected word", partial(view.call, "activate"), ("Return", "Enter"))
    on_page("enlarge", "Enlarge the picture", partial(view.call, "enlarge"), ("Z",))
