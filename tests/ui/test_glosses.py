import sqlite3
from contextlib import closing
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN, LEARNING, WHOLE_WORD
from tests.ui.driver import until
from tests.ui.texts import CROWDED, HARD, long_chapter

TEXT_BOXES = """page.chapter.text.pieces
    .flatMap((piece) => page.chapter.text.rectsIn(piece))
    .map(({x, y, width, height}) => [x, y, width, height])"""
SHOWN_TEXT = "page.chapter.doc.body.textContent"


def test_hard_words_get_a_hint_and_easy_ones_do_not(read):
    page = read([HARD])
    assert page.hint_over("lugubrious")
    assert page.hint_over("relinquish")
    assert not page.hint_over("day")


def test_one_key_hides_the_glosses_and_the_text_stays_still(read):
    page = read([CROWDED * 4])
    with_glosses = page.js(TEXT_BOXES)
    page.press("G")
    until(lambda: not page.hints())
    assert page.js(TEXT_BOXES) == with_glosses
    page.press("G")
    until(page.hints)
    assert page.js(TEXT_BOXES) == with_glosses


@pytest.mark.parametrize("layout", ["one", "two", "scrolled"])
def test_hints_never_overlap_and_stay_on_the_page(read, layout):
    page = read([(CROWDED + HARD) * 6], size=(1200, 600))
    page.session.set_level("A1")
    page.session.change_appearance(layout=layout, hint_size=90)
    boxes = [QRectF(*box) for _, *box in page.settle().boxes(".hint")]
    left, _, width, _ = page.js(
        "page.chapter.flow.outside(new DOMRect(0, 0, page.chapter.frame.clientWidth, 0))"
    )
    assert len(boxes) > 10
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert all(left <= box.left() and box.right() <= left + width and box.top() >= 0 for box in boxes)


def test_a_hint_finds_its_word_after_astral_characters_and_across_tags(read):
    page = read(["<p>😀😀😀😀😀😀😀😀 The man was <b>lugu</b>bri&#173;ous all day.</p>"])
    [(_, x, _, width, _)] = page.boxes(".bracket")
    bold = page.js("page.chapter.flow.outside(page.chapter.doc.querySelector('b').getBoundingClientRect())")
    last = page.box_of("ous")
    assert (x, x + width) == pytest.approx((bold[0], last[0] + last[2]), abs=1)


def test_a_mark_that_cannot_be_saved_leaves_the_hint_in_place(read):
    page = read([HARD])
    database = page.session.reader.database
    database.query("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(database.path)) as other_program:
        other_program.execute("BEGIN")
        other_program.execute("SELECT * FROM glossary").fetchall()
        with pytest.raises(GlosslineError, match="another program"):
            page.session.mark(["lugubrious"], KNOWN, "You know it.")
    assert page.settle().hint_over("lugubrious")
    assert not page.session.profile.marks


def test_the_level_control_changes_the_glosses(read):
    page = read()
    at_first = len(page.boxes(".tie"))
    page.window.top_bar.level.setFocus()
    for _ in range(3):
        page.press("Down")
    assert page.session.reader.level == "C2"
    assert len(page.settle().boxes(".tie")) < at_first


def test_knowing_a_word_removes_its_gloss_in_every_book_until_undone(read, tmp_path):
    page = read([HARD])
    page.open_card("relinquish").known_button.click()
    assert not page.settle().hint_over("relinquish")
    other = tmp_path / "other.txt"
    other.write_text("In the end she relinquished her old house by the sea to a lugubrious friend.")
    page.moving(page.session.open_file, other)
    assert not page.settle().hint_over("relinquished")
    page.press("Ctrl+Z")
    assert page.settle().hint_over("relinquished")


def test_an_easy_word_being_learned_is_glossed(read):
    page = read([HARD])
    page.open_card("boat").learning_button.click()
    assert page.settle().hint_over("boat")
    assert page.boxes(".learning")
    page.window.notice.undo_button.click()
    assert not page.settle().hint_over("boat")


def test_the_card_shows_three_senses_and_the_rest_on_request(read):
    card = read([HARD]).open_card("stood")
    assert card.word.text() == "stand"
    assert card.hint.text() == card.explanation.hint
    assert card.others.count() == 2
    card.more_button.click()
    assert card.others.count() == len(card.explanation.senses) - 1
    assert card.parentWidget().rect().contains(card.geometry())


def test_glosses_can_be_stepped_through_and_marked_from_the_keyboard(read):
    page = read([HARD])
    card = page.window.card
    page.press("N")
    until(lambda: card.isVisible() and card.word.text() == "lugubrious")
    page.press("N")
    until(lambda: card.word.text() != "lugubrious")
    page.press("Shift+N")
    until(lambda: card.word.text() == "lugubrious")
    page.press("K")
    assert page.session.reader.glossary.marks() == {("lugubrious", WHOLE_WORD): KNOWN}


def test_tab_leads_into_the_card(read):
    page = read([HARD])
    card = page.open_card("stood")
    page.press("Tab")
    while not card.learning_button.hasFocus():
        assert card.isAncestorOf(page.window.focusWidget())
        page.press("Tab")
    page.press("Space")
    assert page.session.reader.glossary.marks() == {("stand", WHOLE_WORD): LEARNING}
    assert page.window.view.hasFocus()


def test_any_word_can_be_looked_up_from_the_keyboard(read):
    page = read([HARD])
    for key in ("W", "W", "W", "Return"):
        page.press(key)
    until(lambda: page.window.card.isVisible() and page.window.card.word.text() == "sailor")


def test_marked_words_show_their_hint_when_pointed_at(read):
    page = read([HARD])
    hint = page.hint_over("lugubrious")
    page.session.change_appearance(mode="mark")
    assert not page.settle().hints()
    page.point_at("lugubrious")
    assert until(lambda: page.boxes(".tip"))[0][0] == hint


def test_hints_beside_words_leave_the_text_and_its_places_alone(read):
    page = read([HARD])
    text, hint = page.js(SHOWN_TEXT), page.hint_over("lugubrious")
    page.session.change_appearance(mode="beside")
    assert page.settle().js("page.chapter.doc.querySelector('glossline-aside').dataset.hint") == hint
    assert page.js(SHOWN_TEXT) == text
    assert page.open_card("mire").word.text() == "mire"


def test_simpler_words_stand_in_for_hard_ones_which_are_a_click_away(read):
    page = read(["<p>They walked across the marsh, and the man was lugubrious.</p>"])
    text = page.js(SHOWN_TEXT)
    page.session.change_appearance(mode="simpler")
    assert "marsh" not in page.settle().js(SHOWN_TEXT)
    assert page.open_card("marsh").word.text() == "marsh"
    page.press("G")
    until(lambda: page.js(SHOWN_TEXT) == text)


@pytest.mark.parametrize("hint", ["حزين جدا (شخص)", "非常悲傷的樣子", "<b>sad</b> &amp;"])
def test_a_hint_in_any_script_is_drawn_as_text_inside_its_box(read, hint):
    page = read([HARD])
    gloss = {"start": 4, "end": 14, "parts": [[4, 14]], "hint": hint, "difficulty": 1}
    page.window.view.call("setGlosses", {"edition": -1, "glosses": {0: [gloss]}, "replacements": {}})
    assert page.hint_over("lugubrious") == hint
    assert page.js(
        "[...page.chapter.overlay.layer.children].every((e) => e.scrollWidth <= e.clientWidth + 1)"
    )


def test_glosses_follow_the_pages(read):
    page = read([long_chapter()])
    view = page.moving(page.press, "End")
    height = page.window.view.height()
    assert view.page > 0
    assert until(lambda: page.boxes(".hint"))
    assert all(0 <= y < height and 0 <= x < page.window.view.width() for _, x, y, *_ in page.boxes(".hint"))


def test_a_book_in_another_language_says_why_it_has_no_glosses(read):
    french = "<p>Le pain est sur la table, mais la chair de cette pomme est sale et je ne la mange pas.</p>"
    page = read([french * 3], language="fr")
    assert not page.hints()
    assert "Not English" in page.window.progress.remaining.text()


def test_syllables_are_shown_but_are_no_part_of_the_text(read):
    page = read([HARD])
    text, hint = page.js(SHOWN_TEXT), page.hint_over("lugubrious")
    page.press("Y")
    pieces = page.settle().js("page.chapter.text.pieces.map((piece) => piece.node.data)")
    assert pieces[:3] == ["The lu", "gu", "bri"]
    assert (page.js(SHOWN_TEXT), page.hint_over("lugubrious")) == (text, hint)
    for key in ("W", "W"):
        page.press(key)
    until(lambda: page.js("page.chapter.doc.getSelection().toString()") == "lugubrious")
    page.press("Y")
    assert page.settle().js("page.chapter.text.pieces.length") == 1


def test_a_doubtful_hint_is_shortened_before_it_strays_over_the_next_word(read):
    page = read([HARD])
    both = "rather sad / full of complaints"
    glosses = [
        {"start": 4, "end": 14, "parts": [[4, 14]], "hint": both, "difficulty": 1, "doubtful": True},
        {"start": 15, "end": 21, "parts": [[15, 21]], "hint": "man on a ship", "difficulty": 1},
    ]
    for shown, expected in ((glosses[:1], both), (glosses, "rather sad?")):
        page.window.view.call("setGlosses", {"edition": -1, "glosses": {0: shown}, "replacements": {}})
        assert page.hint_over("lugubrious") == expected
