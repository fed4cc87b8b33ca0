"""Fits resources/models/difficulty.json. Run it again whenever the lexicon's levels change.

python -m resources.recipes.difficulty.fit   (with GLOSSLINE_CORPORA set)
"""

import json
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from reader.glossing.difficulty import STRETCHED_FROM, WEIGHTS_FILE, Difficulty, Weights, weighed
from reader.glossing.word_features import Features, form_features, sense_features
from reader.language.families import everyday_sense
from reader.language.headwords import headword
from reader.language.lemmas import Lemmatizer
from reader.lexicon.lexicon import Lexicon
from reader.lexicon.sense import Sense
from resources.recipes.difficulty.data import cefr_levels, complex_rows, is_held_out, word_ratings

RIDGE = 10
SET_WEIGHTS = {"words": 0.9, "complex": 0.1}


def regress(rows: list[tuple[Features, float]]) -> Features:
    inputs = np.array([list(features.values()) for features, _ in rows], dtype=float)
    targets, centre = np.array([target for _, target in rows]), inputs.mean(axis=0)
    centred = inputs - centre
    weights = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(len(centre)), centred.T @ targets)
    return dict(zip(rows[0][0], weights, strict=True)) | {"bias": targets.mean() - weights @ centre}


def fit_forms(corpora: Path, lexicon: Lexicon, levels: Difficulty) -> Features:
    """The ratings give the weights. They are on no CEFR scale, so the graded lists give that."""
    lemmatizer = Lemmatizer(lexicon)

    def rows(rated: Iterable[tuple[str, float]]) -> list[tuple[Features, float]]:
        return [
            (form_features(lexicon, word, sense, levels.level(sense)), rating)
            for word, rating in rated
            if word.islower() and word.isalpha() and not is_held_out(word)
            if (sense := everyday_sense(lexicon, headword(lemmatizer, word)))
        ]

    sets = {
        "words": rows(word_ratings(corpora)),
        "complex": rows((word, rating) for _, word, rating in complex_rows(corpora, "train")),
    }
    weights = dict.fromkeys(sets["words"][0][0], 0.0)
    for name, rated in sets.items():
        fitted, spread = regress(rated), np.std([rating for _, rating in rated])
        for feature in weights:
            weights[feature] += SET_WEIGHTS[name] * fitted[feature] / spread

    # Matching mean and spread, unlike a regression, doesn't draw every word towards B1.
    graded = rows((word, level) for word, _, level in cefr_levels(corpora))
    scores = np.array([sum(weights[name] * each[name] for name in weights) for each, _ in graded])
    bands = np.array([level for _, level in graded])
    scale = bands.std() / scores.std()
    return {name: weight * scale for name, weight in weights.items()} | {
        "bias": bands.mean() - scale * scores.mean()
    }


def fit_stretch(lexicon: Lexicon, senses: list[Sense], form: Features) -> float:
    """Makes the hardest quarter of words by rating as hard, on average, as the hardest quarter by level."""
    words = [
        sense for sense in senses if sense.lemma.isalpha() and sense == everyday_sense(lexicon, sense.lemma)
    ]
    levels = [sense.level or 0 for sense in words]
    bands = [weighed(form, form_features(lexicon, sense.lemma, sense, sense.level or 0)) for sense in words]
    level, band = (np.sort(each)[-len(words) // 4 :].mean() for each in (levels, bands))
    return max(float((level - band) / (band - STRETCHED_FROM)), 0)


def main() -> None:
    lexicon = Lexicon()
    with_levels = [sense for sense in lexicon.all_senses() if sense.level is not None][::3]
    of_senses = regress([(sense_features(lexicon, sense), sense.level or 0) for sense in with_levels])
    levels = Difficulty(lexicon, Weights(of_senses, {}))
    of_forms = fit_forms(Path(os.environ["GLOSSLINE_CORPORA"]), lexicon, levels)
    weights = Weights(of_senses, of_forms, fit_stretch(lexicon, with_levels, of_forms))
    rounded = json.loads(json.dumps(weights._asdict()), parse_float=lambda text: round(float(text), 4))
    WEIGHTS_FILE.write_text(text := json.dumps(rounded, indent=2) + "\n", encoding="utf-8")
    print(text, end="")


if __name__ == "__main__":
    main()
