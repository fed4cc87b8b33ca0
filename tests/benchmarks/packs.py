"""Term packs: `python -m tests.benchmarks.packs rate` or `... harm`.

rate: builds from the Wikipedia sample and from a dump ten times its size, for speed and memory.
harm: how often a pack's senses are found where they belong, and how often they displace ordinary ones.
"""

import argparse
import os
import random
import re
import resource
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from reader.books import open_book
from reader.glossing.packs.dump import Dump
from reader.glossing.profile import Profile
from reader.language.quotes import quote
from reader.lexicon.articles import article_url
from reader.lexicon.pack import SUFFIX, Pack
from reader.reading.glosser import Glosser
from reader.reading.pack_building import READING, build_pack
from reader.reading.requests import Explainer, Request
from tests.benchmarks.coarse import coarse_words
from tests.benchmarks.corpora import corpus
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
        renamed = ((f"{n} " * bool(n) + page.title, page.text) for n in range(copies) for page in pages)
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


def sentences_with(terms, novel):
    book = open_book(corpus(f"books/novels/{novel}.epub"))
    for index in range(len(book.chapter_titles)):
        for paragraph in book.chapter(index).paragraphs:
            yield from (quote(paragraph.text, *use.span()) for use in terms.finditer(paragraph.text))


def harm(folder, most, tuning):
    glosser, words = Glosser(), [each for each in coarse_words() if set(each[1]) & set(NEW_SENSES)]
    dump = write_dump(folder / "coarse.xml", [*coarse_pages(words), *ENCYCLOPEDIA.items()])
    files = folder / "coarse.glosspack", folder / "sample.glosspack"
    for source, out in zip((dump, corpus(SAMPLE)), files, strict=True):
        list(build_pack(source, out, out.stem, glosser))
    explainer, profile = Explainer(glosser), Profile(0, packs=files)

    def report(what, quotes):
        chosen = random.Random(0).sample(quotes, min(most, len(quotes)))
        answers = [explainer.explain(Request(*quoted), profile) for quoted in chosen]
        taken = [each.lemma for each in answers if each.senses and article_url(each.senses[0].sense.key)]
        print(f"{what}: a pack's sense leads in {len(taken)} of {len(chosen)}", dict(Counter(taken)))

    labelled = [
        (quoted, titles[label] in NEW_SENSES)
        for _, titles, train, test in words
        for quoted, label in (train[-len(test) :] if tuning else test)
    ]
    report("CoarseWSD-20, where it is right", [quoted for quoted, is_new in labelled if is_new])
    report("CoarseWSD-20, where it is wrong", [quoted for quoted, is_new in labelled if not is_new])
    terms = re.compile(rf"\b({'|'.join(name for file in files for name in Pack(file).names())})s?\b", re.I)
    novel = "moby-dick" if tuning else "war-and-peace"
    report(f"{novel}, uses of the packs' terms", list(sentences_with(terms, novel)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("rate", "harm"))
    parser.add_argument("--tuning", action="store_true", help="harm on Moby-Dick and training data instead")
    parser.add_argument("--most", type=int, default=200, help="sentences of each kind, for harm")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["GLOSSLINE_HOME"]:
        folder = Path(os.environ["GLOSSLINE_HOME"])
        if arguments.measure == "rate":
            rate(folder)
        else:
            harm(folder, arguments.most, arguments.tuning)


if __name__ == "__main__":
    main()
