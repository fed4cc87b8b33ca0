"""Term packs: `python -m tests.benchmarks.packs rate` or `... harm`.

rate: builds from the Wikipedia sample and from a dump ten times its size, for speed and memory.
harm: how often a pack's senses are found where they belong, and how often they displace ordinary ones.
"""

import argparse
import os
import re
import resource
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from reader.books import open_book
from reader.books.book import Paragraph
from reader.glossing.packs.dump import Dump
from reader.glossing.profile import Profile
from reader.lexicon.articles import article_url
from reader.lexicon.pack import SUFFIX, Pack
from reader.reading.analysed_text import AnalysedText
from reader.reading.glosser import Glosser
from reader.reading.pack_building import READING, build_pack
from reader.reading.requests import Explainer, Request
from tests.benchmarks.coarse import coarse_words
from tests.benchmarks.corpora import corpus, percent, sense_documents
from tests.packs.dumps import ENCYCLOPEDIA, write_dump

SAMPLE = "wikipedia/enwiki-sample.xml.bz2"
# The senses of CoarseWSD-20 that WordNet lacks, with model-written openings.
NEW_SENSES = {
    "apple inc.": "an American technology company",
    "arm architecture": "a design for computer processors",
    "hood (comics)": "a villain in comic books",
    "seal (musician)": "a British soul singer",
    "square (company)": "a Japanese video game company",
}


def timed_build(dump):
    """CPU seconds by stage, the choosers trained, and the most MiB held by the end of each stage."""
    out, seconds, memory = dump.with_suffix(SUFFIX), Counter(), {}
    steps, last = build_pack(dump, out, "", Glosser()), time.process_time()
    for stage, *_ in steps:
        before, last = last, time.process_time()
        seconds[stage] += last - before
        memory[stage] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return seconds, len(Pack(out)), memory


def rate(folder):
    pages = list(Dump(corpus(SAMPLE)).pages())
    for copies in (1, 10):
        renamed = ((page.title + f" ({n})" * bool(n), page.text) for n in range(copies) for page in pages)
        dump = write_dump(folder / f"dump{copies}.xml", renamed)
        with ProcessPoolExecutor(1) as process:
            seconds, terms, memory = process.submit(timed_build, dump).result()
        size = dump.stat().st_size / 1e6
        print(f"{size:.0f} MB of XML read at {size / seconds[READING]:.2f} MB/s; {terms} terms kept")
        for stage in seconds:
            print(f"  {stage:20}{seconds[stage]:6.1f} CPU seconds, at most {memory[stage]:.0f} MiB")


def coarse_pages(words):
    for word, titles, train, _ in words:
        for title in set(titles) & set(NEW_SENSES):
            yield title, f"It is {NEW_SENSES[title]}."
        linked = (
            f"{text[:start]}[[{titles[label]}|{text[start:end]}]]{text[end:]}"
            for (text, start, end), label in train
        )
        yield f"Uses of {word}", "\n".join(linked)


def _from_pack(explanation):
    return bool(explanation and explanation.senses and article_url(explanation.senses[0].sense.key))


def harm(folder, novel, on_test):
    glosser, words = Glosser(), [each for each in coarse_words() if set(each[1]) & set(NEW_SENSES)]
    dump = write_dump(folder / "coarse.xml", [*coarse_pages(words), *ENCYCLOPEDIA.items()])
    files = folder / "coarse.glosspack", folder / "sample.glosspack"
    for source, out in zip((dump, corpus(SAMPLE)), files, strict=True):
        list(build_pack(source, out, out.stem, glosser))
    explainer, profile, found = Explainer(glosser), Profile(0, packs=files), {True: [], False: []}
    for _, titles, train, test in words:
        for quoted, label in (test if on_test else train[::-1])[:150]:
            found[titles[label] in NEW_SENSES].append(
                _from_pack(explainer.explain(Request(*quoted), profile))
            )
    print("CoarseWSD-20, a pack's sense where it is right:", percent(found[True]))
    print("CoarseWSD-20, a pack's sense where it is wrong:", percent(found[False]))

    terms = re.compile(rf"\b({'|'.join(name for file in files for name in Pack(file).names())})s?\b", re.I)
    book, taken = open_book(corpus(f"books/novels/{novel}.epub")), []
    texts = (
        each.text for index in range(len(book.chapter_titles)) for each in book.chapter(index).paragraphs
    )
    for text in texts:
        analysed = terms.search(text) and AnalysedText([Paragraph(text)], glosser)
        for use in terms.finditer(text):
            taken.append((use[1].lower(), _from_pack(analysed.explain(0, *use.span(), profile))))
    print(f"{novel}, uses of the packs' terms taken over:", percent(is_taken for _, is_taken in taken))
    print("  ", dict(Counter(term for term, is_taken in taken if is_taken)))
    if on_test:
        sentences = (sentence for document in sense_documents("ALL") for sentence in document)
        requests = (Request(text, *item[:2]) for text, items in sentences for item in items)
        asked = (
            request for request in requests if terms.fullmatch(request.text[request.start : request.end])
        )
        print("ALL, the same:", percent(_from_pack(explainer.explain(each, profile)) for each in asked))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("rate", "harm"))
    parser.add_argument("--tuning", action="store_true", help="harm on Moby-Dick and training data instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["GLOSSLINE_HOME"]:
        folder = Path(os.environ["GLOSSLINE_HOME"])
        if arguments.measure == "rate":
            rate(folder)
        else:
            harm(folder, "moby-dick" if arguments.tuning else "war-and-peace", not arguments.tuning)


if __name__ == "__main__":
    main()
