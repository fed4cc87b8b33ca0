"""How near the adaptive quiz comes to simulated readers, and how much adapting gains on real raters.

python -m tests.benchmarks.placement [--readers N]
"""

import argparse
import math
import random
from statistics import mean

import numpy as np
from sklearn.linear_model import LogisticRegression

from reader.glossing.profile import Profile, level_difficulty
from reader.language.headwords import headword
from reader.learning.estimate import SLOPE
from reader.learning.level import Placement, standing_after
from reader.learning.observer import LOOKING_UP, MARKING, Observer
from reader.learning.questions import OPTIONS, QuestionMaker
from reader.learning.quiz import AdaptiveQuiz
from resources.recipes.difficulty.data import is_held_out
from tests.benchmarks.corpora import corpus

HARD_RATING = 4
"""From "moderately complex" up, the rater is taken not to know the word."""
WORDS_READ = (1_000, 3_000)
CLICKS = 0.3
"""The share of wrong guesses that a reader bothers to correct."""
ORDERS = 3


def sit_quiz(maker, band, slope, chance):
    """The reader guesses at any rate from never to always, and slips up to one time in ten."""
    quiz, guessing, slipping = AdaptiveQuiz(maker), chance.random(), chance.uniform(0, 0.1)
    while question := quiz.question:
        if chance.random() < 1 / (1 + math.exp(-slope * (band + 0.5 - question.band))):
            quiz.answer((question.answer + (chance.random() < slipping)) % OPTIONS)
        else:
            quiz.answer(chance.randrange(OPTIONS) if chance.random() < guessing else None)
    return quiz


def raters(observer):
    """For each, the senses that they rated, and whether they know them."""
    found = [[] for _ in range(11)]
    for line in corpus("difficulty/word-complexity-per-rater.tsv").read_text(encoding="utf-8").splitlines():
        word, *ratings = line.split("\t")
        if word.islower() and (sense := observer.sense(headword(observer.lemmatizer, word))):
            for rated, rating in zip(found, map(int, ratings), strict=True):
                rated += [(word, sense, rating < HARD_RATING)] * (rating > 0)
    return found


def fitted(observer, rated):
    """A rater's band and slope."""
    bands, knows = [[observer.band(sense)] for _, sense, _ in rated], [knows for *_, knows in rated]
    model = LogisticRegression().fit(bands, knows)
    return -model.intercept_[0] / model.coef_[0, 0] - 0.5, -model.coef_[0, 0]


def standing_after_reading(observer, rated, count, chance):
    """As on the page: a needless gloss may be marked as known, and a missing one looked up."""
    signs, standing = [], standing_after(Placement(), [])
    for _, sense, knows in chance.sample(rated, min(count, len(rated))):
        is_glossed = Profile(standing.threshold, shifts=standing.shifts).needs_hint(
            sense, observer.difficulty(sense)
        )
        if is_glossed == knows and chance.random() < CLICKS:
            signs.append((len(signs) + 1, observer.sign(sense, knows, MARKING if knows else LOOKING_UP)))
            standing = standing_after(Placement(), signs)
    return standing, {sign.subject for _, sign in signs}


def report_adapting(observer, everyone, count, chance):
    scores, clicks, relatives = {}, [], []
    for rated in everyone:
        training = [each for each in rated if not is_held_out(each[0])]
        for _ in range(ORDERS):
            standing, clicked = standing_after_reading(observer, training, count, chance)
            clicks.append(len(clicked))
            unseen = [
                (sense, knows)
                for word, sense, knows in rated
                if is_held_out(word) and sense.key not in clicked
            ]
            profiles = {f"fixed at band {band}": Profile(level_difficulty(band + 0.5)) for band in (3, 4, 5)}
            profiles["adapted level"] = Profile(standing.threshold)
            profiles["adapted level and relatives"] = Profile(standing.threshold, shifts=standing.shifts)
            for name, profile in profiles.items():
                right = [
                    profile.needs_hint(sense, observer.difficulty(sense)) != knows for sense, knows in unseen
                ]
                scores.setdefault(name, []).append(mean(right))
            relatives += [
                [
                    profile.needs_hint(sense, observer.difficulty(sense)) != knows
                    for profile in list(profiles.values())[-2:]
                ]
                for _, sense, knows in rated
                if sense.key in standing.shifts and sense.key not in clicked
            ]
    print(f"{len(everyone)} raters, {count} words, {mean(clicks):.0f} clicks: right on held-out words")
    for name, each in scores.items():
        print(
            f"  {name:28} {mean(each):.1%}  (worst rater {np.reshape(each, (-1, ORDERS)).mean(1).min():.1%})"
        )
    without, with_them = np.mean(relatives, axis=0)
    print(f"  {len(relatives)} relatives of clicked words: {without:.1%} by level, {with_them:.1%} following")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", type=int, default=500)
    count, chance, observer = parser.parse_args().readers, random.Random(1), Observer()
    everyone = raters(observer)
    bands, slopes = zip(*(fitted(observer, rated) for rated in everyone), strict=True)
    print(
        f"raters' bands {min(bands):.1f} to {max(bands):.1f}, slopes {min(slopes):.2f} to {max(slopes):.2f}"
    )
    for words in WORDS_READ:
        report_adapting(observer, everyone, words, chance)

    maker = QuestionMaker(observer, chance)
    for slope in (np.median(slopes), SLOPE, 2, 2.5):
        truths = [chance.uniform(1, 6) for _ in range(count)]
        quizzes = [sit_quiz(maker, band, slope, chance) for band in truths]
        errors = np.abs(
            [quiz.result().estimate.band - band for quiz, band in zip(quizzes, truths, strict=True)]
        )
        print(
            f"quiz, slope {slope:.2f}: within half a band {np.mean(errors <= 0.5):.1%}, within one"
            f" {np.mean(errors <= 1):.1%}, {mean(len(quiz.answers) for quiz in quizzes):.1f} questions"
        )


if __name__ == "__main__":
    main()
