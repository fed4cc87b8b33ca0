"""CPU time to open each public book and show one chapter, and to read it all. Checks that no text is lost."""

import os
import time
from pathlib import Path

from reader.books import open_book
from tests.books.test_real_books import check_all_text


def first_chapter_seconds(path):
    start = time.process_time()
    book = open_book(path)
    book.chapter(len(book.chapter_titles) // 2)
    return time.process_time() - start


def main():
    folder = Path(os.environ["GLOSSLINE_CORPORA"]) / "books"
    baseline = min(first_chapter_seconds(folder / "novels/alice.epub") for _ in range(3))
    print(f"{'book':44}{'open + chapter, ms':>20}{'× Alice':>9}{'words':>11}{'words/s':>11}")
    for path in sorted(path for kind in ("novels", "plain", "samples") for path in (folder / kind).iterdir()):
        first = min(first_chapter_seconds(path) for _ in range(2))
        start = time.process_time()
        book = open_book(path)
        chapters = map(book.chapter, range(len(book.chapter_titles)))
        words = sum(len(paragraph.text.split()) for chapter in chapters for paragraph in chapter.paragraphs)
        rate = words / (time.process_time() - start)
        print(
            f"{path.name:44}{first * 1000:20.0f}{first / baseline:9.1f}{words:11,}{rate:11,.0f}", flush=True
        )
        if path.suffix == ".epub":
            check_all_text(path)


if __name__ == "__main__":
    main()
