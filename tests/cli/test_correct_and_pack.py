import json
import subprocess
import sys

import pytest

from reader.reading.reader import Reader
from tests.packs.dumps import ENCYCLOPEDIA, write_dump

PLACE = {"text": "🐸 The frog sat on the bank of the river.", "start": 22, "end": 26}
ROW = "bank%1:14:01::"
VLOG = json.dumps({"text": "I saw her vlog.", "start": 10, "end": 14})
WITHOUT_EXTRAS = """
import sys
sys.modules |= dict.fromkeys(["mwparserfromhell", "sklearn", "torch"])
from reader.cli.main import main
status = main(sys.argv[1:])
assert not {"flask", "waitress", "reader.glossing.packs.mine"} & set(sys.modules)
sys.exit(status)
"""


def best_sense(glossline):
    return glossline("explain", "--json", stdin=json.dumps(PLACE)).rows[0]["senses"][0]["sense"]


def test_a_correction_is_recorded_listed_exported_undone_and_read_back(glossline, tmp_path):
    before, file = best_sense(glossline), tmp_path / "out.jsonl"
    (made,) = glossline("correct", "--json", stdin=json.dumps(PLACE | {"sense": ROW})).rows
    assert made.items() >= (PLACE | {"sense": ROW, "rejected": before}).items()
    assert best_sense(glossline) == ROW
    assert glossline("correct", "list", "--json").rows == [made]
    assert f"[bank: {made['hint']}]" in glossline("correct", "list").out
    glossline("correct", "export", file)
    assert glossline("correct", "undo").status == 0
    assert best_sense(glossline) == before
    assert glossline("correct", "--json", stdin=file.read_text()).status == 0
    assert best_sense(glossline) == ROW


def test_a_bad_line_is_answered_in_its_place_and_the_rest_are_kept(glossline):
    lines = [PLACE, PLACE | {"sense": "dog%1:05:00::"}, [], PLACE | {"sense": ROW}]
    result = glossline("correct", "--json", stdin="\n".join(map(json.dumps, lines)))
    assert (result.status, ["error" in row for row in result.rows]) == (1, [True, True, True, False])
    assert "Line 2" in result.err
    assert glossline("correct", "undo", result.rows[-1]["id"], 99).status == 1
    assert len(Reader().corrections.all()) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["correct"], "either --json or an action"),
        (["correct", "undo"], "no corrections"),
        (["correct", "export", "book.epub"], "ends in .jsonl"),
        (["pack", "build", "missing.xml"], "missing.xml can't be read"),
        (["pack", "build", __file__, "-o", "book.epub"], "ends in .glosspack"),
        (["pack", "install", __file__], "is not a Glossline term pack"),
        (["pack", "remove", "Birds"], "No pack called 'Birds'"),
    ],
)
def test_a_failure_is_one_sentence(glossline, arguments, cause):
    result = glossline(*arguments)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert cause in result.err


def test_a_pack_is_built_shown_installed_and_removed(glossline, tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dump = write_dump(tmp_path / "tiny.xml", [("Vlog", ENCYCLOPEDIA["Vlog"])])
    assert glossline("pack", "build", dump, "--title", "New words", "--install").status == 0
    assert list(home.rglob("backups/*"))
    (shown,) = glossline("pack", "show", "tiny.glosspack", "--json").rows
    assert shown["url"] == "https://simple.wikipedia.org/wiki/Vlog"
    assert [(row["title"], row["terms"]) for row in glossline("pack", "list", "--json").rows] == [
        ("New words", 1)
    ]
    assert glossline("explain", "--json", stdin=VLOG).rows[0]["senses"][0]["url"] == shown["url"]
    glossline("pack", "remove", "new words")
    assert not glossline("explain", "--json", stdin=VLOG).rows[0]["senses"]


def test_only_building_needs_the_extra(glossline, small_pack):
    def run(*arguments, stdin=""):
        command = [sys.executable, "-c", WITHOUT_EXTRAS, *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")

    assert run("pack", "install", small_pack).returncode == 0
    sense = json.loads(run("explain", "--json", stdin=VLOG).stdout)["senses"][0]["sense"]
    assert run("correct", "--json", stdin=json.dumps(json.loads(VLOG) | {"sense": sense})).returncode == 0
    assert "mwparserfromhell" in run("pack", "build", "dump.xml").stderr
