"""Gives every sense a hint, and adds the senses and spellings that WordNet lacks."""

import re
import sqlite3
import zlib
from collections import defaultdict

from reader.lexicon.sense import BANDS, PARTS_OF_SPEECH, SYNSETS_PER_POS
from resources.recipes.lexicon.hint_files import HINTS, lemma_of, mentions, rows
from resources.recipes.lexicon.trimming import trim_definition

OWN_SYNSETS = (len(PARTS_OF_SPEECH) + 1) * SYNSETS_PER_POS
# WordNet's usage labels: disparagement, ethnic slur, obscenity.
OFFENSIVE_SYNSETS = """
SELECT source FROM relation WHERE kind = 'topic' AND target IN (106717170, 106718862, 107124340)
"""
OFFENSIVE_HINT = "rude word"


def _band(level: str) -> int:
    return BANDS.index(level) + 1


def add_own_senses(database: sqlite3.Connection) -> None:
    for key, hint, level, share, pos, definition in rows(HINTS, "own-senses.tsv"):
        synset = OWN_SYNSETS + zlib.crc32(key.encode()) % SYNSETS_PER_POS
        lemma = lemma_of(key)
        (rank,) = database.execute(
            "SELECT count(*) + 1 FROM sense WHERE lemma = ? AND pos = ?", (lemma, pos)
        ).fetchone()
        database.execute("INSERT INTO synset VALUES (?, ?, '')", (synset, definition))
        database.execute(
            "INSERT INTO sense VALUES (NULL, ?, ?, ?, ?, ?, 0, ?, ?, FALSE, ?, TRUE)",
            (key, lemma, pos, synset, rank, int(share), _band(level), hint),
        )
    database.executemany("INSERT INTO spelling VALUES (?, ?)", rows(HINTS, "spellings.tsv"))


def add_written_hints(database: sqlite3.Connection) -> None:
    for key, hint, level, share in rows(HINTS, "wordnet/*.tsv"):
        changed = database.execute(
            "UPDATE sense SET hint = ?, level = ?, share = ?, written = TRUE WHERE lemma = ? AND key = ?",
            (hint, _band(level), None if share == "-" else int(share), lemma_of(key), key),
        )
        if not changed.rowcount:
            raise ValueError(f"{key} in {HINTS} is not a WordNet 3.0 sense key")


def make_room_for_own_senses(database: sqlite3.Connection) -> None:
    """The shares of a word's WordNet senses were estimated as if it had no others."""
    own = "SELECT lemma, min(sum(share), 100) FROM sense WHERE synset >= ? GROUP BY lemma"
    database.executemany(
        "UPDATE sense SET share = round(coalesce(share, 50) * (100 - :taken) / 100.0)"
        " WHERE lemma = :lemma AND synset < :own AND NOT proper",
        [
            {"lemma": lemma, "taken": taken, "own": OWN_SYNSETS}
            for lemma, taken in database.execute(own, (OWN_SYNSETS,))
        ],
    )


def offensive_words(database: sqlite3.Connection) -> set[str]:
    """Those with no innocent sense."""
    query = f"SELECT lemma FROM sense GROUP BY lemma HAVING min(synset IN ({OFFENSIVE_SYNSETS}))"
    return {lemma for (lemma,) in database.execute(query)}


def add_fallback_hints(database: sqlite3.Connection) -> None:
    """A synonym's written hint where there is one, and otherwise the trimmed definition."""
    written = defaultdict(list)
    for synset, hint in database.execute(
        "SELECT synset, hint FROM sense WHERE written ORDER BY count DESC, id"
    ):
        written[synset].append(hint)
    offensive = {synset for (synset,) in database.execute(OFFENSIVE_SYNSETS)}
    banned = offensive_words(database)
    unwritten = database.execute(
        "SELECT sense.id, lemma, synset, definition FROM sense JOIN synset ON synset.id = synset"
        " WHERE NOT written"
    )
    for number, lemma, synset, definition in unwritten.fetchall():
        borrowed = next((hint for hint in written[synset] if not mentions(hint, lemma)), None)
        hint = borrowed or trim_definition(definition)
        if not borrowed and (synset in offensive or banned.intersection(re.findall(r"\w+", hint.lower()))):
            hint = OFFENSIVE_HINT
        database.execute(
            "UPDATE sense SET hint = ?, written = ? WHERE id = ?", (hint, bool(borrowed), number)
        )


def add_expressions(database: sqlite3.Connection) -> None:
    # Our own senses' shares are of all uses of the words, so what they leave over is literal.
    own = "SELECT lemma, max(100 - sum(share), 0) FROM sense WHERE synset >= ? GROUP BY lemma"
    literal = dict(database.execute(own, (OWN_SYNSETS,)))
    literal |= {lemma: int(share) for lemma, share in rows(HINTS, "literal-uses.tsv")}
    lemmas = database.execute(
        "SELECT DISTINCT lemma FROM sense WHERE lemma LIKE '% %' AND NOT proper"
    ).fetchall()
    database.executemany(
        "INSERT INTO expression VALUES (?, ?, ?)",
        [(lemma.split()[0], lemma, literal.get(lemma)) for (lemma,) in lemmas],
    )
