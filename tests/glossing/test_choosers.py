import numpy as np
import pytest

from reader.glossing.choosers import METHODS, make_chooser
from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.exemplars import UNIT, Exemplars, owner_number, shortened
from reader.reading.glosser import MODELS

TEXT = "The crane gave up and flew over the bank."


@pytest.fixture
def questions(shared_glosser):
    first_pass, senses = shared_glosser.first_pass, shared_glosser.lemmatizer.senses
    tokens = first_pass.tokenize(TEXT)
    encoding = first_pass.encode(tokens)
    words = {(1,): "crane", (2, 3): "give up", (5,): "flew", (8,): "bank"}
    return [
        (Context(tokens, range(len(tokens)), parts, encoding), senses(form)) for parts, form in words.items()
    ]


@pytest.mark.parametrize("method", METHODS)
def test_a_word_has_the_same_odds_alone_as_with_the_rest_of_its_passage(shared_glosser, questions, method):
    chooser = make_chooser(method, shared_glosser.lemmatizer) or shared_glosser.first_pass.neural
    alone = [chooser.probabilities(*question) for question in questions]
    assert [odds.sum() for odds in alone] == pytest.approx([1] * len(questions))
    assert chooser.all_probabilities(questions) == pytest.approx(np.concatenate(alone), abs=1e-6)


@pytest.mark.parametrize("synset", [-1, 2**40])
def test_a_sense_unknown_to_the_model_has_no_vector(shared_glosser, synset):
    known = shared_glosser.lexicon.senses("heron")[0]
    vectors = shared_glosser.first_pass.neural.sense_vectors((known, known._replace(synset=synset)))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 0], abs=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_the_nearest_exemplar_is_the_one_that_a_plain_search_finds(lemmatizer, seed):
    words = [lemmatizer.senses(form) for form in ("crane", "lugubrious", "bank", "give up", "flew")]
    vectors = np.random.default_rng(seed).normal(size=(len(words), 256)).astype(np.float32)
    stored, index = np.load(MODELS / "exemplars.npy"), np.load(MODELS / "exemplar-index.npz")
    owners = index["owners"].repeat(np.diff(index["bounds"]))
    expected = []
    for vector, senses in zip(shortened(vectors, index["axes"]), words, strict=True):
        likeness = {sense: stored[owners == owner_number(sense)] @ vector / UNIT for sense in senses}
        nearest = {sense: each.max() for sense, each in likeness.items() if each.size}
        mean = sum(nearest.values()) / max(len(nearest), 1)
        expected += [(nearest.get(sense, mean) - mean, sense in nearest) for sense in senses]
    assert Exemplars(MODELS).features(vectors, words) == pytest.approx(np.array(expected), abs=1e-5)
    assert 0 < sum(has_any for _, has_any in expected) < len(expected)
