import textwrap

import pytest

from tests.books.fixtures import texts

PROSE = (
    "The heron stood in the mire for the whole of that long afternoon, and nobody who passed along the "
    "road could have said what it was waiting for, or whether it would ever move again."
)
OTHER = "“It is a naïve bird,” said the ferryman at the café, and he went on mending his nets."
VERSE = "The river runs, the river sings,\nThe heron folds his dusty wings,\nAnd waits."


def wrapped(text, **options):
    return textwrap.fill(text, 68, **options)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_and_line_ends(plain, encoding, newline):
    content = f"{wrapped(PROSE)}\n\n{wrapped(OTHER)}\n".replace("\n", newline).encode(encoding)
    assert texts(plain(content)) == [[PROSE, OTHER]]


def test_latin_1(plain):
    assert texts(plain("A naïve café owner.".encode("latin-1"))) == [["A naïve café owner."]]


@pytest.mark.parametrize("indent", ["", "    "])
def test_prose_is_unwrapped_and_verse_is_not(plain, indent):
    blocks = [wrapped(PROSE), textwrap.indent(VERSE, indent), wrapped(OTHER)]
    assert texts(plain("\n\n".join(blocks))) == [[PROSE, VERSE, OTHER]]


@pytest.mark.parametrize(
    "layout",
    [
        lambda text: text,
        lambda text: "\t" + text,
        lambda text: wrapped(text, initial_indent="   "),
        lambda text: wrapped(text),
    ],
)
def test_paragraphs_with_no_blank_lines(plain, layout):
    paragraphs = [PROSE, "“Yes.”", OTHER, PROSE]
    assert texts(plain("\n".join(map(layout, paragraphs)))) == [paragraphs]


def test_one_endless_line_becomes_even_parts_of_whole_sentences(plain):
    book = plain(f"{PROSE} " * 500)
    paragraphs = [text for chapter in texts(book) for text in chapter]
    assert book.chapter_titles == [f"Part {number}" for number in range(1, 6)]
    assert max(book.chapter_sizes) < 1.1 * min(book.chapter_sizes)
    assert all(len(text) < 1500 and text.endswith("again.") for text in paragraphs)
    assert " ".join(paragraphs) == " ".join([PROSE] * 500)


@pytest.mark.parametrize(
    "titles",
    [
        ["CHAPTER III.", "CHAPTER IV."],
        ["Chapter 3", "Chapter 4: The Moor"],
        ["chapter.003", "chapter.004"],
        ["Chapter Twenty-One", "Epilogue"],
        ["I.", "II."],
        ["1. The Marsh", "2. The Fog"],
        ["THE MARSH", "THE FOG"],
    ],
)
def test_chapter_headings(plain, titles):
    decoys = "Chapter 4 was the one he liked.\n\n* * *\n\nPart of it was true.\n\nBook me a room."
    book = plain("\n\n\n".join(f"{title}\n\n{wrapped(PROSE)}\n\n{decoys}" for title in titles))
    assert book.chapter_titles == titles
    assert [chapter[:2] for chapter in texts(book)] == [[title, PROSE] for title in titles]
    assert book.chapter(1).paragraphs[0].heading
    assert book.locate(book.contents[1].href).chapter == 1


@pytest.mark.parametrize("heading", ["CONTENTS\n\n", ""])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_contents_list_makes_no_chapters(plain, heading, gap):
    titles = ["CHAPTER I. The Marsh", "CHAPTER II. The Fog", "CHAPTER III. Home"]
    chapters = "".join(f"\n\n\n{title}\n\n{wrapped(PROSE)}" for title in titles)
    book = plain(f"The Heron\n\n{heading}{gap.join(titles)}{chapters}")
    assert book.chapter_titles == ["The Heron", *titles]
    assert [p.text for p in book.chapter(0).paragraphs if not p.boilerplate] == ["The Heron"]


def test_numbering_that_restarts_in_each_book(plain):
    part = f"Chapter 1\n\n{PROSE}\n\nChapter 2\n\n{PROSE}\n\n"
    book = plain(f"BOOK ONE\n\n{part}BOOK TWO\n\n{part}")
    assert book.chapter_titles == ["Chapter 1", "Chapter 2"] * 2
    assert texts(book)[2] == ["BOOK TWO", "Chapter 1", PROSE]


def test_project_gutenberg_header_and_licence(plain):
    book = plain(
        "The Project Gutenberg eBook\n\nTitle: The Heron\n\nAuthor: A. Writer\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK THE HERON ***\n\n"
        f"{PROSE}\n\n*** END OF THE PROJECT GUTENBERG EBOOK THE HERON ***\n\nChapter 1\n\nTerms of use."
    )
    paragraphs = [p for index in range(len(book.chapter_titles)) for p in book.chapter(index).paragraphs]
    assert (book.title, book.author) == ("The Heron", "A. Writer")
    assert [p.text for p in paragraphs if not p.boilerplate] == [PROSE] == [book.rough_text(999).strip()]
    assert paragraphs[-1].text == "Terms of use."


def test_italics_are_shown_and_typed_markup_is_not(plain):
    book = plain("It was _very_ wet: <b>snake_case_name</b> &amp; Mr. ____ too.")
    assert texts(book) == [["It was very wet: <b>snake_case_name</b> &amp; Mr. ____ too."]]
    assert b"<i><!--@0:7-->very" in book.chapter(0).document


def test_the_sample_story(plain, pytestconfig):
    book = plain((pytestconfig.rootpath / "resources/sample/story.txt").read_bytes())
    assert book.title == texts(book)[0][0] == "The Heron and the Lantern"
    assert book.chapter_titles == ["Chapter 1: The Marsh", "Chapter 2: The Fog", "Chapter 3: The Way Home"]
