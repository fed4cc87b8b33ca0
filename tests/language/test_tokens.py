import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.language.passages import PASSAGE_CHARACTERS, SHORTEST_PASSAGE, cut_passages
from reader.language.sentences import sentence_spans
from reader.language.tokens import INVISIBLE, Shape, Tokenizer

PIECES = [
    "mire",
    "Ahab",
    "o’er",
    "'s",
    "’d",
    "-",
    "--",
    "—",
    " ",
    ". ",
    "\n",
    "\xad",
    "e\u0301",
    "😀",
    "ﬁ",
    "_",
    "3",
    "'",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.fixture(scope="module")
def tokenize(lemmatizer):
    return Tokenizer(lemmatizer)


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("lu\xadgu\u2060bri\u200bous", ["lugubrious"]),
        ("ﬁnest cafe\u0301", ["finest", "cafe"]),
        ("mire—heron mire--heron", ["mire", "heron", "mire", "heron"]),
        ("well-known half-loft to-morrow", ["well-known", "half", "loft", "tomorrow"]),
        ("the heron’s 'mire'", ["the", "heron", "'s", "mire"]),
        ("o’er ’tis o'er 'tis", ["o'er", "'tis", "o'er", "'tis"]),
        ("he'd call’d goin’ murmureth", ["he", "'d", "called", "going", "murmurs"]),
        ("see https://example.org/mire or mire_depth 3rd", ["see", "or"]),
    ],
)
def test_words_are_found_however_they_are_written(tokenize, text, forms):
    assert [token.form for token in tokenize(text) if token.shape != Shape.NOT_A_WORD] == forms


@seeded
@given(text=texts)
def test_tokens_cover_the_visible_text_once_and_in_order(tokenize, text):
    end = 0
    for token in tokenize(text):
        assert end <= token.start < token.end <= len(text)
        assert all(c.isspace() or c in INVISIBLE for c in text[end : token.start])
        end = token.end
    assert all(c.isspace() or c in INVISIBLE for c in text[end:])


def test_sentences_do_not_end_at_titles_initials_or_quoted_cries():
    text = "Mr. J. Smith came. “Stop!” she cried. So did I. He stopped."
    sentences = [text[start:end].strip() for start, end in sentence_spans(text)]
    assert sentences == ["Mr. J. Smith came.", "“Stop!” she cried.", "So did I.", "He stopped."]


@seeded
@given(st.lists(st.tuples(texts, st.integers(1, 40)).map(lambda pair: pair[0] * pair[1]), max_size=5))
def test_passages_rebuild_their_paragraphs_and_stay_short(paragraphs):
    rebuilt = [""] * len(paragraphs)
    for passage in cut_passages(paragraphs):
        assert sum(end - start for _, start, end in passage) <= PASSAGE_CHARACTERS + 2 * SHORTEST_PASSAGE
        for number, start, end in passage:
            rebuilt[number] += paragraphs[number][start:end]
    assert rebuilt == paragraphs


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("mires", "mire"),
        ("relinquished", "relinquish"),
        ("hoping", "hope"),
        ("geese", "goose"),
        ("news", "news"),
    ],
)
def test_inflections_count_as_one_word(lemmatizer, form, lemma):
    assert lemmatizer.lemma(form) == lemma
