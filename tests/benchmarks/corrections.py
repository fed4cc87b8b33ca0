"""A reader who corrects every wrong sense: `python -m tests.benchmarks.corrections [--set semeval2007]`.

Each sentence goes alone, as raw text, through what `explain` and `correct` call: once with its text's title,
as in the window and the browser, and once without.
"""

import argparse
import os
import tempfile
from collections import Counter
from functools import cache

from reader.errors import GlosslineError
from reader.glossing.profile import Profile
from reader.reading.corrections import draft_from_request, record
from reader.reading.glosser import Glosser
from reader.reading.live_profile import LiveProfile
from reader.reading.reader import Reader
from reader.reading.requests import Explainer, Request
from tests.benchmarks.corpora import sense_documents
from tests.benchmarks.senses import is_hard


def replay(documents, glosser, is_titled):
    """Each item's groups, and whether it was right without the corrections so far and with them."""
    reader, explainer = Reader(), Explainer(glosser)
    reader.corrections.change(remove=reader.corrections.all())
    profile, corrected_in = LiveProfile(reader), {}

    def is_right(request, item, profile):
        return any(ranked.sense.key in item.keys for ranked in explainer.explain(request, profile).senses[:1])

    for number, document in enumerate(documents):
        for text, item in ((sentence.text, item) for sentence in document for item in sentence.instances):
            request = Request(text, item.start, item.end, f"Text {number}" * is_titled)
            groups = ["all items"]
            before, after = is_right(request, item, Profile(0)), is_right(request, item, profile())
            if item.lemma in corrected_in:
                where = "this text" if corrected_in[item.lemma] == number else "an earlier text"
                groups += ["words corrected before", f"  in {where}"]
                groups += ["  hard words"] * is_hard(glosser.lexicon, item)
            yield groups, before, after
            if not after:
                fields = request._asdict() | {"sense": min(item.keys)}
                try:
                    record(reader.corrections, draft_from_request(fields, explainer, glosser, profile()))
                except GlosslineError:
                    continue
                corrected_in[item.lemma] = number
                yield ["corrected places"], False, is_right(request, item, profile())


def report(results):
    counts = {}
    for groups, before, after in results:
        for group in groups:
            counts.setdefault(group, Counter())[before, after] += 1
    for group, count in counts.items():
        fixed, spoiled = count[False, True], count[True, False]
        wrong, right = fixed + count[False, False], spoiled + count[True, True]
        print(
            f"{group:24} errors gone {fixed / max(wrong, 1):6.1%} ({fixed} of {wrong}),"
            f" right answers spoiled {spoiled / max(right, 1):5.2%} ({spoiled} of {right})"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="ALL")
    documents = list(sense_documents(parser.parse_args().set))
    with tempfile.TemporaryDirectory() as os.environ["GLOSSLINE_HOME"]:
        glosser = Glosser()
        encode = cache(glosser.first_pass.encode)
        glosser.first_pass.encode = lambda tokens: encode(tuple(tokens))
        for is_titled in (True, False):
            print("With titles" if is_titled else "Without titles")
            report(replay(documents, glosser, is_titled))


if __name__ == "__main__":
    main()
