"""The level that a reader was given or chose, and what they have shown since."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from reader.glossing.profile import ListedWords, level_difficulty
from reader.learning.estimate import Estimate, level_name
from reader.lexicon.sense import LEVELS
from reader.store.database import Database
from reader.store.evidence import Evidence, Sign
from reader.store.level_words import LevelWords

DEFAULT_LEVEL = "B1"
DEFAULT_DOUBT = 0.6
CHOSEN_DOUBT = 0.4
SUGGESTION_GAP = 0.75
"""How far, in bands, the estimate must stray from a chosen level before a change is offered."""
RELATED_SHIFT = {True: -1.5, False: 0.75}
"""How much easier, in bands, the relatives of a known word become, and those of an unknown one harder."""


class Placement(NamedTuple):
    band: float = LEVELS.index(DEFAULT_LEVEL) + 1
    doubt: float = DEFAULT_DOUBT
    is_fixed: bool = False
    """Chosen by hand, and so changed only when the reader agrees."""
    since: int = 0
    """The number of the last sign that it already takes in."""
    list_name: str = ""
    list_floor: float = 0
    """Words easier than this band are known although the list leaves them out."""
    declined: str = ""


class Standing(NamedTuple):
    placement: Placement
    estimate: Estimate
    shifts: dict[str, float]
    """By sense key, on the difficulty scale."""

    @property
    def band(self) -> float:
        """The one in force."""
        return self.placement.band if self.placement.is_fixed else self.estimate.band

    @property
    def name(self) -> str:
        return level_name(self.band)

    @property
    def threshold(self) -> float:
        return level_difficulty(self.placement.list_floor if self.placement.list_name else self.band + 0.5)

    @property
    def suggestion(self) -> str | None:
        """The level to offer in place of one chosen by hand."""
        name, placement = level_name(self.estimate.band), self.placement
        has_strayed = abs(self.estimate.band - self.band) >= SUGGESTION_GAP and not placement.list_name
        return name if has_strayed and name not in (self.name, placement.declined) else None

    def described(self) -> str:
        if self.placement.list_name:
            return f"About {self.name}: the words of the list {self.placement.list_name}."
        if self.placement.is_fixed:
            return f"{self.name}, as you chose."
        return f"{self.name}. It follows the words that you mark, look up and review."


def standing_after(placement: Placement, signs: Iterable[tuple[int, Sign]]) -> Standing:
    estimate, shifts = Estimate(placement.band, placement.doubt), {}
    steps = {knows: level_difficulty(bands) - level_difficulty(0) for knows, bands in RELATED_SHIFT.items()}
    for number, sign in signs:
        if number > placement.since and sign.weight:
            estimate = estimate.after(sign.band, sign.knows, sign.weight)
        for key in sign.related.split():
            shifts[key] = steps[sign.knows]
    return Standing(placement, estimate, shifts)


class Level:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._words = LevelWords(database)
        self.evidence = Evidence(database)
        self._standing: tuple[object, Standing] | None = None

    def placement(self) -> Placement:
        return Placement(**self._database.setting("placement", {}))

    def standing(self) -> Standing:
        with self._database.unchanging() as edition:
            basis = (edition, placement := self.placement(), self.evidence.summary())
            if not self._standing or self._standing[0] != basis:
                self._standing = basis, standing_after(placement, self.evidence.latest())
            return self._standing[1]

    def listed_words(self, placement: Placement) -> ListedWords | None:
        if not placement.list_name:
            return None
        return ListedWords(self._words.all(), level_difficulty(placement.band + 0.5))

    @property
    def was_offered(self) -> bool:
        """Whether the reader has set a level, or said that they would rather not."""
        return self._database.setting("placement") is not None

    def _place(self, words: Iterable[str] = (), **fields: Any) -> None:
        with self._database.transaction():
            self._words.replace(words)
            self._database.set_setting("placement", {**fields, "since": self.evidence.last_number()})

    def _amend(self, **fields: Any) -> None:
        with self._database.transaction():
            self._database.set_setting("placement", self.placement()._asdict() | fields)

    def choose(self, level: str) -> None:
        self._place(band=LEVELS.index(level) + 1, doubt=CHOSEN_DOUBT, is_fixed=True)

    def choose_list(self, name: str, lemmas: Iterable[str], floor: float, band: float) -> None:
        self._place(lemmas, band=band, doubt=CHOSEN_DOUBT, is_fixed=True, list_name=name, list_floor=floor)

    def accept_quiz(self, estimate: Estimate, signs: Iterable[Sign] = ()) -> None:
        with self._database.transaction():
            for sign in signs:
                self.evidence.add(sign)
            self._place(band=estimate.band, doubt=estimate.doubt)

    def let_adapt(self, adapts: bool) -> None:
        """Lets the level follow the estimate, or holds it where it now is."""
        with self._database.transaction():
            standing = self.standing()
            if adapts:
                self._place(band=standing.estimate.band, doubt=standing.estimate.doubt)
            elif not standing.placement.is_fixed:
                self._place(band=standing.band, doubt=CHOSEN_DOUBT, is_fixed=True)

    def decline(self) -> None:
        """Turns down the first run's offer or a suggestion, which is then not made again."""
        self._amend(declined=self.standing().suggestion or "")
