from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QInputDialog

from tests.ui.driver import until
from tests.ui.texts import HARD, long_chapter

WHALES = "<p>The whale swam past the ship. The sailors watched the whale until the whale was gone.</p>"
GARDENS = "<p>Her garden was full of roses. She loved the garden, and worked in the garden every day.</p>"
TINTED = "[...page.chapter.flow.window.CSS.highlights.get('NAME')].map(String)"


def terms(page):
    return [entry.title for entry in page.settle().window.keywords.list.entries]


def tinted(page, name):
    return page.settle().js(TINTED.replace("NAME", name))


def test_keywords_can_be_browsed_without_leaving_the_page(read):
    page = read([WHALES, GARDENS])
    panel = page.window.keywords
    assert terms(page)[0] == "whale"
    assert panel.list.entries[0].badge == "3"
    panel.chapters.setFocus()
    page.press("Down")
    assert terms(page)[0] == "garden"
    panel.scope.buttons["book"].click()
    assert {"whale", "garden"} <= set(terms(page))
    assert page.session.place.chapter == 0


def test_keywords_follow_the_pointer(read):
    page = read([WHALES + GARDENS])
    page.window.keywords.scope.buttons["paragraph"].click()
    page.point_at("roses")
    until(lambda: "garden" in terms(page))
    assert "whale" not in terms(page)


def test_clicks_step_through_a_keyword_across_pages(read):
    page = read([WHALES + long_chapter(20) + WHALES])
    panel = page.window.keywords
    panel.by_frequency.setChecked(True)
    panel.scope.buttons["paragraph"].click()
    page.point_at("swam")
    until(lambda: terms(page)[:1] == ["whale"])
    offsets = []
    for _ in range(4):
        page.choose(panel.list, 0)
        assert tinted(page, "current") == ["whale"]
        offsets.append(page.session.place.offset)
    assert offsets == [4, 54, 70, 4]


def test_the_contents_lead_to_a_chapter(read):
    page = read([WHALES, GARDENS])
    page.press("Ctrl+T")
    assert page.moving(page.choose, page.window.contents, 1).first.chapter == 1


def test_search_leads_to_each_match(read):
    page = read([long_chapter() + "<p>They went home.</p>", "<p>We go on.</p>"])
    panel = page.window.search
    page.press("Ctrl+F")
    panel.all_forms.setChecked(True)
    panel.field.setText("going")
    until(lambda: panel.status.text() == "2 places")
    assert page.moving(page.press, "Return").page > 0
    assert tinted(page, "current") == ["went"]
    assert page.moving(page.press, "Return").first.chapter == 1
    assert tinted(page, "current") == ["go"]


def test_copy_takes_the_words_without_hints_or_ruby(read):
    page = read([HARD.replace("sailor", "<ruby>sailor<rt>seaman</rt></ruby>")])
    page.session.change_appearance(mode="beside")
    page.settle().drag("The", "not")
    page.press("Ctrl+C")
    assert QGuiApplication.clipboard().text() == "The lugubrious sailor would not"


def test_highlights_and_bookmarks_are_kept_and_exported(read, tmp_path, monkeypatch):
    page = read([HARD])
    monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("Poor *man*", True))
    page.drag("lugubrious", "sailor")
    page.window.selection_bar.buttons[1].click()
    page.press("B")
    page.window.close()

    page = read()
    assert tinted(page, "highlight") == ["lugubrious sailor"]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "notes.md"), ""))
    page.window.commands["export notes"].trigger()
    assert "> lugubrious sailor\n\nPoor \\*man\\*\n" in (tmp_path / "notes.md").read_text()
    page.press("B")
    assert len(page.window.notes.list.entries) == 1
    page.window.notice.undo_button.click()
    assert len(page.window.notes.list.entries) == 2


def test_people_and_places_come_only_from_pages_already_met(read):
    opening = (
        "<p>On Monday, Mrs. Tolliver came back to Paris with Anna Brandt, who spoke French.</p>"
        "<p>“We once lived in Quillby,” said Mrs. Tolliver.</p>"
    )
    page = read([opening + long_chapter() + "<p>Then the door opened, and Jasper came in.</p>"])
    names = page.window.names

    def listed():
        return [(entry.title, entry.badge) for entry in page.settle().window.names.list.entries]

    page.press("Ctrl+P")
    assert listed() == [("Mrs. Tolliver", "2"), ("Anna Brandt", "1")]
    assert names.list.entries[0].detail.startswith("On Monday")
    names.kind.buttons["places"].click()
    assert listed() == [("Paris", "1"), ("Quillby", "1")]
    names.kind.buttons["people"].click()
    page.moving(page.window.view.call, "go", {"fraction": 1})
    assert listed()[0] == ("Jasper", "1")
    assert page.moving(page.choose, names.list, 1).page == 0


def test_several_words_can_be_highlighted_from_the_keyboard(read):
    page = read([HARD])
    page.press("W")
    until(lambda: page.window.view.selection)
    page.press("Ctrl+Shift+Right")
    until(lambda: page.window.view.selection[1].offset > 12)
    page.press("H")
    assert page.window.notes.list.entries[0].value.quote == "The lugubrious"
