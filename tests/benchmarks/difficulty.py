"""Difficulty against people's judgements, through the same path as `glossline explain`.

python -m tests.benchmarks.difficulty [--split Train]
"""

import argparse
import os
import re
import tempfile
from itertools import chain

import numpy as np
from sklearn.metrics import roc_auc_score

from reader.glossing.profile import Profile, difficulty_band
from reader.language.families import everyday_sense
from reader.reading.glosser import Glosser
from reader.reading.requests import Explainer, Request
from resources.recipes.difficulty.data import cefr_levels, complex_rows, is_held_out
from tests.benchmarks.corpora import corpus

GENRES = ("News", "WikiNews", "Wikipedia")


def cwi_items(genre, split):
    """The single words in lower case, each with whether anyone marked it as hard."""
    for line in corpus(f"difficulty/{genre}_{split}.tsv").read_text(encoding="utf-8").splitlines():
        _, text, start, end, word, *_, is_hard, _ = line.split("\t")
        if word.isalpha() and word.islower():
            yield Request(text, int(start), int(end)), int(is_hard)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="Dev", choices=("Train", "Dev"))
    split = parser.parse_args().split
    home = tempfile.TemporaryDirectory()
    os.environ["GLOSSLINE_HOME"] = home.name
    glosser = Glosser()
    explainer, lexicon = Explainer(glosser), glosser.lexicon

    def measure(request):
        word = request.text[request.start : request.end].lower()
        return explainer.explain(request, Profile(0)).difficulty, -lexicon.facts(word).zipf

    scored = {genre: [(hard, *measure(item)) for item, hard in cwi_items(genre, split)] for genre in GENRES}
    for name, rows in (*scored.items(), ("all", list(chain(*scored.values())))):
        hard, ours, rarity = np.array(rows).T
        print(
            f"CWI {split}, {name:10} AUC {roc_auc_score(hard, ours):.3f} of {len(rows)}"
            f"  (frequency alone {roc_auc_score(hard, rarity):.3f})"
        )

    rows = [
        (rating, *measure(Request(text, *found.span())))
        for text, word, rating in complex_rows(corpus(""), "trial")
        if (found := re.search(rf"\b{re.escape(word)}\b", text))
    ]
    _, ours, rarity = np.corrcoef(np.array(rows).T)[0]
    print(f"CompLex trial, Pearson {ours:.3f} of {len(rows)}  (frequency alone {rarity:.3f})")

    pairs = [
        (level, difficulty_band(glosser.difficulty(sense)))
        for word, pos, level in cefr_levels(corpus(""))
        if level <= 4 and is_held_out(word) and (sense := everyday_sense(lexicon, word, pos))
    ]
    levels, bands = np.array(pairs).T
    gaps = np.abs(np.round(bands) - levels)
    print(
        f"CEFR-J, held out: same level {np.mean(gaps == 0):.1%}, within one {np.mean(gaps <= 1):.1%},"
        f" Pearson {np.corrcoef(levels, bands)[0, 1]:.3f} of {len(pairs)}"
    )


if __name__ == "__main__":
    main()
