import csv
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN, LEARNING
from reader.learning.lists.reading import read_word_list
from reader.reading.transfer import export_words, import_words
from reader.store.encounters import Encounter

WORDS = "heron\nmire\nrelinquish\n"


def known(glossline):
    return glossline("known", "list").out


def write_database(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


@pytest.mark.parametrize(
    ("given_words", "listed"),
    [
        ("Herons heron heron’s", "heron"),
        ("runs ran running", "run"),
        ("mice teeth men", "man mouse tooth"),
        ("relinquished relinquishing", "relinquish"),
        ("building saw news interesting his", "building his interesting news saw"),
        ("was bigger colours", "be big colour"),
    ],
)
def test_inflections_count_as_one_word(glossline, given_words, listed):
    glossline("known", "add", *given_words.split())
    assert known(glossline).split() == listed.split()
    glossline("known", "remove", *given_words.split())
    assert not known(glossline)


def test_a_word_that_was_added_is_never_glossed(glossline):
    glossline("known", "add", "spirits", "gave up")
    for sentence in ("Her [spirits] rose at once.", "At last he [gives] up and goes home."):
        assert not glossline("explain", "--json", "--level", "A1", sentence).rows[0]["glossed"]


@pytest.mark.parametrize(
    "text",
    [
        "heron\r\nMIRE\r\n\r\n  relinquished  \r\n",
        "heron, mire, relinquish",
        "heron mire relinquish",
        "# my words\n1. heron\n2) mire (n.)\n- relinquish - give up\n",
        "Words for next week\nUnit 1\nheron\nmire\nHard ones:\nrelinquish\n",
        "heron n. 蒼鷺\nmire 泥沼\nrelinquish放棄\n",
        "heron: a tall bird\nmire: wet ground, mud\nrelinquish = give up\n",
        "Spring term\n\nNo;Meaning;Word\n1;bird;heron\n2;mud;mire\n;;\n3;leave;relinquish\n",
        "sep=|\nword|note\nheron|a, b\nmire|c\nrelinquish|d\n",
        "1\tReiher\theron\n2\tMorast\tmire\n3\taufgeben\trelinquish\n",
        "Wort,Rang\nheron,1\nmire,2\nrelinquish,3\nTotal,6\n",
        "heron,bird\nmire,mud\nrelinquish,leave\n",
        "heron,noun,C2\nmire,noun,C2\nrelinquish,verb,C1\n",
        '"heron\nmire\nrelinquish\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_as_people_save_them(glossline, tmp_path, text, encoding):
    (path := tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert glossline("known", "import", path).out.startswith("Marked 3 words as known")
    assert known(glossline) == WORDS


def test_the_word_word_is_a_word_inside_a_list(glossline, tmp_path):
    (path := tmp_path / "list.txt").write_text("wood\nword\nwork\n")
    glossline("known", "import", path)
    assert known(glossline) == "wood\nword\nwork\n"


def test_every_sheet_of_a_workbook_is_read(glossline, tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Class 7"], [], [None, "#", "Headword"], [None, 1, "heron"], [None, 2, "mire"]):
        workbook.active.append(row)
    workbook.create_sheet().append(["relinquish"])
    workbook.save(path := tmp_path / "list.xlsx")
    glossline("known", "import", path)
    assert known(glossline) == WORDS


def test_an_import_says_what_it_took_and_skipped(reader, tmp_path):
    reader.mark(["mire"], KNOWN)
    (path := tmp_path / "list.txt").write_text("heron\nherons\nmire\n42\nblorfle\n")
    assert import_words(reader, path).sentences() == [
        "Marked 2 words as known from list.txt.",
        "Already marked: 1.",
        "Repeats and other forms of the same word: 1.",
        "Taken, but not in the dictionary: 1 (“blorfle”).",
        "Skipped 1 with no English word (“42”).",
    ]
    reader.undo()
    assert reader.glossary.lemmas(KNOWN) == ["mire"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"1\n2\n", "no list of English words"),
        (b"PK\x03\x04 broken", "not an xlsx"),
        (b"\xd0\xcf\x11\xe0", "save it as xlsx"),
        (b"SQLite format 3\0" + b"x" * 200, "can't be read"),
        (b"a\n" * 500_001, "too long"),
    ],
    ids=range(6),
)
def test_a_bad_list_gets_one_sentence(glossline, tmp_path, data, cause):
    (path := tmp_path / "list.csv").write_bytes(data)
    status, _, error = glossline("known", "import", path)
    assert (status, error.count("\n")) == (1, 1)
    assert cause in error and "list.csv" in error


@settings(max_examples=150, derandomize=True, suppress_health_check=list(HealthCheck), deadline=None)
@given(
    st.lists(st.sampled_from([*'\n\n,;\t"|#/(:1 ', "word", "heron", "Total", "é", "sep=", "字"]), max_size=25)
)
def test_any_text_gives_words_or_a_message(lemmatizer, tmp_path, pieces):
    (path := tmp_path / "list.txt").write_text("".join(pieces), encoding="utf-8")
    try:
        assert all(listed.word.strip() for listed in read_word_list(path, lemmatizer).words)
    except GlosslineError as error:
        assert "list.txt" in str(error)


@pytest.mark.parametrize(
    ("name", "least", "present"),
    [
        ("TSL_1.1_stats.csv", 1240, {"mister", "resume"}),
        ("cefrj-vocabulary-profile-1.5.csv", 6500, {"colour", "color", "abandon"}),
        ("gept-elementary-unique.txt", 2300, {"a", "word"}),
        ("ogden850.words", 845, {"a", "word"}),
    ],
)
def test_real_lists(reader, corpora, name, least, present):
    import_words(reader, corpora / "levels" / name)
    lemmas = set(reader.glossary.lemmas(KNOWN))
    assert len(lemmas) >= least and present <= lemmas and "headword" not in lemmas


def test_a_kindle_gives_words_to_learn_with_their_sentences(reader, tmp_path):
    script = """
    CREATE TABLE WORDS (id, word, stem, lang, category); CREATE TABLE BOOK_INFO (id, title);
    CREATE TABLE LOOKUPS (word_key, book_key, usage);
    INSERT INTO WORDS VALUES (1, 'Herons', 'heron', 'en', 0), (2, 'mire', 'mire', 'en', 100),
        (3, 'Haus', 'Haus', 'de', 0);
    INSERT INTO BOOK_INFO VALUES ('b', 'Marsh'); INSERT INTO LOOKUPS VALUES (1, 'b', 'Two herons stood. ');
    """
    imported = import_words(reader, write_database(tmp_path / "vocab.db", script))
    assert reader.glossary.marks() == {("heron", ""): LEARNING, ("mire", ""): KNOWN}
    assert reader.encounters.of("heron") == [Encounter("heron", "", "Two herons stood.", 4, 10, "Marsh")]
    assert imported.skipped == {"in another language": ["Haus"]}


def test_koreader_does_too_and_unlearns_nothing(reader, tmp_path):
    script = """
    CREATE TABLE vocabulary (word, title_id, prev_context, next_context, highlight);
    CREATE TABLE title (id, name);
    INSERT INTO vocabulary VALUES ('goose', 1, 'The ', ' flew.', 'geese'), ('mire', 1, NULL, NULL, NULL);
    INSERT INTO title VALUES (1, 'Marsh');
    """
    reader.mark(["mire"], KNOWN)
    import_words(reader, write_database(tmp_path / "vocabulary_builder.sqlite3", script))
    assert reader.glossary.marks() == {("goose", ""): LEARNING, ("mire", ""): KNOWN}
    assert reader.encounters.of("goose")[0].parts == ("The ", "geese", " flew.")


def test_csv_runs_no_formula_and_imports_again(reader, tmp_path):
    met = Encounter("heron", "heron%1:05:00::", "=1+1;-2 heron", 8, 13, " @SUM(A1)")
    reader.mark(["heron"], LEARNING, met=met)
    reader.mark(["bank"], KNOWN, "bank%1:14:00::")
    marks = reader.glossary.marks()
    export_words(reader, path := tmp_path / "out.csv")
    for separator in ",;":
        rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    reader.change(dict.fromkeys(marks))
    import_words(reader, path)
    assert reader.glossary.marks() == marks


def test_exporting_to_anki_again_updates_the_same_notes(reader, tmp_path):
    def notes():
        export_words(reader, path := tmp_path / "deck.apkg")
        with zipfile.ZipFile(path) as deck, closing(sqlite3.connect(":memory:")) as collection:
            collection.deserialize(deck.read("collection.anki2"))
            assert collection.execute("SELECT count(*) FROM cards").fetchone() == (1,)
            return collection.execute("SELECT guid, mid, flds FROM notes").fetchone()

    reader.mark(["heron"], LEARNING)
    first = notes()
    reader.encounters.add([Encounter("heron", "", "<i>A heron.", 5, 10)])
    second = notes()
    assert first[:2] == second[:2]
    assert "&lt;i&gt;A <b>heron</b>." in second[2]
