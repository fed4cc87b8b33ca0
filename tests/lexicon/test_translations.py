import os
from pathlib import Path

import nltk
import pytest

from reader.errors import GlosslineError
from reader.lexicon.omw import PACKAGES, fetch_languages
from reader.lexicon.translations import Translations, translations_file
from reader.reading.reader import Reader
from reader.reading.requests import Explainer, Request
from tests.lexicon.omw_server import serving, write_small_corpora

pytestmark = pytest.mark.filterwarnings("ignore:Security Violation")
MIRE = "mire%1:17:00::"


@pytest.fixture
def small(tmp_path):
    return write_small_corpora(tmp_path / "nltk_data" / "corpora")


def test_languages_are_downloaded_with_progress(small, tmp_path, monkeypatch, lemmatizer):
    with serving(small, tmp_path / "served", monkeypatch):
        steps = list(fetch_languages(lemmatizer.lexicon, translations_file()))
    assert len({step.doing for step in steps}) == 3
    translations = Translations(translations_file())
    assert {each.code for each in translations.languages()} == {"cmn", "cmn-hant", "heb", "spa"}
    assert all(each.coverage < 0.01 for each in translations.languages())
    heron = lemmatizer.lexicon.sense_by_key("heron%1:05:00::").synset
    assert [translations.translation(code, heron) for code in ("cmn", "cmn-hant", "spa")] == [
        "苍鹭",
        "蒼鷺",
        None,
    ]


def test_offline_there_is_one_sentence_and_nothing_is_left(small, tmp_path, monkeypatch, lemmatizer, home):
    with serving(small, tmp_path / "served", monkeypatch):
        pass
    with pytest.raises(GlosslineError, match="internet connection"):
        list(fetch_languages(lemmatizer.lexicon, translations_file()))
    assert list(home.iterdir()) == []


def test_hints_follow_the_language_and_the_readers_own_wins(small, monkeypatch, shared_glosser):
    monkeypatch.setattr(nltk.data, "path", [str(small.parent)])
    list(fetch_languages(shared_glosser.lexicon, translations_file()))
    reader, text = Reader(), "The cart sank in the mire beside the marsh, and a heron flew up."

    def hint(word):
        request = Request(text, text.index(word), text.index(word) + len(word))
        senses = Explainer(shared_glosser).explain(request, reader.profile()).senses
        return next(ranked.hint for ranked in senses if ranked.sense.key in (MIRE, "heron%1:05:00::"))

    english = hint("mire"), hint("heron")
    reader.wordings.choose_language("spa", False)
    assert (hint("mire"), hint("heron")) == ("ciénaga, atolladero", english[1])
    reader.wordings.choose_language("heb", True)
    assert hint("mire") == f"ביצה · {english[0].split(', ')[0]}"
    reader.wordings.write_hint(MIRE, " yucky  mud ")
    assert hint("mire") == "yucky mud"
    reader.wordings.write_hint(MIRE, "")
    translations_file().write_bytes(b"damaged")
    assert hint("mire") == english[0]


def test_the_real_wordnets_through_a_server(tmp_path, monkeypatch, lemmatizer):
    corpora = Path(os.environ.get("NLTK_DATA", tmp_path), "corpora")
    if not all((corpora / package).is_dir() for package in PACKAGES):
        pytest.skip("NLTK_DATA does not hold the Open Multilingual Wordnet")
    with serving(corpora, tmp_path / "served", monkeypatch):
        list(fetch_languages(lemmatizer.lexicon, translations_file()))
    translations, dog = Translations(translations_file()), lemmatizer.lexicon.senses("dog")[0].synset
    assert len(translations.languages()) > 50
    for code, word in {"cmn": "狗", "spa": "perro", "deu": "Hund"}.items():
        assert word in translations.translation(code, dog)
