import pytest

from reader.books.book import Place
from reader.ui import voice
from tests.ui.driver import until
from tests.ui.texts import HARD, long_chapter

SPOKEN = "[...page.chapter.flow.window.CSS.highlights.get('spoken')].join('')"


@pytest.fixture
def said(monkeypatch):
    """What Qt's mock engine is given to say."""
    words, load = [], voice.Voice._load

    def load_and_listen(self):
        engine = load(self)
        say = engine.say
        engine.say = lambda text: (words.append(text), say(text))
        return engine

    monkeypatch.setattr(voice, "ENGINE", "mock")
    monkeypatch.setattr(voice.Voice, "_load", load_and_listen)
    return words


def test_every_word_is_read_once_across_pages_and_chapters_without_hints(read, said):
    long = "<p>" + "lugubrious&#160;" * 2 + "Supercalifragilisticexpialidocious, " * 7 + "no. Yes.</p>"
    page = read([long, "<p>* * *</p>", "<p>The <ruby>end<rt>ruby</rt></ruby>.</p>"], size=(760, 420))
    page.session.change_appearance(mode="beside", size=26, speech_rate=10)
    pages, seen = page.settle().session.view.pages, set()
    page.session.moved.connect(lambda: seen.add((page.session.place.chapter, page.session.view.page)))
    page.press("A")
    assert page.is_told("This is the end of the book.")
    assert " ".join(said).split() == [*page.session.book.chapter(0).paragraphs[0].text.split(), "The", "end."]
    assert pages > 1 and (0, pages - 1) in seen
    assert not page.window.top_bar.speech_button.isChecked()


def test_the_sentence_is_tinted_and_reading_follows_the_reader(read, said):
    page = read([f"<p>First. {'Then more. ' * 30}</p>{long_chapter()}"])
    page.press("A")
    until(lambda: page.js(SPOKEN) == "Then more.")
    view = page.moving(page.press, "Right")
    opening = page.session.chapter.paragraphs[view.first.paragraph].text[view.first.offset :].strip()
    until(lambda: opening.startswith(said[-1]))
    page.moving(page.session.go, Place(0, 25))
    until(lambda: page.window.read_aloud.is_on and not opening.startswith(said[-1]))
    page.press("A")
    assert page.js(SPOKEN) == ""


def test_the_card_says_the_word_and_shows_how(read, said):
    page = read([HARD])
    page.open_card("lugubrious")
    assert page.window.sounds.line.text().split() == ["lu·gu·bri·ous", "/luˈɡjuːbriəs/"]
    page.press("S")
    assert said == ["lugubrious"]


def test_with_no_engine_the_button_says_what_to_install(read, monkeypatch):
    monkeypatch.setattr(voice, "ENGINE", "absent")
    page = read([HARD])
    page.window.top_bar.speech_button.click()
    assert page.is_told(voice.NO_SPEECH)
    assert not page.window.top_bar.speech_button.isChecked()
    assert page.open_card("mire").hint.text()
