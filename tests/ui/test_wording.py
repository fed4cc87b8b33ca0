import nltk
from PySide6.QtTest import QTest

from tests.lexicon.omw_server import write_small_corpora
from tests.lexicon.test_dictionaries import write_stardict
from tests.ui.driver import until

TEXT = ["<p>A heron stood in the shallow water on its long legs.</p>"]


def test_a_language_and_a_dictionary_are_added_in_the_settings(read, tmp_path, monkeypatch):
    write_small_corpora(tmp_path / "corpora")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    page = read(TEXT)
    settings = page.window.open_settings().pages["Language"]
    settings.fetch_button.click()
    until(lambda: settings.languages.count() > 1)
    settings.languages.setCurrentIndex(settings.languages.findData("cmn-hant"))
    settings.languages.activated.emit(settings.languages.currentIndex())
    until(lambda: page.hint_over("heron") == "蒼鷺")

    settings.add_dictionary(write_stardict(tmp_path))
    until(lambda: settings.dictionaries.count() == 1)
    page.open_card("heron")
    assert page.window.wording.entries.count() == 1


def test_the_readers_own_hint_replaces_the_gloss(read):
    page = read(TEXT)
    page.open_card("heron")
    page.window.wording.button.click()
    QTest.keyClicks(page.window.wording.field, "<b>tall bird\r")
    until(lambda: page.hint_over("heron") == "<b>tall bird")
