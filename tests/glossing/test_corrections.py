import pytest

from reader.books.book import Paragraph
from reader.glossing.profile import KNOWN, LEARNING
from reader.reading import packs
from reader.reading.analysed_text import AnalysedText
from reader.reading.corrections import draft_from_request, record, withdraw
from reader.reading.reader import Reader
from reader.reading.requests import Explainer, Request

# No model would choose the arrangement of objects for these, so only a correction can.
ROW, MONEY = "bank%1:14:01::", "bank%1:14:00::"
TAUGHT = "The old fisherman sat on the [bank] and watched the river flow past."
ALIKE = "A young fisherman stood on the [bank] and watched the river all day."
DIFFERENT = "She asked the [bank] for a loan, but its interest rate was too high."


def request_for(marked):
    return Request(marked.replace("[", "").replace("]", ""), marked.index("["), marked.index("]") - 1)


class Learner:
    source = ""

    def __init__(self, glosser):
        self.reader, self.glosser, self.explainer = Reader(), glosser, Explainer(glosser)

    def explain(self, marked):
        return self.explainer.explain(request_for(marked)._replace(source=self.source), self.reader.profile())

    def sense(self, marked):
        return self.explain(marked).senses[0].sense.key

    def correct(self, marked, sense):
        fields = request_for(marked)._asdict() | {"sense": sense, "source": self.source}
        drafted = draft_from_request(fields, self.explainer, self.glosser, self.reader.profile())
        return record(self.reader.corrections, drafted)

    def glosses(self, marked):
        analysed = AnalysedText([Paragraph(request_for(marked).text)], self.glosser)
        return [gloss.sense for gloss in analysed.glosses(self.reader.profile())[0]]


@pytest.fixture
def learner(shared_glosser):
    return Learner(shared_glosser)


@pytest.mark.parametrize("source", ["", "The Marsh"])
def test_the_place_obeys_like_uses_follow_and_different_ones_do_not(learner, source):
    learner.source = source
    before = [learner.sense(text) for text in (TAUGHT, ALIKE, DIFFERENT)]
    correction = learner.correct(TAUGHT, ROW)
    assert (correction.sentence, correction.word) == (request_for(TAUGHT).text, "bank")
    assert correction.rejected == before[0]
    assert [learner.sense(text) for text in (TAUGHT, ALIKE, DIFFERENT)] == [ROW, ROW, before[2]]
    withdraw(learner.reader.corrections, [correction.id])
    assert [learner.sense(text) for text in (TAUGHT, ALIKE, DIFFERENT)] == before


def test_a_corrected_place_is_glossed_at_any_level_until_the_word_is_known(learner):
    learner.reader.set_level("C2")
    learner.correct(TAUGHT, MONEY)
    assert learner.glosses(TAUGHT) == [MONEY]
    learner.reader.mark(["bank"], KNOWN)
    assert learner.glosses(TAUGHT) == []


def test_the_place_is_found_again_in_another_edition(learner):
    learner.correct(TAUGHT, MONEY)
    reset = "🐸 It was dawn. “THE OLD fisher\u00adman  sat on the [bank], and watched the river flow past!”"
    best = learner.explain(reset).senses[0]
    assert (best.sense.key, best.probability) == (MONEY, 1)


def test_two_uses_in_one_sentence_are_corrected_separately(learner):
    first, second = "He left the [bank] with his money and slept on the bank of the river.", "[bank] of"
    second = request_for(first).text.replace("bank of", second)
    learner.correct(first, ROW)
    learner.correct(second, MONEY)
    assert (learner.sense(first), learner.sense(second)) == (ROW, MONEY)


def test_a_second_thought_replaces_the_first(learner):
    first = learner.correct(TAUGHT, ROW)
    second = learner.correct(TAUGHT, MONEY)
    assert learner.reader.corrections.all() == [second]
    assert (learner.sense(TAUGHT), second.rejected) == (MONEY, first.rejected)


def test_a_place_outlasts_any_number_of_later_corrections(learner):
    first = learner.correct(TAUGHT, ROW)
    later = first._replace(sentence="A bank", start=2, end=6, sense=MONEY, id=None)
    learner.reader.corrections.change([later] * 100)
    assert learner.sense(TAUGHT) == ROW


def test_corrections_hold_under_another_way_of_choosing_senses(learner):
    from reader.reading.glosser import Glosser

    learner.correct(TAUGHT, ROW)
    other = Learner(Glosser("lesk"))
    assert (other.sense(TAUGHT), other.sense(ALIKE)) == (ROW, ROW)


def test_words_that_were_joined_can_be_taken_singly(learner):
    text = "In the end he [gave] up and went home to bed."
    assert learner.explain(text).lemma == "give up"
    learner.correct(text, "give%2:40:00::")
    assert (learner.explain(text).word, learner.sense(text)) == ("gave", "give%2:40:00::")


def offered(explanation):
    return {each.title: {ranked.sense.lemma for ranked in each.senses} for each in explanation.alternatives}


def test_an_expression_offers_the_word_pointed_at_and_those_that_carry_meaning(learner):
    text = "In the end he [gave] up and went home to bed."
    assert offered(learner.explain(text)) == {"“gave” by itself": {"give"}}
    particle = learner.explain("In the end he gave [up] and went home to bed.")
    assert list(offered(particle)) == ["“up” by itself", "“gave” by itself"]
    learner.correct(text, "give%2:40:00::")
    assert offered(learner.explain(text)) == {"The expression “give up”": {"give up"}}


def test_a_name_can_be_taken_as_a_word(learner):
    text = "We had tea with Mr. [Heron] and his wife."
    name = learner.explain(text)
    assert (name.pos, name.senses) == ("name", ())
    bird = name.alternatives[0].senses[0].sense
    learner.correct(text, bird.key)
    assert (learner.explain(text).pos, learner.glosses(text)) == ("noun", [bird.key])


def test_a_word_that_was_no_name_is_none_in_like_uses_but_stays_one_after_a_title(learner):
    taught, alike, person = (
        "By the pond the tall [Heron] stood on one leg, waiting for a fish.",
        "In the river the old [Heron] stood very still, watching for a frog.",
        "In the river old Mr. [Heron] stood very still, watching for a frog.",
    )
    assert {learner.explain(text).pos for text in (taught, alike, person)} == {"name"}
    bird = learner.explain(taught).alternatives[0].senses[0].sense.key
    learner.correct(taught, bird)
    assert (learner.sense(alike), learner.explain(person).pos) == (bird, "name")


def test_a_word_can_be_taken_as_a_name_all_through_its_book(learner):
    taught, later = "[Prudence] is a virtue.", "[Prudence] kept him from spending it all at once."
    learner.source = "The Marsh"
    name = next(each for each in learner.explain(taught).alternatives if each.title == "“Prudence” as a name")
    correction = learner.correct(taught, name.senses[0].sense.key)
    assert (learner.explain(taught).pos, learner.explain(later).pos) == ("name", "name")
    assert not any(key.startswith("prudence") for key in learner.glosses(taught))
    assert learner.explain("They praised his [prudence].").pos == "noun"
    # An export is read back though the card no longer offers a name there.
    assert learner.correct(taught, correction.sense).sense == correction.sense
    learner.correct(taught, learner.explain(taught).alternatives[0].senses[0].sense.key)
    assert learner.explain(later).pos == "noun"


def test_a_correction_counts_for_more_in_its_own_book(learner):
    learner.source = "The Marsh"
    learner.correct(TAUGHT, ROW)
    corrector = learner.glosser.tailor.corrector
    before = corrector.judges
    corrector.judges = {kind: judge._replace(least=0, twin_likeness=2) for kind, judge in before.items()}
    try:
        here = learner.explain(ALIKE).senses
        learner.source = "Another book"
        there = learner.explain(ALIKE).senses
    finally:
        corrector.judges = before
    here_odds, there_odds = ({each.sense.key: each.probability for each in row}[ROW] for row in (here, there))
    assert here_odds > there_odds


def test_joining_a_split_verb_leaves_the_words_inside_their_glosses(learner):
    text = "He [gave] the lugubrious plan up."
    learner.correct(text, "give%2:40:00::")
    learner.correct(text, sense := learner.explain(text).alternatives[0].senses[0].sense.key)
    assert [key.partition("%")[0] for key in learner.glosses(text)] == ["give_up", "lugubrious"]
    assert learner.sense(text) == sense


def test_words_that_were_taken_singly_can_be_joined_under_one_gloss(learner):
    text = "She ate the [hot] dog in the park."
    learner.reader.mark(["dog"], LEARNING)
    learner.correct(text, "hot%3:00:01::")
    learner.correct(text, sense := learner.explain(text).alternatives[0].senses[0].sense.key)
    assert (learner.explain(text).word, learner.glosses(text)) == ("hot dog", [sense])
    second = "She ate the hot [dog] in the park."
    assert learner.explain(second).word == "hot dog"
    parted = learner.correct(second, "dog%1:05:00::")
    assert (learner.reader.corrections.all(), learner.explain(second).word) == ([parted], "dog")


def test_a_correction_to_a_packs_sense_outlives_the_pack(learner, small_pack):
    text = "She put the soup in a plastic [container] with a lid."
    packs.install(learner.reader.packs, small_pack)
    taught = next(ranked for ranked in learner.explain(text).senses if "%wiki:" in ranked.sense.key)
    learner.correct(text, taught.sense.key)
    packs.remove(learner.reader.packs, "Computing")
    assert learner.explain(text).hint == taught.hint
    assert learner.sense("He put the soup in a glass [container] with a lid.") == taught.sense.key
    assert learner.sense("A crane lifted each steel [container] off the ship.") != taught.sense.key
