"""An entry of the glossary with its meaning and sentences, as a review, a table or an export shows it."""

from typing import NamedTuple

from reader.glossing.profile import Profile
from reader.learning.observer import Observer
from reader.lexicon.sense import Sense
from reader.store.encounters import Encounter, Encounters
from reader.store.glossary import Entry


class Flashcard(NamedTuple):
    entry: Entry
    sense: Sense | None
    hint: str
    met: list[Encounter]
    """Its sentences in that sense."""

    @property
    def lemma(self) -> str:
        return self.entry[0]

    @property
    def definition(self) -> str:
        return self.sense.definition if self.sense else ""


def flashcard(entry: Entry, encounters: Encounters, observer: Observer, profile: Profile) -> Flashcard:
    """A whole word is shown in the sense in which it was first met, or else in its everyday one."""
    met = encounters.of(*entry)
    key = entry[1] or next((each.sense for each in met if each.sense), "")
    sense = observer.sense(entry[0], key)
    alike = [each for each in met if each.sense == key]
    return Flashcard(entry, sense, profile.hint(sense) if sense else "", alike)
