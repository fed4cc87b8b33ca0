"""Stemmed F1@10 on the even lines of DUC 2001: `python -m tests.benchmarks.keywords [--tuning]`."""

import json
import sys
import tempfile
from pathlib import Path
from statistics import mean

from reader.books import open_book
from reader.glossing.keywords.terms import stem
from reader.glossing.profile import Profile
from reader.reading.analysed_book import AnalysedBook
from reader.reading.glosser import Glosser
from reader.reading.keywords import BookKeywords
from tests.benchmarks.corpora import corpus

TOP = 10


def f1(terms, keyphrases):
    found, wanted = (
        {tuple(map(stem, phrase.lower().split())) for phrase in group} for group in (terms, keyphrases)
    )
    return 2 * len(found & wanted) / (TOP + len(wanted))


def documents(tuning):
    """Each text goes through a file, as a user's would."""
    glosser = Glosser()
    lines = corpus("keywords/duc2001.jsonl").read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        for document in map(json.loads, lines[0 if tuning else 1 :: 2]):
            path = Path(folder, f"{document['id']}.txt")
            # One text is empty, and scores nothing.
            path.write_text(document["text"].strip() or "The", encoding="utf-8")
            yield BookKeywords(AnalysedBook(open_book(path), glosser)), document["keyphrases"]


def main():
    texts = list(documents("--tuning" in sys.argv))
    for name, by_frequency in (("by subject", False), ("by frequency", True)):
        scores = [
            f1([keyword.term for keyword in text.chapter(0, Profile(1), TOP, by_frequency)], keyphrases)
            for text, keyphrases in texts
        ]
        print(f"{name:13} F1@{TOP} {100 * mean(scores):.1f} on {len(scores)} texts")


if __name__ == "__main__":
    main()
