"""The dialogs of learning, by the name of the command that opens each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from reader.ui.learning.glossary_dialog import GlossaryDialog
from reader.ui.learning.level_dialog import LevelDialog
from reader.ui.learning.preview_dialog import PreviewDialog
from reader.ui.learning.quiz_dialog import QuizDialog
from reader.ui.learning.readers_dialog import ReadersDialog
from reader.ui.learning.review_dialog import ReviewDialog
from reader.ui.widgets import Dialog

if TYPE_CHECKING:
    from reader.ui.window import Window

DIALOGS: dict[str, Callable[[Window], Dialog]] = {
    "preview": PreviewDialog,
    "review": ReviewDialog,
    "glossary": GlossaryDialog,
    "level": LevelDialog,
    "quiz": QuizDialog,
    "readers": ReadersDialog,
}
