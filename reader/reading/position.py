"""Where a reader is in a book: kept between runs, and told as a fraction or as time left."""

from bisect import bisect_right
from itertools import accumulate

from reader.books.anchors import Anchor, anchor_at, find_anchor
from reader.books.book import Book, Chapter, Place
from reader.language.sentences import sentence_spans
from reader.store.library import Library, Shelved

FRONT_CHAPTERS = 6
LETTERS_A_PAGE = 1200
LETTERS_PER_WORD = 5.6
USUAL_WORDS_PER_MINUTE = 150
BELIEVABLE_WORDS_PER_MINUTE = (20, 700)


def saved_place(library: Library, book: Book) -> Place:
    shelved = library.find(book.fingerprint)
    return find_anchor(book, Anchor.from_json(shelved.anchor)) if shelved else _first_place(book)


def _first_place(book: Book) -> Place:
    """Where the text begins, if only a cover, a title page and an imprint come before it."""
    skipped_imprint = False
    for index in range(min(FRONT_CHAPTERS, len(book.chapter_titles))):
        paragraphs = book.chapter(index).paragraphs
        if any(not paragraph.boilerplate and not paragraph.heading for paragraph in paragraphs):
            return Place(index if skipped_imprint else 0)
        skipped_imprint |= any(paragraph.boilerplate for paragraph in paragraphs)
    return Place(0)


def save_place(library: Library, book: Book, place: Place) -> None:
    anchor = anchor_at(book, place).to_json()
    library.remember(
        Shelved(book.fingerprint, book.path, book.title, book.author, anchor, progress(book, place))
    )


def letters_before(chapter: Chapter, place: Place) -> int:
    return sum(len(paragraph.text) for paragraph in chapter.paragraphs[: place.paragraph]) + place.offset


def letters_in(chapter: Chapter) -> int:
    return sum(len(paragraph.text) for paragraph in chapter.paragraphs)


def paragraphs_from(chapter: Chapter, start: int, letters: int = LETTERS_A_PAGE) -> range:
    """The paragraphs from `start` on that hold about so many letters."""
    stop = start
    while stop < len(chapter.paragraphs) and letters > 0:
        letters -= len(chapter.paragraphs[stop].text)
        stop += 1
    return range(start, stop)


def progress(book: Book, place: Place) -> float:
    """From 0 at the start of the book to 1 at its end."""
    chapter = book.chapter(place.chapter)
    within = letters_before(chapter, place) / (letters_in(chapter) or 1)
    sizes = book.chapter_sizes
    return (sum(sizes[: place.chapter]) + within * sizes[place.chapter]) / (sum(sizes) or 1)


def place_at(book: Book, fraction: float) -> Place:
    """The start of the paragraph that lies this far through the book."""
    index, within = _divide(list(book.chapter_sizes), fraction)
    lengths = [len(paragraph.text) for paragraph in book.chapter(index).paragraphs]
    return Place(index, _divide(lengths or [0], within)[0])


def _divide(sizes: list[int], fraction: float) -> tuple[int, float]:
    """Which part lies this far through them all, and how far through that part."""
    starts = [0, *accumulate(sizes)]
    index = min(bisect_right(starts, fraction * starts[-1]), len(sizes)) - 1
    return index, (fraction * starts[-1] - starts[index]) / (sizes[index] or 1)


def text_between(chapter: Chapter, start: Place, end: Place) -> str:
    """The book's own words, a paragraph a line."""
    lines = []
    for index in range(start.paragraph, min(end.paragraph + 1, len(chapter.paragraphs))):
        first = start.offset if index == start.paragraph else 0
        last = end.offset if index == end.paragraph else None
        lines.append(" ".join(chapter.paragraphs[index].text[first:last].split()))
    return "\n".join(lines).strip()


def sentence_from(chapter: Chapter, place: Place) -> tuple[Place, Place] | None:
    """The rest of the sentence at a place, or else the next sentence that has something to say."""
    for index, paragraph in enumerate(chapter.paragraphs[place.paragraph :], place.paragraph):
        for start, end in sentence_spans(paragraph.text):
            start = max(start, place.offset if index == place.paragraph else 0)
            words = paragraph.text[start:end]
            if any(map(str.isalnum, words)):
                start, end = end - len(words.lstrip()), start + len(words.rstrip())
                return Place(place.chapter, index, start), Place(place.chapter, index, end)
    return None


class Pace:
    """How fast this reader reads, learned from page turns. Skimming and breaks are ignored."""

    def __init__(self, words_per_minute: float = USUAL_WORDS_PER_MINUTE) -> None:
        self.words_per_minute = words_per_minute

    def observe(self, letters: int, seconds: float) -> None:
        speed = letters / LETTERS_PER_WORD / (max(seconds, 0.001) / 60)
        slowest, fastest = BELIEVABLE_WORDS_PER_MINUTE
        if slowest <= speed <= fastest:
            self.words_per_minute += (speed - self.words_per_minute) * min(0.25, letters / 5000)

    def minutes_for(self, letters: int) -> float:
        return letters / LETTERS_PER_WORD / self.words_per_minute
