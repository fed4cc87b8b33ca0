"""One person's level, glossary and settings."""

from collections.abc import Iterable

from reader.folders import data_folder
from reader.glossing.profile import WHOLE_WORD, Profile, level_threshold
from reader.store.corrections import CorrectionStore, by_word
from reader.store.database import Database
from reader.store.glossary import Entry, Glossary
from reader.store.packs import PackShelf

DEFAULT_LEVEL = "B1"


class Reader:
    """Quick to open: it loads no model. Every change is saved before it returns."""

    def __init__(self) -> None:
        self.database = Database(data_folder() / "reader.sqlite")
        self.glossary = Glossary(self.database)
        self.corrections = CorrectionStore(self.database)
        self.packs = PackShelf(self.database)
        self._undo_steps: list[dict[Entry, str | None]] = []

    @property
    def level(self) -> str:
        return self.database.setting("level", DEFAULT_LEVEL)

    def set_level(self, level: str) -> None:
        self.database.set_setting("level", level)

    def profile(self, level: str | None = None) -> Profile:
        return Profile(
            level_threshold(level or self.level),
            self.glossary.marks(),
            corrections=by_word(self.corrections.all()),
            packs=self.packs.files(),
        )

    def mark(self, lemmas: Iterable[str], status: str | None, sense: str = WHOLE_WORD) -> None:
        """Mark words as KNOWN or LEARNING, or clear their marks, as one step that can be undone."""
        self._undo_steps.append(self.glossary.change({(lemma, sense): status for lemma in lemmas}))

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_steps)

    def undo(self) -> None:
        self.glossary.change(self._undo_steps[-1])
        self._undo_steps.pop()

    def close(self) -> None:
        self.database.close()
