import pytest

from reader.glossing.profile import level_threshold
from reader.learning.observer import Observer

B1 = level_threshold("B1")


@pytest.fixture(scope="module")
def difficulty():
    observer = Observer()
    return lambda lemma, key="": observer.difficulty(observer.sense(lemma, key))


@pytest.mark.parametrize("word", ["dog", "beautiful", "information", "afternoon", "understand", "daughter"])
def test_everyday_words_are_within_b1_however_long(difficulty, word):
    assert difficulty(word) < B1


@pytest.mark.parametrize(
    ("word", "key"), [("capital", "capital%5:00:00:superior:02"), ("want", "want%1:26:00::")]
)
def test_an_easy_word_is_hard_in_a_rare_sense(difficulty, word, key):
    assert difficulty(word) < B1 < difficulty(word, key)


def test_a_transparent_derivation_is_easier_than_its_frequency_says(difficulty):
    assert difficulty("lazy") < difficulty("lazily") < difficulty("mire")


def test_a_sense_with_no_level_gets_one(lemmatizer):
    observer = Observer()
    easy, hard = (observer.sense(word)._replace(level=None, share=None) for word in ("water", "lugubrious"))
    assert 0 <= observer.difficulty(easy) < B1 < observer.difficulty(hard) <= 1
