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
