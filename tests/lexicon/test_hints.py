"""Holds the written hints to their rules."""

import pytest

from reader.language.core_words import core_words, outside_core, words_in
from reader.lexicon.sense import LONGEST_HINT
from resources.recipes.lexicon.hint_files import HINTS, lemma_of, mentions, written_hints
from resources.recipes.lexicon.hints import offensive_words
from resources.recipes.lexicon.trimming import trim_definition


@pytest.fixture(scope="module")
def hints():
    return dict(written_hints())


def test_the_core_has_2000_words():
    assert len(core_words()) == 2000


def test_at_least_95_percent_use_only_core_words(hints, lemmatizer):
    assert sum(not outside_core(hint, lemmatizer) for hint in hints.values()) >= 0.95 * len(hints)


def test_at_least_30000_synsets_have_a_written_hint(hints, lemmatizer):
    assert len({sense.synset for sense in lemmatizer.lexicon.all_senses() if sense.key in hints}) >= 30_000


def test_hints_are_short_and_not_circular(hints):
    too_long = [
        key for key, hint in hints.items() if len(hint) > LONGEST_HINT or not 1 <= len(hint.split()) <= 4
    ]
    assert too_long == []
    assert [key for key, hint in hints.items() if mentions(hint, lemma_of(key))] == []


def test_no_hint_is_offensive_or_too_long_for_the_page(lemmatizer):
    offensive = offensive_words(lemmatizer.lexicon._connection)
    senses = lemmatizer.lexicon.all_senses()
    assert [sense.key for sense in senses if not offensive.isdisjoint(words_in(sense.hint))] == []
    assert [sense.key for sense in senses if not 0 < len(sense.hint) <= LONGEST_HINT] == []


def test_the_files_are_sorted():
    for file in HINTS.rglob("*.tsv"):
        lines = [line for line in file.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
        assert lines == sorted(lines, key=lambda line: line.split("\t")), file


@pytest.mark.parametrize(
    ("definition", "hint"),
    [
        ("a soft wet area of low-lying land that sinks underfoot", "soft wet area of low-lying land"),
        ("(nautical) any of various small boats used for fishing in rivers", "small boats used for fishing"),
        ("of or relating to the moon; lunar", "about the moon"),
    ],
)
def test_a_definition_is_trimmed_between_clauses(definition, hint):
    assert trim_definition(definition) == hint
