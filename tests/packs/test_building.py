import bz2
import gzip
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.errors import GlosslineError
from reader.glossing.packs import mine, wikitext
from reader.glossing.packs.dump import Dump
from reader.glossing.packs.openings import definition_in
from reader.lexicon.pack import Pack
from reader.lexicon.sense import LONGEST_HINT
from reader.reading.pack_building import READING, TRAINING, build_pack
from tests.packs.dumps import ENCYCLOPEDIA, write_dump

MARKUP = [
    "[[",
    "]]",
    "|",
    "{{",
    "}}",
    "{|",
    "|}",
    "''",
    "'''",
    "\n",
    "* ",
    "<ref>",
    "</ref>",
    "&amp;",
    "\x01",
]


def terms_in(path):
    with closing(Pack(path)) as pack:
        return {name: pack.term(name) for name in pack.names()}


def test_meanings_come_from_listings_and_links_through_redirects(small_pack):
    terms = terms_in(small_pack)
    cloud = {article.title: article for article in terms["cloud"].articles}
    assert {title: article.new for title, article in cloud.items()} == {
        "Cloud computing": True,
        "Cloud": False,
    }
    examples = [sentence for sentence, _, _ in cloud["Cloud computing"].examples]
    assert "Many people upload their photos and files to the cloud." in examples
    assert not any("nowhere" in sentence or "Thunder" in sentence for sentence in examples)
    assert [article.title for article in terms["tablet"].articles if article.new] == ["Tablet computer"]
    assert "weather" not in terms


def test_each_example_marks_its_term_and_each_hint_is_from_the_opening(small_pack):
    for name, term in terms_in(small_pack).items():
        for article in term.articles:
            assert all(text[start:end].lower().startswith(name) for text, start, end in article.examples)
            if article.new:
                assert 0 < len(article.hint) <= LONGEST_HINT
                assert all(word in ENCYCLOPEDIA[article.title] for word in article.hint.split())


def test_a_build_that_is_stopped_twice_repeats_nothing_and_gives_the_same_pack(
    small_pack, shared_glosser, tmp_path, monkeypatch
):
    dump, out = small_pack.with_name("dump.xml"), tmp_path / "again.glosspack"
    parsed, parse = [], wikitext.lines
    monkeypatch.setattr(wikitext, "lines", lambda text: parsed.append(text) or parse(text))
    monkeypatch.setattr(mine, "PAGES_A_TRANSACTION", 3)
    for stage in (READING, TRAINING):
        with closing(build_pack(dump, out, "Computing", shared_glosser)) as steps:
            next(step for step in steps if step.stage == stage and step.share > 0.5)
        assert not out.exists()
    last = list(build_pack(dump, out, "Computing", shared_glosser))
    assert {step.stage for step in last} == {TRAINING}
    assert last[0].share > 0.1
    assert last[-1].share == 1
    assert len(parsed) == len(set(parsed))
    assert terms_in(out) == terms_in(small_pack)
    assert [file.name for file in tmp_path.iterdir()] == [out.name]


@pytest.mark.parametrize(("suffix", "compress"), [(".bz2", bz2.compress), (".GZ", gzip.compress)])
def test_a_compressed_dump_gives_the_same_articles(tmp_path, suffix, compress):
    plain = write_dump(tmp_path / "dump.xml", [*ENCYCLOPEDIA.items(), ("Talk:Cloud", "Hello.", 1)])
    packed = tmp_path / f"dump.xml{suffix}"
    data = plain.read_bytes()
    # In two streams, as Wikipedia's "multistream" dumps are in many.
    packed.write_bytes(compress(data[:999]) + compress(data[999:]))
    assert list(Dump(packed).pages()) == list(Dump(plain).pages())
    assert [page.title for page in Dump(packed).pages()] == list(ENCYCLOPEDIA)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is not a MediaWiki XML dump"),
        (lambda data: b"<html></html>", "is not a MediaWiki XML dump"),
        (lambda data: data[:-30], "cut short or damaged"),
        (lambda data: b"<mediawiki/>", "has no articles"),
        (lambda data: data, "no meanings that the dictionary lacks"),
    ],
)
def test_a_useless_dump_is_explained_and_the_old_pack_is_kept(shared_glosser, tmp_path, spoil, cause):
    dump = write_dump(tmp_path / "dump.xml", [("The", "It is short."), ("And", "So is this.")])
    dump.write_bytes(spoil(dump.read_bytes()))
    (out := tmp_path / "old.glosspack").write_bytes(b"old")
    with pytest.raises(GlosslineError, match=cause):
        list(build_pack(dump, out, "Old", shared_glosser))
    assert out.read_bytes() == b"old"


def test_only_prose_is_kept_of_a_page():
    (line,) = wikitext.lines(
        "{{Infobox|a={{b|[[c]]}}}}\n{|\n| [[Cell]] {{d}}\n|}\n[[File:x.png|thumb|A [[picture]]]]\n"
        "'''Herons''' ({{IPA|x}}) eat [[Frog_(animal)|frog]]s.<ref>{{cite}}</ref>"
        "\n== See also ==\n* [[Egret]]"
    )
    assert line.text == "Herons eat frogs."
    assert [(line.text[start:end], target) for start, end, target in line.links] == [
        ("frogs", "Frog (animal)")
    ]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*MARKUP, "cloud", " a ", "🐸", "[[Sky|air]]"]), max_size=25).map("".join))
def test_links_stay_inside_their_lines_whatever_the_markup(text):
    for line in wikitext.lines(text):
        assert all(0 <= start < end <= len(line.text) for start, end, _ in line.links)
        assert line.text.isprintable()


def test_a_definition_is_what_the_first_sentence_says_that_its_subject_is():
    assert definition_in("A vlog (or video blog) is an online diary. It is new.") == "an online diary"
    assert definition_in("Vlogs began in 2000. They are diaries.") == ""
