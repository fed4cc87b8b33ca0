"""CoarseWSD-20: the Ambiruptor paper's features and classifiers against the encoder's vectors.

python -m tests.benchmarks.coarse [--development] [--examples N] [--tested N]

Choices are made with --development, which cross-validates inside the training split.
"""

import argparse
import json
import random
import tarfile
from collections import Counter, defaultdict
from functools import cache, partial

import numpy as np

from reader.glossing.packs.articles import EXAMPLES_KEPT
from reader.glossing.packs.chooser import TermChooser, typical_words
from reader.language.pieces import TAGS
from reader.language.quotes import quote
from reader.reading.glosser import Glosser
from tests.benchmarks.corpora import corpus

WINDOW = (-3, -2, -1, 1, 2, 3)
FOLDS = 5
DEVELOPMENT_EXAMPLES = 100


def coarse_words():
    """For each word: its articles' titles, and its training and test examples as (quote, class)."""
    with tarfile.open(corpus("wikipedia/CoarseWSD-20.tar.xz")) as archive:
        files = {file.name: archive.extractfile(file).read().decode() for file in archive if file.isfile()}

    def examples(stem):
        rows = (files[f"{stem}.{kind}.txt"].splitlines() for kind in ("data", "gold"))
        for line, label in zip(*rows, strict=True):
            place, text = line.split("\t")
            words = text.split(" ")
            start = sum(len(word) + 1 for word in words[: int(place)])
            yield quote(text, start, start + len(words[int(place)])), int(label)

    for name in sorted(name for name in files if name.endswith("classes_map.txt")):
        folder = name.rpartition("/")[0]
        titles = [title.partition("_")[2].replace("_", " ") for title in json.loads(files[name]).values()]
        train, test = list(examples(f"{folder}/train")), list(examples(f"{folder}/test"))
        for part in (train, test):
            random.Random(0).shuffle(part)
        yield folder.rpartition("/")[2], titles, train, test


def first_of_each_sense(examples, most):
    seen = Counter()
    for quoted, label in examples:
        seen[label] += 1
        if not most or seen[label] <= most:
            yield quoted, label


def classifiers():
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier

    return {
        "naive Bayes": GaussianNB,
        "decision tree": partial(DecisionTreeClassifier, random_state=0),
        "random forest": partial(RandomForestClassifier, 50, random_state=0),
        "nearest neighbours": KNeighborsClassifier,
        "linear SVM": partial(SVC, kernel="linear", C=10, class_weight="balanced"),
        "RBF SVM": partial(SVC, C=10, class_weight="balanced"),
    }


def described(glosser, quoted):
    """The use, and the parts of speech near it, which the encoder tags."""
    uses = glosser.tailor.uses
    tokens, encoding = uses.encoded(quoted.sentence)
    place = next(number for number, token in enumerate(tokens) if token.end > quoted.start)
    nearby = np.zeros((len(WINDOW), len(TAGS)))
    for row, step in enumerate(WINDOW):
        if 0 <= place + step < len(tokens):
            nearby[row, encoding.tags[place + step].argmax()] = 1
    return uses.describe(quoted), nearby.ravel()


def predictions(glosser, describe, links, train, test):
    count, labels = len(links), [label for _, label in train]
    yield ("none", "commonest sense"), [np.argmax(links)] * len(test)
    uses, tags = zip(*(describe(quoted) for quoted, _ in train + test), strict=True)
    classes = [[use for use, label in zip(uses, labels, strict=False) if label == n] for n in range(count)]
    typical = [word for own in classes for word in typical_words((use.words for use in own), glosser.lexicon)]
    chooser = TermChooser(typical)
    for name, counts in {"logistic regression": (), "the same, with links (shipped)": links}.items():
        chooser.fit(classes, counts)
        guesses = [chooser.probabilities(use).argmax() for use in uses[len(train) :]]
        yield ("vector + typical words", name), guesses
    columns = sorted(set(typical))
    words = np.array([[word in use.words for word in columns] for use in uses], float)
    features = {"paper's": np.hstack([tags, words]), "vector": np.array([use.vector for use in uses])}
    for kind, rows in features.items():
        for name, make in classifiers().items():
            yield (kind, name), make().fit(rows[: len(train)], labels).predict(rows[len(train) :])


def folds(train):
    """Each sense's examples are dealt out in turn, so that every fold has every sense."""
    dealt = sorted(first_of_each_sense(train, DEVELOPMENT_EXAMPLES), key=lambda example: example[1])
    for fold in range(FOLDS):
        yield [each for number, each in enumerate(dealt) if number % FOLDS != fold], dealt[fold::FOLDS]


def main():
    from sklearn.metrics import accuracy_score, f1_score

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=EXAMPLES_KEPT, help="of each sense; 0 for all")
    parser.add_argument("--tested", type=int, default=0, help="of each sense; 0 for all")
    parser.add_argument("--development", action="store_true", help="leave the test split alone")
    arguments, glosser, scores = parser.parse_args(), Glosser(), defaultdict(list)
    for _, titles, whole_train, whole_test in coarse_words():
        describe, truth, guessed = cache(partial(described, glosser)), [], defaultdict(list)
        links = np.bincount([label for _, label in whole_train], minlength=len(titles)).tolist()
        splits = [(whole_train, list(first_of_each_sense(whole_test, arguments.tested)))]
        if arguments.development:
            splits, whole_test = folds(whole_train), whole_train
        for train, test in splits:
            truth += (label for _, label in test)
            kept = list(first_of_each_sense(train, arguments.examples))
            for method, guesses in predictions(glosser, describe, links, kept, test):
                guessed[method].extend(guesses)
        # Each tested example stands for those of its sense that were left out.
        sizes = Counter(label for _, label in whole_test)
        weights = [sizes[label] / truth.count(label) for label in truth]
        for method, guesses in guessed.items():
            accuracy = accuracy_score(truth, guesses, sample_weight=weights)
            f1 = f1_score(truth, guesses, average="macro", sample_weight=weights)
            scores[method].append((len(whole_test), accuracy, f1))
    print(f"{'features':24}{'classifier':32}accuracy  by word  macro-F1")
    for (kind, name), rows in scores.items():
        sizes, accuracy, f1 = np.array(rows).T
        overall = np.average(accuracy, weights=sizes)
        print(f"{kind:24}{name:32}{overall:8.1%}{accuracy.mean():9.1%}{f1.mean():10.1%}")


if __name__ == "__main__":
    main()
