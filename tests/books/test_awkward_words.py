"""Awkwardly written words, all the way from the file to their glosses."""

import pytest

from reader.glossing.profile import Profile, level_threshold
from reader.reading.analysed_book import AnalysedBook
from reader.reading.search import search
from tests.books.fixtures import PNG, page

FRENCH = "le pain est sur la table, mais la chair de cette pomme est sale"


@pytest.fixture
def glossed(epub, shared_glosser):
    """The words that get a gloss, as the book writes them."""

    def glossed(markup, level="B1", **options):
        book = epub({"c.xhtml": page(markup), "i.png": PNG}, **options)
        found = AnalysedBook(book, shared_glosser).glosses(0, Profile(level_threshold(level)))
        paragraphs = book.chapter(0).paragraphs
        return [
            paragraphs[n].text[gloss.start : gloss.end] for n, glosses in found.items() for gloss in glosses
        ]

    return glossed


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("lu\xadgu\xadbrious", "lugubrious"),
        ("lugu\u2060brious", "lugubrious"),
        ("lugu\u200bbrious", "lugubrious"),
        ("ofﬁcious", "officious"),
        ("blase\u0301", "blasé"),
    ],
)
def test_invisible_characters_ligatures_and_accents(glossed, epub, written, typed):
    markup = f"<p>The man was {written} all day.</p>"
    assert glossed(markup) == [written]
    [[match]] = search(epub([markup]), typed)
    assert (match.place.offset, match.length) == (12, len(written))


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<p><span style="float:left">L</span>ugubrious men came in.</p>', ["Lugubrious"]),
        ("<p>The <i>lugu</i>brious men came in.</p>", ["lugubrious"]),
        ('<p><img alt="L" src="i.png"/>ugubrious men came in.</p>', ["Lugubrious"]),
        ('<p><img alt="W" src="i.png"/>hen the men came in, we left.</p>', []),
        ("<p>The<i> lugubrious </i>men were<span> taciturn</span>.</p>", ["lugubrious", "taciturn"]),
        ("<p>He was lugubrious<br/>taciturn and old.</p>", ["lugubrious", "taciturn"]),
        ("<table><tr><td>lugubrious</td><td>taciturn</td></tr></table>", ["lugubrious", "taciturn"]),
        ("<p>He was lugubrious—taciturn--parsimonious.</p>", ["lugubrious", "taciturn", "parsimonious"]),
        ("<p>He will come to-morrow, half-lugubrious and old.</p>", ["lugubrious"]),
        ("<h2>THE LUGUBRIOUS MAN</h2><p>He came in.</p>", ["LUGUBRIOUS"]),
        ('<p>He was <span style="font-variant:small-caps">lugubrious</span> all day.</p>', ["lugubrious"]),
        ("<p>Myrtle came in. We liked Myrtle, and Myrtle liked us.</p>", []),
        ("<p>A <ruby>lugubrious<rt>doleful</rt></ruby> man was taciturn.</p>", ["taciturn"]),
        ("<p>😀𝒜 The man was lugubrious.</p>", ["lugubrious"]),
        ("<p>Type <code>lugubrious</code> at https://example.org/taciturn now.</p>", []),
        ('<p>It is <math xmlns="http://www.w3.org/1998/Math/MathML"><mi>sin</mi></math> now.</p>', []),
    ],
)
def test_the_hard_word_and_only_it_is_glossed(glossed, markup, expected):
    assert glossed(markup) == expected


def test_both_apostrophes_give_the_same_glosses(glossed):
    markup = "<p>'Tis the curmudgeon's boat that goes o'er the water.</p>"
    straight = glossed(markup, "A1")
    assert {"curmudgeon", "o'er"} <= set(straight)
    assert [word.replace("’", "'") for word in glossed(markup.replace("'", "’"), "A1")] == straight


@pytest.mark.parametrize(
    "passage",
    [
        FRENCH,
        f'<i xml:lang="fr">{FRENCH}</i>',
        "dulce et decorum est pro patria mori",
        "<i lang='la'>pace</i>",
    ],
)
def test_another_language_inside_english_gets_no_gloss(glossed, passage):
    assert glossed(f"<p>The lugubrious man said: “{passage}.”</p>", "A1") == ["lugubrious"]


@pytest.mark.parametrize("declared", ["fr", "en"])
def test_a_book_in_another_language_gets_no_gloss(glossed, declared):
    assert glossed(f"<p>{FRENCH}.</p>" * 6, "A1", language=declared) == []
