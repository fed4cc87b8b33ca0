"""A reader's own hints, and the language in which they want the others."""

from functools import partial

from reader.errors import GlosslineError
from reader.glossing.wording import Wording
from reader.lexicon.sense import LONGEST_HINT
from reader.lexicon.translations import Language, Translations, translations_file
from reader.store.database import Database

ENGLISH = "eng"
_SETTING = "language"


class Wordings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def languages(self) -> list[Language]:
        """Those that have been fetched."""
        return Translations(translations_file()).languages()

    @property
    def language(self) -> tuple[str, bool]:
        """Its code, and whether the English hint is shown too."""
        code, with_english = self._database.setting(_SETTING, (ENGLISH, False))
        return code, with_english

    def choose_language(self, code: str, with_english: bool) -> None:
        self._database.set_setting(_SETTING, (code, with_english))

    def own_hints(self) -> dict[str, str]:
        return dict(self._database.query("SELECT sense, hint FROM own_hint ORDER BY sense"))

    def write_hint(self, sense_key: str, hint: str) -> None:
        """An empty hint brings back the dictionary's."""
        hint = " ".join(hint.encode(errors="replace").decode().split())
        if len(hint) > LONGEST_HINT:
            raise GlosslineError(f"A hint can have at most {LONGEST_HINT} characters.")
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM own_hint WHERE sense = ?", (sense_key,))
            if hint:
                connection.execute("INSERT INTO own_hint VALUES (?, ?)", (sense_key, hint))

    def frozen(self) -> Wording:
        code, with_english = self.language
        translate = None if code == ENGLISH else partial(Translations(translations_file()).translation, code)
        return Wording(self.own_hints(), translate, with_english)
