import json
import subprocess
import sys
import zipfile

import pytest

from tests.books.fixtures import build_epub

MARSH = (
    "😀 A heron stood in the mire. The white whale rose. "
    "Nobody had seen the white whale, or a heron, so near."
)
TOWN = "The baker sold bread in the market. Everyone in the town knew the baker and liked the market."


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.epub"
    build_epub(path, [f"<p>{MARSH}</p><p>It was a good day.</p>", f"<p>{TOWN}</p>"])
    return path


def glossed_words(result):
    return [row["text"][gloss["start"] : gloss["end"]] for row in result.rows for gloss in row["glosses"]]


def request(text, word):
    return json.dumps({"text": text, "start": text.index(word), "end": text.index(word) + len(word)}) + "\n"


def test_gloss_prints_every_paragraph_with_code_point_offsets(glossline, book):
    result = glossline("gloss", book, "--json", "--level", "b2")
    assert [(row["chapter"], row["text"]) for row in result.rows] == [
        (1, MARSH),
        (1, "It was a good day."),
        (2, TOWN),
    ]
    assert glossed_words(result) == ["heron", "mire", "heron"]
    assert result.rows[0]["glosses"][1].keys() >= {"lemma", "pos", "sense", "hint", "confidence"}


def test_the_cache_changes_nothing(glossline, book, home):
    cold = glossline("gloss", book, "--json")
    assert (home / "cache" / "analysis.sqlite").exists()
    assert glossline("gloss", book, "--json") == cold


def test_known_words_apply_until_removed(glossline, book):
    glossline("known", "add", "Herons")
    assert glossline("known", "list").out == "heron\n"
    assert "heron" not in glossed_words(glossline("gloss", book, "--json"))
    glossline("known", "remove", "heron")
    assert "heron [" in glossline("gloss", book, "--chapter", 1).out


def test_keywords_follow_the_chapter_and_keep_phrases_whole(glossline, book):
    first, second = glossline("keywords", book, "--json", "--top", 2).rows
    assert {(row["term"], row["count"]) for row in first["keywords"]} == {("white whale", 2), ("heron", 2)}
    assert {row["term"] for row in second["keywords"]} == {"baker", "market"}
    assert next(row["hint"] for row in first["keywords"] if row["term"] == "heron")


def test_keywords_by_frequency_are_single_words(glossline, book):
    (chapter,) = glossline("keywords", book, "--json", "--frequency", "--top", 3, "--chapter", 1).rows
    assert {row["term"] for row in chapter["keywords"]} == {"heron", "white", "whale"}


def test_explain_answers_each_request_in_order(glossline):
    lines = [
        request("At last he gave up and went home.", "up"),
        request("I met Elizabeth there.", "Elizabeth"),
        "not JSON\n",
        request("The dog ran.", "dog"),
        request("It cost 25 pounds.", "25"),
    ]
    result = glossline("explain", "--json", stdin="".join(lines))
    expression, name, bad, easy, number = result.rows
    assert (expression["start"], expression["end"], expression["lemma"]) == (11, 18, "give up")
    assert (name["senses"], name["hint"], name["glossed"]) == ([], None, False)
    assert "error" in bad
    assert (easy["glossed"], easy["senses"][0]["sense"]) == (False, "dog%1:05:00::")
    assert number["senses"] == []
    assert (result.status, result.err) == (1, "Line 3 of standard input: The request is not valid JSON.\n")


def test_export_builds_the_glosses_in(glossline, book, tmp_path):
    assert glossline("export", book, tmp_path / "out.epub").status == 0
    with zipfile.ZipFile(tmp_path / "out.epub") as archive:
        assert any(b">mire<" in data and b"<rt" in data for data in map(archive.read, archive.namelist()))


def test_a_book_in_another_language_says_why_it_has_no_glosses(glossline, tmp_path):
    path = tmp_path / "roman.txt"
    path.write_text("Le pain du village est sale, mais la chair des poissons reste bonne pour le repas. " * 6)
    result = glossline("gloss", path, "--json", "--level", "A1")
    assert glossed_words(result) == []
    assert "not in English" in result.err


def test_a_failure_is_one_sentence_that_names_the_file(glossline, book, tmp_path):
    for arguments in (("gloss", tmp_path / "missing.epub"), ("keywords", book, "--chapter", 9)):
        status, out, err = glossline(*arguments)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert arguments[1].name in err


@pytest.mark.parametrize(
    ("command", "unwanted"), [("known list", "numpy"), ("gloss {}", "PySide6"), ("gloss {}", "nltk")]
)
def test_commands_import_only_what_they_need(book, command, unwanted):
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "reader",
        *(part.format(book) for part in command.split()),
    ]
    assert unwanted not in subprocess.run(arguments, capture_output=True, text=True, check=True).stderr


@pytest.mark.parametrize(
    ("words", "status", "shown"),
    [("help", 0, "keywords"), ("help gloss", 0, "--chapter"), ("reveiw", 2, "'review'")],
)
def test_help_and_mistyped_commands_open_no_window(glossline, capsys, words, status, shown):
    with pytest.raises(SystemExit) as stopped:
        glossline(*words.split())
    assert stopped.value.code == status
    assert shown in "".join(capsys.readouterr())
