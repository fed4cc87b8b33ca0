import random

import pytest

from tests.books.fixtures import page, texts


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>\n  A  heron\n\tstood. </p>", ["A heron stood."]),
        ("<p>a&#160;b wa\u00adter ﬁne e\u0301 🦆</p>", ["a\u00a0b wa\u00adter ﬁne e\u0301 🦆"]),
        ('<p><span class="drop">M</span>ire and <i>un</i>couth</p>', ["Mire and uncouth"]),
        ('<p><img alt="M" src="m.png"/>ire is wet.</p>', ["Mire is wet."]),
        ('<p><img alt="M" src="m.png"/>\nIRE is wet.</p>', ["MIRE is wet."]),
        ('<div><img alt="M" src="m.png"/></div><p>ire is wet.</p>', ["Mire is wet."]),
        ('<p><img alt="M" src="m.png"/><span>M</span>ire is wet.</p>', ["Mire is wet."]),
        ('<p><img alt="A" src="a.png"/> heron.</p>', ["A heron."]),
        ('<p><img alt="A map" src="a.png"/>heron.</p>', ["heron."]),
        ("<p>one<i> two </i> three<span> </span>four</p>", ["one two three four"]),
        ("<p>one <br/>\n two<br/></p>", ["one\ntwo"]),
        ("<table><tr><td>one</td><td>two</td></tr></table>", ["one", "two"]),
        ("<div>one<p>two</p>three</div>", ["one", "two", "three"]),
        ("<pre>one\n   two</pre>", ["one\n   two"]),
        ("<p><ruby>mire<rp>(</rp><rt>bog</rt><rp>)</rp></ruby> here</p>", ["mire here"]),
        ('<p>mire<a epub:type="noteref" href="#n">12</a> here</p>', ["mire here"]),
        ('<p>mire<sup><a href="#n">1</a></sup> and <a href="#m">[2]</a> bog</p>', ["mire and bog"]),
        ('<p>a <a epub:type="noteref" href="#n">whale</a></p>', ["a whale"]),
        ('<p>the <span class="pagenum">[Pg 4]</span>mire</p>', ["the mire"]),
        ("<p>a<!--@0:0-->b<![CDATA[ <c> & ]]>d</p>", ["ab <c> & d"]),
    ],
)
def test_text_is_what_a_browser_shows(epub, markup, expected):
    assert texts(epub([markup])) == [expected]


def test_the_books_styles_decide_where_verse_lines_end(epub):
    css = ".line{display:block} .drop{display:block;float:left} p.poem{white-space:pre-wrap}"
    body = '<p><span class="line"><b class="drop">O</b>ne</span> <span class="line">two</span></p>'
    source = page(body + '<p class="poem">a\n  b</p>', '<link rel="stylesheet" href="a.css"/>')
    book = epub({"c.xhtml": source, "a.css": '@import "b.css";', "b.css": css})
    assert texts(book) == [["One\ntwo", "a\n  b"]]


def test_a_space_after_a_note_marker_is_still_shown(epub):
    document = epub(['<p>mire <a epub:type="noteref" href="#n">1</a> here</p>']).chapter(0).document
    assert b"</a> <!--@0:5-->here" in document


def marked(paragraph):
    return [paragraph.text[start:end] for start, end in paragraph.not_english]


def test_other_languages_code_and_formulas_are_marked(epub):
    math = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>sin</mi><annotation>tex</annotation></math>'
    body = '<p>He ate <i xml:lang="fr">du <b>pain</b></i>, ran <code>cat</code> '
    body += f'and {math} <i lang="en-GB">x</i></p>'
    assert marked(epub([body]).chapter(0).paragraphs[0]) == ["du pain", "cat", "sin"]


def test_a_book_in_another_language_is_not_english_except_where_it_says_so(epub):
    book = epub(['<p>Le pain est sale. <q lang="en">Bread</q></p>'], language="fr-CA")
    assert marked(book.chapter(0).paragraphs[0]) == ["Le pain est sale. "]


def test_a_templates_language_does_not_outweigh_the_text(epub):
    french = epub({"c.xhtml": page("<p>Le pain est sale.</p>", attributes='lang="en"')}, language="fr")
    assert marked(french.chapter(0).paragraphs[0]) == ["Le pain est sale."]
    english = epub(["<p>" + "The heron stood in the mire and waited. " * 30 + "</p>"], language="de")
    assert marked(english.chapter(0).paragraphs[0]) == []


def test_the_books_own_ruby_is_marked(epub):
    assert epub(["<p>A <ruby>mire<rt>bog</rt></ruby></p>"]).chapter(0).paragraphs[0].annotated == ((2, 6),)


def test_headings_and_boilerplate(epub):
    body = (
        "<p>Terms.</p><p>*** START OF THE PROJECT GUTENBERG EBOOK X ***</p><h2>Title</h2>"
        '<p><a href="#a">Chapter 1</a></p><p>Story.</p><div epub:type="imprint">Printed.</div>'
        "<p>*** END OF THE PROJECT GUTENBERG EBOOK X ***</p><p>More terms.</p>"
    )
    paragraphs = epub([body]).chapter(0).paragraphs
    assert [(p.text, p.heading) for p in paragraphs if not p.boilerplate] == [
        ("Title", True),
        ("Story.", False),
    ]


@pytest.mark.parametrize("sentence", ["The <i>heron</i> stood &amp; stared. ", "word ", "x"])
def test_an_endless_paragraph_is_divided_and_loses_nothing(epub, sentence):
    count = 300_000 // len(sentence)
    chapters = texts(epub([f"<p>{sentence * count}</p>"]))
    paragraphs = [text for chapter in chapters for text in chapter]
    assert len(chapters) > 1
    assert max(map(len, paragraphs)) < 3000
    one = sentence.replace("<i>", "").replace("</i>", "").replace("&amp;", "&")
    assert ("" if sentence == "x" else " ").join(paragraphs) == (one * count).strip()


def test_markers_match_the_text_for_any_nesting(epub):
    chance = random.Random(1)

    def markup(depth):
        if not depth or chance.random() < 0.3:
            return chance.choice(["ab", " ", " c d ", "\n", "<br/>", "🦆", "&#160;", "&lt;", "e\n\n f"])
        tag = chance.choice(["p", "i", "span", "pre", "div", "code", "ruby"])
        return f"<{tag}>{''.join(markup(depth - 1) for _ in range(3))}</{tag}>"

    bodies = [markup(4) for _ in range(80)]
    for body, paragraphs in zip(bodies, texts(epub(bodies)), strict=True):
        assert "".join(paragraphs).count("ab") == body.count("ab")
        assert all(text == text.strip(" \n") != "" for text in paragraphs)
