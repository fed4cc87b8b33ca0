import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.language.pronunciation import phonetic, vowel_sounds
from reader.language.syllables import in_syllables, syllable_breaks


@pytest.mark.parametrize(
    "divided",
    [
        *(
            "lu·gu·bri·ous",
            "a·bout",
            "i·de·a",
            "walked",
            "want·ed",
            "lit·tle",
            "run·ning",
            "lone·ly",
            "whale",
        ),
        *("na·tion", "qui·et", "rec·i·pe", "kitch·en", "an·y·one", "Re·lin·quish the boat’s ca·ble!"),
    ],
)
def test_words_are_divided_as_they_are_said(lemmatizer, divided):
    assert in_syllables(divided.replace("·", ""), lemmatizer.lexicon) == divided


def test_nearly_every_word_has_as_many_parts_as_vowel_sounds(lemmatizer):
    lexicon = lemmatizer.lexicon
    said = [
        (word, lexicon.facts(word).pronunciation) for word, _ in lexicon.common_words(3.5) if word.isalpha()
    ]
    said = [(word, sounds, len(vowel_sounds(sounds)) - 1) for word, sounds in said if sounds]
    assert sum(len(syllable_breaks(word, sounds)) == count for word, sounds, count in said) > 0.98 * len(said)
    assert sum(len(syllable_breaks(word)) == count for word, _, count in said) > 0.92 * len(said)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text("aeiouylrsmngtcdhqw", max_size=14), st.lists(st.sampled_from(["AH0", "IH1", "T"]), max_size=6))
def test_breaks_lie_inside_the_word_and_in_order(word, sounds):
    breaks = syllable_breaks(word, " ".join(sounds))
    assert breaks == sorted(set(breaks))
    assert all(0 < offset < len(word) for offset in breaks)


@pytest.mark.parametrize(
    ("arpabet", "expected"),
    [("W EY1 L", "weɪl"), ("AH0 B S T R AE1 K T", "əbˈstrækt"), ("ER0 AW1 N D", "əˈraʊnd")],
)
def test_pronunciation_marks_the_stressed_syllable(arpabet, expected):
    assert phonetic(arpabet) == expected
