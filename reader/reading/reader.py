"""One person's level, glossary and settings."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN, LEARNING, WHOLE_WORD, Profile, level_threshold
from reader.learning.level import Level
from reader.learning.observer import LOOKING_UP, MARKING, REVIEWING, Observer
from reader.reading.wordings import Wordings
from reader.store import readers
from reader.store.corrections import CorrectionStore, by_word
from reader.store.database import Database
from reader.store.encounters import Encounter, Encounters
from reader.store.evidence import Sign
from reader.store.glossary import Entry, Glossary, Snapshot
from reader.store.packs import PackShelf
from reader.store.recovery import DatabaseLost

UNDO_STEPS = 100


class _UndoStep(NamedTuple):
    marks: Snapshot
    signs: dict[str, tuple[int, Sign] | None]


class Reader:
    """Quick to open: it loads no model. Every change is saved before it returns."""

    def __init__(self, person: readers.Person | None = None) -> None:
        self.person = person or readers.current()
        self.database = Database(self.person.database)
        self.glossary = Glossary(self.database)
        self.corrections = CorrectionStore(self.database)
        self.packs = PackShelf(self.database)
        self.wordings = Wordings(self.database)
        self.encounters = Encounters(self.database)
        self.levels = Level(self.database)
        self.observer = Observer()
        self._undo_steps: deque[_UndoStep] = deque(maxlen=UNDO_STEPS)

    @property
    def level(self) -> str:
        return self.levels.standing().name

    def set_level(self, level: str) -> None:
        self.levels.choose(level)

    def profile(self, level: str | None = None) -> Profile:
        """A `level` stands in for the stored one, and for all that has been estimated since."""
        standing = self.levels.standing()
        return Profile(
            level_threshold(level) if level else standing.threshold,
            self.glossary.marks(),
            shifts={} if level else standing.shifts,
            listed=None if level else self.levels.listed_words(standing.placement),
            corrections=by_word(self.corrections.all()),
            packs=self.packs.files(),
            wording=self.wordings.frozen(),
        )

    def mark(
        self, lemmas: Iterable[str], status: str | None, sense: str = WHOLE_WORD, met: Encounter | None = None
    ) -> None:
        """Marks words as KNOWN or LEARNING, or clears their marks, as one step that can be undone."""
        self.change({(lemma, sense): status for lemma in lemmas}, met)

    def change(self, statuses: Mapping[Entry, str | None], met: Encounter | None = None) -> Snapshot:
        """Returns the entries that changed, as they were. A word `met` in a book also tells of the level."""
        signs, evidence = {}, self.levels.evidence
        with self.database.transaction():
            before = self.glossary.change(statuses)
            if met and (sense := self.observer.sense(met.lemma, met.sense)):
                status = next(iter(statuses.values()))
                signs[sense.key] = evidence.about(sense.key)
                evidence.put_back(sense.key, None)
                if status:
                    was_studied = any(mark and mark.status == LEARNING for mark in before.values())
                    evidence.add(
                        self.observer.sign(sense, status == KNOWN, REVIEWING if was_studied else MARKING)
                    )
            if met and LEARNING in statuses.values():
                self.encounters.add([met])
        self._undo_steps.append(_UndoStep(before, signs))
        return before

    def note_look_up(self, met: Encounter) -> None:
        """Counts once for each sense, and never against what the reader has said of it."""
        if sense := self.observer.sense(met.lemma, met.sense):
            sign, marks = self.observer.sign(sense, False, LOOKING_UP), self.glossary.marks()
            is_marked = (met.lemma, met.sense) in marks or (met.lemma, WHOLE_WORD) in marks
            with self.database.transaction():
                if not is_marked and not self.levels.evidence.about(sense.key):
                    self.levels.evidence.add(sign)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_steps)

    def undo(self) -> None:
        marks, signs = self._undo_steps[-1]
        with self.database.transaction():
            self.glossary.put(marks)
            for subject, before in signs.items():
                self.levels.evidence.put_back(subject, before)
        self._undo_steps.pop()

    def close(self) -> None:
        """Backs up what has changed. The changes are saved already, so a failed backup is let pass."""
        try:
            self.database.back_up_changes()
        except DatabaseLost:
            raise
        except GlosslineError:
            pass
        finally:
            self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.database.close() if kind else self.close()
