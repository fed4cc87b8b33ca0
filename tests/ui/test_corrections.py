import json
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QPushButton

from reader.ui import browser
from reader.ui.corrections import CorrectionsDialog
from tests.ui.driver import until

BANK = "The old fisherman sat on the bank and watched the river flow past."
HERON = "A lugubrious heron stood in the mire."


def correct(page, word):
    """Picks the last meaning that the card offers, and gives its hint."""
    card = page.open_card(word)
    page.press("X")
    buttons = card.findChildren(QPushButton)
    [each for each in buttons if each.text() == "This one" and each.isVisible()][-1].click()
    return card.explanation.senses[-1].hint


def test_a_corrected_word_changes_at_once_and_stays_so_in_the_next_window(read):
    page = read([f"<p>{BANK}</p>"])
    hint = correct(page, "bank")
    until(lambda: page.hint_over("bank") == hint)
    page.window.notice.undo_button.click()
    until(lambda: page.hint_over("bank") != hint)
    correct(page, "bank")

    other = read([f"<p>It was dawn.</p><p>{BANK}</p>"])
    until(lambda: other.hint_over("bank") == hint)
    other.open_card("bank")
    assert other.window.corrections.undo_button.isVisible()
    other.window.corrections.undo_button.click()
    until(lambda: other.hint_over("bank") != hint)


@pytest.mark.parametrize(
    ("text", "word", "link", "lemma"),
    [
        ("We had tea with Mr. Heron and his wife.", "Heron", "Not a name?", "heron"),
        ("In the end he gave up and went home to bed.", "gave", "Wrong meaning?", "give"),
    ],
)
def test_a_name_or_a_word_of_an_expression_can_be_taken_as_an_ordinary_word(read, text, word, link, lemma):
    page = read([f"<p>{text}</p>"])
    card = page.open_card(word)
    assert page.window.corrections.wrong_button.text() == link
    page.press("X")
    chosen = card.explanation.alternatives[0].senses[0]
    buttons = card.findChildren(QPushButton)
    [each for each in buttons if each.accessibleName() == f"This one: {chosen.hint}"][-1].click()
    until(lambda: page.hint_over(word) == chosen.hint)
    assert page.open_card(word).word.text() == lemma
    page.window.corrections.undo_button.click()
    until(lambda: page.hint_over(word) != chosen.hint)


def test_corrections_are_listed_exported_and_undone(read, tmp_path, monkeypatch):
    page = read([f"<p>{BANK}</p>"])
    hint = correct(page, "bank")
    page.window.commands["corrections"].trigger()
    dialog = page.window.findChild(CorrectionsDialog)
    assert dialog.list.item(0).text().startswith(f"bank: {hint}, {BANK}")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    dialog.export_button.click()
    assert json.loads((tmp_path / "mine.jsonl").read_text())["text"] == BANK
    dialog.undo_button.click()
    assert not dialog.list.entries
    until(lambda: page.hint_over("bank") != hint)


def test_the_settings_install_a_pack_whose_sense_links_to_its_article(read, small_pack, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    page = read(["<p>Every night she films a vlog in her kitchen.</p>"])
    assert page.hint_over("vlog") is None
    settings = page.window.open_settings().pages["Packs"]
    settings.install(small_pack.with_name("dump.xml"))
    page.is_told(str(small_pack.parent))
    settings.install(small_pack)
    assert "diary" in until(lambda: page.hint_over("vlog"))
    page.open_card("vlog")
    page.window.corrections.article_button.click()
    assert opened == ["https://simple.wikipedia.org/wiki/Vlog"]
    settings.remove_button.click()
    until(lambda: page.hint_over("vlog") is None)


def test_the_service_is_off_until_it_is_switched_on_and_shares_the_glossary(read, monkeypatch):
    monkeypatch.setattr(browser, "DEFAULT_PORT", 0)
    page = read([f"<p>{HERON}</p>"])
    settings = page.window.open_settings().pages["Browser"]
    assert not page.window.browser.service
    settings.box.click()
    until(settings.copy_button.isEnabled)
    settings.copy_button.click()
    url, token = QGuiApplication.clipboard().text().split("#")

    def mark_as_known():
        body = json.dumps({"text": HERON, "start": 2, "end": 12, "status": "known"}).encode()
        request = Request(f"{url}mark", body, {"Authorization": f"Bearer {token}"})
        build_opener(ProxyHandler({})).open(request).close()

    assert page.hint_over("lugubrious")
    mark_as_known()
    until(lambda: page.hint_over("lugubrious") is None)
    settings.box.click()
    until(lambda: not settings.copy_button.isEnabled())
    with pytest.raises(URLError):
        mark_as_known()
