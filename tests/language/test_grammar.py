import pytest

from reader.language.grammar import Grammar


@pytest.mark.parametrize(
    ("wording", "key", "sentence", "expected"),
    [
        ("give up", "relinquish%2:40:00::", "she [relinquished] the", "gave up"),
        ("give up", "relinquish%2:40:00::", "she had [relinquished] the", "given up"),
        ("give up", "relinquish%2:40:00::", "was [relinquishing] the", "giving up"),
        ("give up", "relinquish%2:40:00::", "she [relinquished] it", None),
        ("make happy", "gladden%2:37:00::", "it [gladdened] the", None),
        ("young child", "urchin%1:18:00::", "the [urchins] ran", "young children"),
        ("child of the street", "urchin%1:18:00::", "the [urchins] ran", None),
        ("soft wet ground", "mire%1:17:00::", "in the [mire] .", "soft wet ground"),
        ("soft wet ground", "mire%1:17:00::", "in a [mire] .", None),
        ("very sad", "lugubrious%5:00:00:sorrowful:00", "a [lugubrious] face", "very sad"),
        ("very sad", "lugubrious%5:00:00:sorrowful:00", "so [lugubrious] a", None),
    ],
)
def test_a_wording_is_inflected_to_fit_or_declined(lemmatizer, wording, key, sentence, expected):
    *before, word, after = sentence.split()
    sense = lemmatizer.lexicon.sense_by_key(key)
    assert Grammar(lemmatizer).fit(wording, word.strip("[]"), sense, before, after) == expected


def test_the_article_follows_the_sound(lemmatizer):
    assert list(map(Grammar(lemmatizer).article, ("honest", "useful", "old", "big"))) == [
        "an",
        "a",
        "an",
        "a",
    ]
