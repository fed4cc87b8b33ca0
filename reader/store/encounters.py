"""The sentences in which a reader met the words that they are learning."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from reader.store.database import Database

KEPT_FOR_A_WORD = 10
LONGEST_SENTENCE = 400


class Encounter(NamedTuple):
    lemma: str
    sense: str
    """Its sense in this sentence, or "" when that is not known."""
    sentence: str
    start: int
    end: int
    book: str = ""

    def clipped(self, length: int = LONGEST_SENTENCE) -> Encounter:
        """With a long sentence cut to the whole words around this one."""
        if len(self.sentence) <= length:
            return self
        room = max(length - (self.end - self.start), 0)
        before, word, after = self.parts
        room_before = max(room // 2, room - len(after))
        if len(before) > room_before:
            before = "… " + before[len(before) - room_before :].partition(" ")[2]
        if len(after) > (room_after := max(room - len(before), 0)):
            after = after[:room_after].rpartition(" ")[0] + " …"
        return self._replace(sentence=before + word + after, start=len(before), end=len(before + word))

    @property
    def parts(self) -> tuple[str, str, str]:
        """Before the word, the word, and after it."""
        return self.sentence[: self.start], self.sentence[self.start : self.end], self.sentence[self.end :]

    def as_html(self) -> str:
        return "{}<b>{}</b>{}".format(*map(escape, self.parts))


_COLUMNS = ", ".join(Encounter._fields)


class Encounters:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, lemma: str, sense: str = "") -> list[Encounter]:
        """In the order met. Without a sense, in any sense."""
        query = f"SELECT {_COLUMNS} FROM encounter WHERE lemma = ?1 AND ?2 IN ('', sense) ORDER BY id"
        return list(map(Encounter._make, self._database.query(query, (lemma, sense))))

    def _is_wanted(self, encounter: Encounter) -> bool:
        kept = self.of(encounter.lemma)
        in_this_sense = sum(other.sense == encounter.sense for other in kept)
        return in_this_sense < KEPT_FOR_A_WORD and all(other.sentence != encounter.sentence for other in kept)

    def add(self, encounters: Iterable[Encounter]) -> None:
        """Writes nothing when none is new, so that turning back a page costs nothing."""
        if wanted := list(filter(self._is_wanted, (encounter.clipped() for encounter in encounters))):
            with self._database.transaction() as connection:
                for each in filter(self._is_wanted, wanted):
                    connection.execute(f"INSERT INTO encounter ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", each)
