from itertools import combinations

import pytest

from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.glossing.profile import KNOWN, level_threshold
from reader.language.families import family_of
from reader.language.headwords import other_names
from reader.learning.concordance import parse_level
from reader.lexicon.sense import LEVELS
from reader.reading.transfer import use_lists_as_level
from reader.store.encounters import Encounter

STORY = RESOURCES / "sample" / "story.txt"


def met(sense):
    return Encounter(sense.lemma, sense.key, sense.lemma, 0, len(sense.lemma))


def around(maker, band, count):
    return [each.sense for each in sorted(maker.askable, key=lambda each: abs(each.band - band))[:count]]


def know(reader, senses):
    for sense in senses:
        reader.mark([sense.lemma], KNOWN, met=met(sense))


def needs_hint(reader, lemma, key=""):
    sense = reader.observer.sense(lemma, key)
    return reader.profile().needs_hint(sense, reader.observer.difficulty(sense))


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("b2", "B2"),
        ("GEPT High-Intermediate", "B2"),
        ("gept elementary", "A2"),
        ("TOEIC 545", "A2"),
        ("toeic550", "B1"),
        ("TOEIC 100", "A1"),
        ("IELTS 6,5", "B2"),
        ("IELTS 7", "C1"),
        ("TOEFL iBT 95", "C1"),
        ("TOEFL 41", "A2"),
        ("TOEFL 4.5", "B2"),
    ],
)
def test_scores_of_other_tests(text, level):
    assert parse_level(text) == level


@pytest.mark.parametrize("text", ["D1", "TOEIC 1200", "IELTS", "TOEFL 550", "GEPT hard", ""])
def test_what_is_no_level_is_refused(text):
    with pytest.raises(GlosslineError):
        parse_level(text)


def test_knowing_hard_words_raises_the_level_and_undo_takes_that_back(reader, maker):
    before = reader.profile().threshold
    know(reader, around(maker, 4.8, 12))
    assert reader.level == "B2"
    while reader.can_undo:
        reader.undo()
    assert reader.profile().threshold == before


def test_looking_up_easy_words_lowers_it_but_each_counts_once(reader, maker):
    for sense in around(maker, 2.5, 10):
        reader.note_look_up(met(sense))
    lowered = reader.profile().threshold
    reader.note_look_up(met(sense))
    assert reader.profile().threshold == lowered < level_threshold("B1")


def test_a_chosen_level_stays_until_the_reader_agrees(reader, maker):
    reader.set_level("A2")
    know(reader, around(maker, 4, 40))
    assert reader.profile().threshold == level_threshold("A2")
    assert reader.levels.standing().suggestion in ("B1", "B2")
    reader.levels.decline()
    assert (reader.level, reader.levels.standing().suggestion) == ("A2", None)


def test_related_words_follow(reader):
    reader.set_level("B1")
    adjective, adverb = reader.observer.sense("reluctant"), reader.observer.sense("reluctantly")
    know(reader, [adjective])
    assert reader.profile().shifts[adverb.key] < 0
    assert "corn" not in {
        each.lemma for each in family_of(reader.observer.lemmatizer.lexicon, reader.observer.sense("corner"))
    }


def test_knowing_one_sense_leaves_the_others(reader):
    money, river = (reader.observer.sense("bank", key) for key in ("bank%1:14:00::", "bank%1:17:01::"))
    reader.mark(["bank"], KNOWN, money.key)
    assert [reader.profile().needs_hint(sense, 1) for sense in (money, river)] == [False, True]


def test_a_word_list_serves_as_a_level(reader, tmp_path):
    (path := tmp_path / "class.txt").write_text(
        "dog\ncat\nhouse\nschool\ncapital\nfriend\nwater\nbook\nherons\n"
    )
    use_lists_as_level(reader, [path])
    assert not needs_hint(reader, "heron")
    assert needs_hint(reader, "marsh")
    assert needs_hint(reader, "capital", "capital%5:00:00:superior:02")
    reader.set_level("B1")
    assert needs_hint(reader, "heron")


def test_glosses_thin_out_from_level_to_level(glossline):
    counts = [
        sum(len(row["glosses"]) for row in glossline("gloss", STORY, "--json", "--level", level).rows)
        for level in LEVELS
    ]
    assert counts == sorted(set(counts), reverse=True)


def test_the_level_command(glossline):
    assert glossline("level", "ielts", "7").out.startswith("C1")
    assert glossline("level", "--json").rows[0]["fixed"]
    assert not glossline("level", "--adapt", "--json").rows[0]["fixed"]


def test_a_known_sense_covers_those_that_read_the_same(reader, lemmatizer):
    pairs = combinations(lemmatizer.lexicon.senses("run"), 2)
    one, other = next(pair for pair in pairs if pair[0].hint == pair[1].hint)
    reader.mark(["run"], KNOWN, one.key)
    marks = {
        reader.profile().mark(each, other_names(lemmatizer, each))
        for each in lemmatizer.lexicon.senses("run")
        if each.hint != one.hint
    }
    assert (reader.profile().mark(other, other_names(lemmatizer, other)), marks) == (KNOWN, {None})
