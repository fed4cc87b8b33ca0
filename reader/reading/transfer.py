"""Takes word lists into a reader's glossary or level, and writes the glossary out."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN, LEARNING
from reader.learning.estimate import HIGHEST, LOWEST
from reader.learning.flashcards import flashcard
from reader.learning.lists.reading import is_english, read_word_list
from reader.learning.lists.writing import write_anki, write_csv
from reader.reading.reader import Reader
from reader.store.glossary import Entry, Search

EXAMPLES_SHOWN = 5
# A list of exam words leaves out the easy ones, so its easiest fifth shows where it starts.
FLOOR_QUANTILE, CEILING_QUANTILE = 0.2, 0.85
WORDS_SAMPLED = 2_000


def counted(count: int, noun: str = "word") -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _examples(texts: Sequence[str]) -> str:
    shown = (f"“{' '.join(text.split())[:40]}”" for text in texts[:EXAMPLES_SHOWN])
    return ", ".join(shown) + ", …" * (len(texts) > EXAMPLES_SHOWN)


class Imported(NamedTuple):
    name: str
    marked: Counter[str]
    """By status."""
    already: int
    repeated: int
    unlisted: list[str]
    """Taken, though no dictionary has them."""
    skipped: dict[str, list[str]]

    def sentences(self) -> list[str]:
        taken = " and ".join(f"{counted(count)} as {status}" for status, count in sorted(self.marked.items()))
        told = [f"Marked {taken or 'no new words'} from {self.name}."]
        if self.already:
            told.append(f"Already marked: {self.already:,}.")
        if self.repeated:
            told.append(f"Repeats and other forms of the same word: {self.repeated:,}.")
        if self.unlisted:
            told.append(
                f"Taken, but not in the dictionary: {len(self.unlisted):,} ({_examples(self.unlisted)})."
            )
        return told + [
            f"Skipped {len(texts):,} {why} ({_examples(texts)})." for why, texts in self.skipped.items()
        ]


def import_words(reader: Reader, path: Path, status: str = KNOWN) -> Imported:
    """One step that can be undone. The file's own statuses win over `status`; known words stay known."""
    lemmatizer = reader.observer.lemmatizer
    found = read_word_list(path, lemmatizer)
    wanted: dict[Entry, str] = {}
    unlisted: dict[str, None] = {}
    for listed in found.words:
        if wanted.get(entry := (listed.word, listed.sense)) != KNOWN:
            wanted[entry] = listed.status or status
        if not is_english(lemmatizer, listed.word):
            unlisted[listed.word] = None
    with reader.database.transaction():
        marks = reader.glossary.marks()
        changes = {entry: new for entry, new in wanted.items() if marks.get(entry) not in (KNOWN, new)}
        reader.encounters.add(met for listed in found.words for met in listed.met)
        reader.change(changes)
    already, repeated = len(wanted) - len(changes), len(found.words) - len(wanted)
    return Imported(path.name, Counter(changes.values()), already, repeated, list(unlisted), found.skipped)


def use_lists_as_level(reader: Reader, paths: Sequence[Path]) -> str:
    """The reader is taken to know these words and plainly easier ones. Returns a sentence that says so."""
    observer = reader.observer
    lemmas = sorted({each.word for path in paths for each in read_word_list(path, observer.lemmatizer).words})
    senses = filter(None, map(observer.sense, lemmas[:: len(lemmas) // WORDS_SAMPLED + 1]))
    bands = sorted(map(observer.band, senses))
    name = " + ".join(path.stem for path in paths)
    if not bands:
        raise GlosslineError(f"{paths[0]} has no words that are in the dictionary.")
    floor, ceiling = (bands[int(quantile * len(bands))] for quantile in (FLOOR_QUANTILE, CEILING_QUANTILE))
    reader.levels.choose_list(name, lemmas, floor, min(max(ceiling - 0.5, LOWEST), HIGHEST))
    return f"Your level is now the list {name}: {counted(len(lemmas))}, about {reader.level}."


def export_words(reader: Reader, path: Path, status: str | None = None) -> str:
    """An Anki deck of the words being learned if the name ends in .apkg, and otherwise CSV of all."""
    is_deck = path.suffix.lower() == ".apkg"
    if not is_deck and path.suffix.lower() != ".csv":
        raise GlosslineError(f"{path} must end in .csv for a spreadsheet or .apkg for Anki.")
    status = status or (LEARNING if is_deck else None)
    marks, profile = reader.glossary.find(Search(status=status)), reader.profile()
    if is_deck and not marks:
        raise GlosslineError(f"No words are marked as {status}, so {path} was not written.")
    cards = (flashcard(mark.entry, reader.encounters, reader.observer, profile) for mark in marks)
    if is_deck:
        write_anki(path, cards)
    else:
        write_csv(path, zip(marks, cards, strict=True))
    return f"Saved {counted(len(marks))} as {path.name}."
