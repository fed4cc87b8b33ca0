import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from reader.glossing.profile import KNOWN, LEARNING
from reader.reading.reader import Reader
from reader.store.backups import Backups
from reader.ui.learning import recovery
from reader.ui.learning.quiz_dialog import QuizDialog
from tests.ui.driver import Driver, until
from tests.ui.texts import HARD


def finish(dialog):
    until(lambda: not dialog.is_busy)
    return dialog.status.text()


def reopened(page):
    """Leaves the driver with the new window, which is the one to close."""
    old = page.window
    until(lambda: recovery._reopened and recovery._reopened[0] is not old)
    Driver.__init__(page, recovery._reopened.pop())
    return page.settle()


def test_the_first_run_offers_a_quiz_which_works_by_keys(read):
    page = read()
    offer = page.window.learning.offer
    offer.quiz_button.click()
    dialog = page.window.findChild(QuizDialog)
    dialog.book_button.click()
    until(lambda: hasattr(dialog, "quiz"))
    dialog.activateWindow()
    until(dialog.isActiveWindow)
    while question := dialog.quiz.question:
        assert question.word in dialog.sentence.text()
        QTest.keyClick(dialog.windowHandle(), str(question.answer + 1))
        assert dialog.quiz.question is not question
    assert page.session.reader.level == "B1"
    QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_Return)
    assert page.window.top_bar.level.currentData() in ("C1", "C2")
    assert not offer.isVisible()


def test_an_offer_that_was_turned_down_is_not_made_again(read):
    read([HARD]).window.learning.offer.decline_button.click()
    assert not read([HARD]).window.learning.offer.isVisible()


def test_a_level_from_a_score(read):
    page = read([HARD])
    dialog = page.window.learning.open("level")
    dialog.activateWindow()
    until(dialog.isActiveWindow)
    dialog.score.setText("2000")
    QTest.keyClick(dialog.score, Qt.Key.Key_Return)
    assert dialog.status.text() == "TOEIC scores run from 10 to 990."
    dialog.score.setText("800")
    QTest.keyClick(dialog.score, Qt.Key.Key_Return)
    assert page.window.top_bar.level.currentData() == "B2"
    assert not dialog.adapts.isChecked()


def test_a_word_being_learned_gathers_its_sentences_and_is_reviewed_in_them(read, tmp_path):
    page = read([HARD])
    page.open_card("lugubrious").learning_button.click()
    (other := tmp_path / "other.txt").write_text(
        "It was late. The <i>dog</i> gave a long and lugubrious howl."
    )
    page.moving(page.session.open_file, other)
    assert page.settle().boxes(".learning")
    first, second = page.session.reader.encounters.of("lugubrious")
    assert second.sentence == "The <i>dog</i> gave a long and lugubrious howl."
    page.open_card("lugubrious")
    assert first.sentence[:20] in page.window.learning.watcher.sentences.accessibleName()

    dialog = page.window.learning.open("review")
    assert not dialog.hint.isVisible()
    dialog.show_button.click()
    assert dialog.hint.text() == dialog.review.card.sense.hint
    dialog.ratings["Again"].click()
    assert "&lt;i&gt;dog" in dialog.sentence.text()
    dialog.show_button.click()
    dialog.ratings["Good"].click()
    assert dialog.chart.isVisible() and dialog.chart.points[-1].learning == 1


def test_marking_before_a_chapter_raises_the_share_and_clears_the_gloss(read):
    page = read([HARD])
    dialog = page.window.learning.open("preview")
    before = until(lambda: dialog.preview)
    buttons = dialog.findChildren(QPushButton)
    next(each for each in buttons if each.accessibleName().startswith("I know this: lugubrious")).click()
    until(lambda: dialog.preview.known_share > before.known_share)
    assert not page.settle().hint_over("lugubrious")


def test_the_glossary_imports_searches_edits_in_bulk_undoes_and_exports(read, tmp_path):
    page = read([HARD])
    glossary, dialog = page.session.reader.glossary, page.window.learning.open("glossary")
    (words := tmp_path / "words.txt").write_text("lugubrious\nmire\nadmire\n")
    dialog.import_file(words, KNOWN)
    assert finish(dialog).startswith("Marked 3 words")
    assert not page.settle().hint_over("lugubrious")
    dialog.search.setText("MIRE")
    until(lambda: dialog.model.rowCount() == 2)
    dialog.table.selectAll()
    dialog.marking[LEARNING].click()
    finish(dialog)
    assert glossary.lemmas(LEARNING) == ["admire", "mire"]
    dialog.export_file(tmp_path / "deck.apkg")
    assert finish(dialog) == "Saved 2 words as deck.apkg."
    dialog.undo_button.click()
    finish(dialog)
    assert not glossary.lemmas(LEARNING)
    dialog.search.setText("herons")
    until(lambda: not dialog.model.rowCount())
    dialog.marking[LEARNING].click()
    finish(dialog)
    assert glossary.lemmas(LEARNING) == ["heron"]
    dialog.import_file(tmp_path / "none.txt", KNOWN)
    assert "can't be opened" in finish(dialog)


def test_the_window_and_commands_write_at_once(read):
    page = read([HARD])
    theirs = ["heron", "marsh", "lugubrious"]
    commands = [subprocess.Popen([sys.executable, "-m", "reader", "known", "add", word]) for word in theirs]
    ours = []
    while any(command.poll() is None for command in commands):
        ours.append(f"word {len(ours)}")
        page.session.mark(ours[-1:], KNOWN, "")
    assert [command.returncode for command in commands] == [0, 0, 0]
    page.session.notice_outside_changes()
    assert {lemma for lemma, _ in page.session.profile.marks} == {*ours, *theirs}
    assert not page.settle().hint_over("lugubrious")


def test_another_reader_starts_afresh_and_can_restore_a_backup(read, tmp_path):
    page = read([HARD])
    page.session.mark(["mire"], KNOWN, "")
    dialog = page.window.learning.open("readers")
    dialog.back_up(backup := tmp_path / "all.glossline")
    finish(dialog)
    dialog.name.setText("Ana")
    dialog.add_button.click()
    assert not reopened(page).session.profile.marks
    page.window.learning.open("readers").restore(backup)
    assert reopened(page).session.profile.marks == {("mire", ""): KNOWN}
    assert page.session.reader.person.name == "Ana"


def test_damage_found_while_reading_offers_the_last_backup(read):
    with Reader() as reader:
        reader.mark(["mire"], KNOWN)
    page = read([HARD])
    path = reader.database.path
    assert Backups(path).last_good()
    path.write_bytes(b"rubbish" * 1000)
    page.session.files.call("test", page.session.reader.glossary.studied)
    until(lambda: page.window.findChild(recovery.RecoveryDialog)).restore_button.click()
    assert reopened(page).session.profile.marks == {("mire", ""): KNOWN}


def test_reading_goes_on_when_nothing_can_be_saved(read, tmp_path, monkeypatch):
    page = read([HARD])
    page.session.reader.database.query("PRAGMA query_only = ON")
    (other := tmp_path / "other.txt").write_text("The dog gave a long and lugubrious howl.")
    page.moving(page.session.open_file, other)
    assert page.settle().hint_over("lugubrious")
    monkeypatch.setattr(sys, "excepthook", page.window.show_error)
    page.open_card("lugubrious").known_button.click()
    page.is_told("Cannot use")
    assert page.settle().hint_over("lugubrious")
