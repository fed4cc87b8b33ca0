"""Fits the few weights that turn the model's scores into probabilities, and writes resources/models.

It uses only held-out labels, so the probabilities hold for text that the model has not seen.
"""

import json
import math
import shutil
import zlib
from collections import defaultdict
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.exemplars import Exemplars
from reader.glossing.first_pass import FirstPass
from reader.glossing.joining import join_features
from reader.glossing.support import Support
from reader.glossing.word import Word
from resources.recipes.senses.corpora import all_examples
from resources.recipes.senses.example import BALANCED_SOURCES
from resources.recipes.senses.held_out import Encoded, Item, as_word, items_of, report
from resources.recipes.senses.labelled_uses import encoded
from resources.recipes.senses.places import MODELS, WORK
from resources.recipes.senses.workspace import lemmatizer

SHIPPED = (
    "encoder.onnx",
    "synsets.npy",
    "sense-vectors.npy",
    "exemplars.npy",
    "exemplar-index.npz",
    "weights.json",
)
HARD_WEIGHT = 3.0
SUPPORT_STRENGTHS = (0, 0.15, 0.3, 0.45, 0.6, 0.8)


def fit_senses(items: list[Item]) -> list[float]:
    """Conditional logistic regression: one weight a feature, shared by all words."""
    shape = len(items), max(len(item.senses) for item in items)
    features, right = np.zeros((*shape, items[0].features.shape[1]), np.float32), np.zeros(shape, bool)
    absent = np.full(shape, -np.inf, np.float32)
    for row, item in enumerate(items):
        own = row, slice(len(item.senses))
        features[own], absent[own] = item.features, 0
        right[own] = [sense in item.right for sense in item.senses]
    importance = np.array([HARD_WEIGHT if item.is_hard else 1.0 for item in items]) / len(items)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = softmax(features @ weights + absent, axis=1)
        total = (odds * right).sum(axis=1, keepdims=True) + 1e-30
        slopes = (odds - odds * right / total) * importance[:, None]
        return -importance @ np.log(total[:, 0]), np.tensordot(slopes, features)

    return minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x.round(4).tolist()


def fit_support(items: list[Item], words: list[Word]) -> float:
    documents = defaultdict(list)
    for item, word in zip(items, words, strict=True):
        if item.example.document:
            documents[item.example.document].append((item, word))

    def likelihood(strength: float) -> float:
        total = 0.0
        for pairs in documents.values():
            support = Support((word for _, word in pairs), strength)
            for item, word in pairs:
                total += math.log(
                    1e-6 + sum(odds for sense, odds in support(word).odds if sense in item.right)
                )
        print(f"support {strength}: log likelihood {total:.1f}")
        return total

    return max(SUPPORT_STRENGTHS, key=likelihood)


def fit_joining(held_out: Encoded, first_pass: FirstPass) -> list[float]:
    features, labels = [], []
    for example, encoding in held_out:
        targets = {target.parts: target for target in example.targets}
        sentence = range(len(example.tokens))
        for match in first_pass.find_expressions(example.tokens, sentence):
            target = targets.get(match.parts)
            # SemCor marks every unbroken expression; elsewhere only the labelled words are certain.
            is_literal = (
                match.is_unbroken
                if example.source == "semcor"
                else not example.document and match.parts[:1] in targets
            )
            if target or is_literal:
                head_senses = first_pass.candidates(example.tokens[match.parts[0]].form, True)
                context = Context(example.tokens, sentence, match.parts, encoding)
                features.append(join_features(match, context, head_senses, first_pass.neural))
                labels.append(bool(target and target.senses))
    model = LogisticRegression(alpha=0.1, fit_intercept=False, max_iter=2000).fit(features, labels)
    print(f"expressions: {model.score(features, labels):.1%} of {len(labels)}, {sum(labels)} real")
    return model.coef_[0].round(4).tolist()


def _vectors(name: str) -> dict[int, np.ndarray]:
    with np.load(WORK / f"{name}.npz") as file:
        return dict(zip(file["synsets"].tolist(), file["vectors"], strict=True))


def write_sense_vectors(
    definitions: dict[int, np.ndarray], shifts: dict[int, np.ndarray], ratio: float
) -> float:
    """Saves them as int8, and returns the size of one step."""
    vectors = np.array([vector + ratio * shifts.get(synset, 0) for synset, vector in definitions.items()])
    step = float(np.quantile(np.abs(vectors), 0.99999)) / 127
    np.save(WORK / "synsets.npy", np.array(list(definitions), np.int32))
    np.save(WORK / "sense-vectors.npy", (vectors / step).round().clip(-127, 127).astype(np.int8))
    return step


def calibrate() -> None:
    held_out = list(encoded([example for example in all_examples() if example.held_out]))
    definitions, shifts = _vectors("senses"), _vectors("prototypes")
    natural = [pair for pair in held_out if pair[0].source not in BALANCED_SOURCES]
    items = list(items_of(natural, [definitions, shifts], Exemplars(WORK)))
    similarity, prototype, nearness, has_exemplars, tag, *prior = fitted = fit_senses(items)
    words = [as_word(item, fitted) for item in items]
    report(items, words)

    weights: dict[str, Any] = {"similarity": similarity, "tag": tag, "prior": prior}
    weights["exemplars"] = [nearness, has_exemplars]
    weights["support"] = fit_support(items, words)
    weights["vector_step"] = write_sense_vectors(definitions, shifts, prototype / similarity)
    weights["encoder_checksum"] = zlib.crc32((WORK / "encoder.onnx").read_bytes())
    (WORK / "weights.json").write_text(json.dumps(weights), encoding="utf-8")
    weights["join"] = fit_joining(held_out, FirstPass(lemmatizer, WORK))
    (WORK / "weights.json").write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    print("prototype weight", prototype, weights)
    for name in SHIPPED:
        # Not written in place: a running program maps the sense vectors into memory.
        shutil.copyfile(WORK / name, WORK / "draft")
        (WORK / "draft").replace(MODELS / name)


if __name__ == "__main__":
    calibrate()
