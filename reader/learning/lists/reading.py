"""Reads any kind of word list, and brings its words to their headwords."""

from pathlib import Path

from reader.errors import GlosslineError
from reader.language.headwords import headword
from reader.language.lemmas import Lemmatizer
from reader.learning.lists.devices import SQLITE_HEADER, read_device
from reader.learning.lists.layout import read_table
from reader.learning.lists.tables import LARGEST_FILE, read_tables
from reader.learning.lists.word_list import WordList

LEAST_ENGLISH_SHEET = 0.5


def is_english(lemmatizer: Lemmatizer, word: str) -> bool:
    return bool(lemmatizer.lexicon.facts(word).zipf or lemmatizer.senses(lemmatizer.modern(word)))


def _from_tables(path: Path, data: bytes, lemmatizer: Lemmatizer) -> WordList:
    found, tables = WordList(), read_tables(path, data)
    for table in tables:
        start = len(found.words)
        read_table(table, lambda word: is_english(lemmatizer, word), found)
        added = found.words[start:]
        sample = [is_english(lemmatizer, each.word) for each in added[:: len(added) // 100 + 1]]
        # Beside a workbook's list there is often a sheet of notes about it.
        if len(tables) > 1 and sum(sample) < LEAST_ENGLISH_SHEET * len(sample):
            del found.words[start:]
            for each in added:
                found.skip("on a sheet that is no word list", each.word)
    return found


def read_word_list(path: Path, lemmatizer: Lemmatizer) -> WordList:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise GlosslineError(f"{path} can't be opened: {str(error.strerror).lower()}.") from None
    if not data.strip():
        raise GlosslineError(f"{path} is empty.")
    if len(data) > LARGEST_FILE:
        raise GlosslineError(f"{path} is too large: a word list may have up to {LARGEST_FILE // 2**20} MB.")
    found = read_device(path) if data.startswith(SQLITE_HEADER) else _from_tables(path, data, lemmatizer)
    if not found.words:
        raise GlosslineError(f"{path} has no list of English words in it.")
    for number, listed in enumerate(found.words):
        sense = lemmatizer.lexicon.sense_by_key(listed.sense) if listed.sense else None
        lemma, key = (sense.lemma, sense.key) if sense else (headword(lemmatizer, listed.word), "")
        met = tuple(each._replace(lemma=lemma, sense=key) for each in listed.met)
        found.words[number] = listed._replace(word=lemma, sense=key, met=met)
    return found
