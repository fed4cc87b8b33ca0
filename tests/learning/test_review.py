import time
from datetime import date, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from reader.folders import RESOURCES
from reader.glossing.profile import KNOWN, LEARNING
from reader.learning.progress import tallies
from reader.learning.schedule import RATINGS
from reader.reading.meeting import encounter_in
from reader.reading.review import Review
from reader.store.encounters import Encounter
from reader.store.glossary import Mark
from reader.store.reviews import ReviewStore

HERON = Encounter("heron", "heron%1:05:00::", "A heron stood.", 2, 7, "Marsh")


def test_a_word_is_reviewed_ever_less_often_until_it_is_known(reader):
    reader.mark(["heron"], LEARNING, met=HERON)
    now, waits = time.time(), []
    while card := (review := Review(reader, now)).card:
        assert card.met == [HERON] and card.hint == card.sense.hint
        review.rate(RATINGS["Good"], now)
        assert not Review(reader, now + 1).card
        if due := ReviewStore(reader.database).next_due():
            waits.append(due - now)
            now = due
    assert len(waits) > 2 and waits == sorted(waits)
    assert reader.glossary.lemmas(KNOWN) == ["heron"]
    assert tallies(reader.glossary.studied(), date.today())[-1].learned == 1


def test_a_forgotten_word_comes_back_in_another_sentence(reader):
    reader.mark(["heron"], LEARNING, met=HERON)
    reader.encounters.add([other := HERON._replace(sentence="A heron flew.")])
    review = Review(reader)
    review.rate(RATINGS["Again"])
    assert review.card.met[0] == other


def test_the_chart_counts_up_to_each_day():
    def at(day):
        return datetime(2026, 3, day, 12).timestamp()

    marks = [Mark("a", "", KNOWN, at(5), at(1)), Mark("b", "", LEARNING, at(3), at(3))]
    counts = [point[1:] for point in tallies(marks, date(2026, 3, 7))]
    assert counts == [(0, 1), (0, 1), (0, 2), (0, 2), (1, 1), (1, 1), (1, 1)]


@settings(max_examples=100, derandomize=True)
@given(*[st.text("aB .\n😀", max_size=60)] * 2, st.integers(5, 60))
def test_a_sentence_keeps_its_word_however_it_is_cut(before, after, length):
    met = encounter_in(f"{before}heron{after}", len(before), len(before) + 5, "heron", "", "")
    assert met.parts[1] == met.clipped(length).parts[1] == "heron"
    assert len(met.clipped(length).sentence) <= length + 4


def test_the_review_command(glossline):
    glossline("learning", "add", "herons")
    assert "You reviewed 1 word." in glossline("review", stdin="\n3\n").out
    assert glossline("review").out.startswith("The next review is in")
    assert glossline("progress", "--json").rows[-1]["learning"] == 1


def test_knowing_the_most_useful_words_raises_a_chapters_share(glossline):
    command = ("preview", RESOURCES / "sample" / "story.txt", "--chapter", 1, "--json")
    (before,) = glossline(*command).rows
    lemmas = [word["lemma"] for word in before["words"]]
    assert len(lemmas) == 10 and lemmas[0] == "heron"
    glossline("known", "add", *lemmas)
    (after,) = glossline(*command).rows
    assert 0.7 < before["known"] < after["known"] < 1
    assert not {word["lemma"] for word in after["words"]} & set(lemmas)
