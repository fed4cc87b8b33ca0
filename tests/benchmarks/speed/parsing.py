"""CPU time to open each public book and parse one chapter, and to parse it all. No text may be lost."""

import time

from reader.books import open_book
from tests.benchmarks.corpora import corpus
from tests.benchmarks.speed.bench import Row
from tests.books.test_real_books import check_all_text


def _first_chapter_seconds(path):
    start = time.process_time()
    book = open_book(path)
    book.chapter(len(book.chapter_titles) // 2)
    return time.process_time() - start


def public_books():
    return sorted(
        path for kind in ("novels", "plain", "samples") for path in corpus(f"books/{kind}").iterdir()
    )


def parsing(_):
    for path in public_books():
        first = min(_first_chapter_seconds(path) for _ in range(3))
        start = time.process_time()
        book = open_book(path)
        chapters = map(book.chapter, range(len(book.chapter_titles)))
        words = sum(len(paragraph.text.split()) for chapter in chapters for paragraph in chapter.paragraphs)
        rate = words / (time.process_time() - start)
        if path.suffix == ".epub":
            check_all_text(path)
        result = f"a chapter in {1000 * first:.0f} ms; all {words:,} words at {rate:,.0f} a second"
        yield Row(f"parsing {path.name}", result)
