from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.books.book import Paragraph
from reader.glossing.meanings import pool
from reader.glossing.profile import KNOWN, LEARNING, WHOLE_WORD, Profile
from reader.glossing.support import Support
from reader.glossing.word import Word
from reader.lexicon.sense import LEVELS, LONGEST_HINT
from reader.reading.analysed_text import AnalysedText

MARSH = "The lugubrious heron stood in the mire and would not relinquish its fish."


def test_hard_words_are_glossed_and_easy_ones_are_not(glosses):
    assert list(glosses(MARSH)) == ["lugubrious", "heron", "mire", "relinquish"]


def test_a_higher_level_shows_fewer(glosses):
    text = f"{MARSH} The anxious merchant gave a generous reward to the brave soldier."
    shown = [set(glosses(text, level=level)) for level in LEVELS]
    assert all(easier >= harder for easier, harder in pairwise(shown))
    assert len(shown[0]) > len(shown[2]) > len(shown[-1])


def test_the_sentence_chooses_the_sense(glosses):
    bird = glosses("A crane waded through the marsh on its long legs and spread its wings.", level="A1")
    machine = glosses("The crane lifted the steel beams to the top of the building.", level="A1")
    assert (bird["crane"].sense, machine["crane"].sense) == ("crane%1:05:00::", "crane%1:06:00::")


def test_a_known_word_is_hidden_in_every_inflection(glosses):
    text = "He relinquished it, she relinquishes it, and they are relinquishing it."
    assert len(glosses(text)) == 3
    assert not glosses(text, marks={("relinquish", WHOLE_WORD): KNOWN})


def test_knowing_one_sense_leaves_the_others(glosses):
    text = "A crane waded through the marsh on its long legs and spread its wings."
    assert "crane" in glosses(text, marks={("crane", "crane%1:06:00::"): KNOWN})
    assert "crane" not in glosses(text, marks={("crane", "crane%1:05:00::"): KNOWN})


def test_a_word_being_learned_is_glossed_at_any_level(glosses):
    assert glosses("The kitchen was warm.", level="C2", marks={("kitchen", WHOLE_WORD): LEARNING})[
        "kitchen"
    ].learning


def test_names_that_are_also_words_get_no_gloss(glosses):
    assert "Flask" not in glosses(
        "Flask drank nothing.", "They called to Flask, and little Flask ran to the boat."
    )
    assert "Myrtle" not in glosses("I met Myrtle at the station.")
    assert "Lugubrious" in glosses("Lugubrious faces lined the street.")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("He was silent, but in spite of that we understood.", "spite"),
        ("They explain the matter according to the rules.", "according"),
        ("She asked whether your excellency was at home.", "excellency"),
    ],
)
def test_a_word_in_a_fixed_phrase_is_not_glossed_alone(glosses, text, word):
    found = glosses(text, level="A1")
    assert word not in found
    assert any(word in written for written in found)


def test_words_asked_about_together_are_explained_together(shared_glosser):
    analysed = AnalysedText([Paragraph("It rained. The boy had a club foot, and a stick.")], shared_glosser)
    found = analysed.explain(0, 25, 34, Profile(0))
    assert (found.word, found.lemma) == ("club foot", "clubfoot")
    assert analysed.explain(0, 15, 22, Profile(0)).lemma == "boy"


def test_a_title_or_a_weekday_is_no_name(glosses, shared_glosser):
    assert "Commissioner" in glosses("At last the Commissioner signed the order.")
    text = "We shall meet on Thursday."
    found = AnalysedText([Paragraph(text)], shared_glosser).explain(0, 17, 25, Profile(0))
    assert found.senses[0].sense.lemma == "thursday"


def test_english_is_not_taken_for_another_language(glosses):
    assert "barn" in glosses("They slept on the hay in a barn.", level="A1")
    assert "heron" in glosses(" ".join(["heron, goose, sparrow, falcon, pigeon, swallow,"] * 8))


def test_capitals_hide_no_hard_word(glosses):
    assert "LUGUBRIOUS" in glosses("THE LUGUBRIOUS HERON")


def test_a_split_phrasal_verb_is_one_gloss(glosses):
    assert glosses("In the end she gave the plan up.", level="A1")["gave the plan up"].lemma == "give up"


def test_a_literal_look_alike_is_no_expression(glosses):
    assert "look into" in glosses("The police promised to look into the matter.", level="A1")
    assert "look into" not in glosses("She bent down to look into the cradle.", level="A1")


@pytest.mark.parametrize(
    ("text", "word", "wording"),
    [
        ("A single man with a fortune must be in want of a wife.", "want", "need"),
        ("He is a capital fellow, and I like him.", "capital", "excellent"),
        ("Hold fast, lest the wind take thee.", "lest", "in case"),
        ("Hold fast, lest the wind take thee.", "thee", "you"),
        ("The ship flew o’er the sea.", "o’er", "over"),
    ],
)
def test_old_senses_and_words_are_glossed(glosses, text, word, wording):
    assert any(word in written and wording in gloss.hint for written, gloss in glosses(text).items())


def test_a_regular_derivation_falls_back_on_its_base(glosses):
    assert glosses("It was an unlugubrious face.")["unlugubrious"].hint.startswith("not ")


def test_french_inside_english_gets_no_gloss(glosses):
    found = glosses("He muttered, “Le pain est sale et la chair est triste,” and left.", level="A1")
    assert "muttered" in found
    assert not found.keys() & {"pain", "sale", "chair"}


def test_senses_with_one_hint_pool_their_probability(lemmatizer):
    first, second, third = lemmatizer.lexicon.senses("mire")[:3]
    odds = (
        (first._replace(hint="trap"), 0.4),
        (second._replace(hint="mud"), 0.3),
        (third._replace(hint="mud, dirt"), 0.3),
    )
    assert [
        (meaning.sense.hint, meaning.probability) for meaning in pool(Word(((0, 4),), "mire", "noun", odds))
    ] == [
        ("mud", 0.6),
        ("trap", 0.4),
    ]


@pytest.mark.parametrize(
    ("probabilities", "hint"),
    [((0.8, 0.1, 0.1), "mud"), ((0.45, 0.4, 0.15), "mud / trap"), ((0.4, 0.14, 0.14), "mud?")],
)
def test_doubt_is_shown(shared_glosser, probabilities, hint):
    senses = shared_glosser.lexicon.senses("mire")[:3]
    reworded = [
        sense._replace(hint=wording)
        for sense, wording in zip(senses, ("mud", "trap", "trouble"), strict=True)
    ]
    word = Word(((0, 4),), "mire", "noun", tuple(zip(reworded, probabilities, strict=True)))
    assert shared_glosser.selector.gloss(word, Profile(0)).hint == hint


def test_clear_uses_settle_a_doubtful_one(lemmatizer):
    machine, bird = map(lemmatizer.lexicon.sense_by_key, ("crane%1:06:00::", "crane%1:05:00::"))
    doubtful = Word(((0, 5),), "crane", "noun", ((machine, 0.52), (bird, 0.48)))
    clear = doubtful._replace(odds=((bird, 0.98), (machine, 0.02)))
    support = Support([doubtful, clear, clear], strength=0.5)
    assert support(doubtful).odds[0][0] == support(clear).odds[0][0] == bird


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=["function_scoped_fixture"])
@given(
    st.lists(
        st.sampled_from([*MARSH.split(), "gave", "up", "😀", "—", "o’er", "\xad", ".", "é"]), max_size=150
    )
)
def test_glosses_sit_on_words_in_order(glosses, words):
    text = " ".join(words)
    for written, gloss in glosses(text, level="A1").items():
        assert written[0].isalpha()
        assert written[-1].isalpha()
        assert 0 < len(gloss.hint) <= LONGEST_HINT
        assert not text[gloss.end : gloss.end + 1].isalpha()
