"""The commands, each from process start to exit."""

import json
import subprocess
import sys
from itertools import accumulate
from pathlib import Path
from statistics import median

from reader.language.sentences import sentence_spans
from tests.benchmarks.speed.bench import NOVEL, PEPYS, STORY, Row, paragraphs_of, ratio_row

QUICK_SECONDS = 0.2
TIMES_BASELINE, TIMES_COLD = 20, 5
BASELINE_SENTENCES = 80
SMALL_WORDS, GROWTH = 1_500, 10
MOST_GROWTH = 12
EXPLAINED = json.dumps({"text": "A heron stood in the mire.", "start": 21, "end": 25}).encode()


def quick(bench):
    home = bench.new_home()
    for arguments, given, most in (
        ("--help", b"", QUICK_SECONDS),
        ("known list", b"", QUICK_SECONDS),
        ("known add heron", b"", None),
        ("explain --json", EXPLAINED, None),
    ):
        _, *times = (
            bench.command(home, *arguments.split(), given=given)[0] for _ in range(1 + 2 * bench.options.runs)
        )
        verdict = (f"≤ {most} s", median(times) <= most) if most else ()
        yield Row(f"`{arguments}`", f"{median(times):.2f} s", *verdict)


def _baseline_rate(bench, novel):
    """On sentences from all through the novel, with the model already loaded. None without torch."""
    texts = paragraphs_of(novel)
    sentences = [text[start:end] for text in texts for start, end in sentence_spans(text)]
    sample = json.dumps(sentences[:: len(sentences) // BASELINE_SENTENCES or 1])
    # -P keeps this folder's modules from hiding others of their names.
    command = [bench.options.baseline_python, "-P", Path(__file__).with_name("baseline.py")]
    environment = bench.environment(bench.folder)
    del environment["PYTHONPYCACHEPREFIX"]
    run = subprocess.run(command, env=environment, input=sample, capture_output=True, text=True)
    if run.returncode:
        print(f"There is no baseline: {run.stderr.splitlines()[-1]}", file=sys.stderr)
        return None
    return float(run.stdout)


def _speed_row(measure, rate, other, least, whose):
    result = f"{rate:,.0f} words a second" + (f" against {other:,.0f}: {rate / other:.1f} ×" if other else "")
    return Row(measure, result, f"≥ {least} × {whose}", other and rate >= least * other)


def _cold_and_cached(bench, book):
    """The seconds of each, and the book's words."""
    home = bench.new_home()
    arguments = "gloss", book, "--level", "B1", "--json"
    (cold, output), (cached, again) = (bench.command(home, *arguments) for _ in range(2))
    assert output == again, "the cache changed the glosses"
    return cold, cached, sum(len(json.loads(line)["text"].split()) for line in output.splitlines())


def gloss(bench):
    novel = bench.options.gloss_book or bench.books[NOVEL]
    baseline = _baseline_rate(bench, novel)
    bench.command(bench.new_home(), "gloss", novel, "--chapter", "1")
    cold, cached, words = _cold_and_cached(bench, novel)
    yield _speed_row("`gloss` on a novel, cold", words / cold, baseline, TIMES_BASELINE, "BERT-base")
    yield _speed_row("`gloss` on a novel, cached", words / cached, words / cold, TIMES_COLD, "cold")
    cold, cached, _ = _cold_and_cached(bench, bench.books[STORY])
    yield Row("`gloss` on the story", f"{cold:.2f} s cold, {cached:.2f} s cached")


def _samples(bench):
    """Three text files from the start of Pepys: a line, some pages, and ten times as much."""
    texts = paragraphs_of(bench.books[PEPYS])
    paths = []
    for words in (1, SMALL_WORDS, GROWTH * SMALL_WORDS):
        taken = next(each for each in accumulate(texts, "{}\n\n{}".format) if each.count(" ") >= words)
        paths.append(bench.folder / f"pepys-{words}.txt")
        paths[-1].write_text(taken, encoding="utf-8")
    return paths


def growth(bench):
    """The time on a line of text is start-up, and is taken off."""
    samples = _samples(bench)
    homes = [bench.new_home() for _ in samples]
    repeats = bench.options.runs
    for name, runs, command, *rest in (
        ("`gloss`, cold", 1, "gloss"),
        ("`gloss`, cached", repeats, "gloss"),
        ("`keywords`, cached", repeats, "keywords"),
        ("`export`, cached", repeats, "export", bench.folder / "exported.epub"),
    ):
        bench.command(bench.new_home(), command, samples[0], *rest)
        line, small, large = (
            min(bench.command(home, command, path, *rest)[0] for _ in range(runs))
            for home, path in zip(homes, samples, strict=True)
        )
        measure = f"{name}: {GROWTH * SMALL_WORDS:,} words of Pepys"
        if min(small, large) > line:
            yield ratio_row(measure, large - line, small - line, MOST_GROWTH, f"{SMALL_WORDS:,} words")
        else:
            yield Row(measure, f"{large:.2f} s; the smaller text is lost in the noise of start-up")
