"""Fits the few weights that turn the model's scores into probabilities, and writes resources/models.

It uses only held-out labels, so the probabilities hold for text that the model has not seen.
"""

import json
import math
import shutil
import zlib
from collections import defaultdict

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch.nn.utils.rnn import pad_sequence

from reader.glossing.choosers.chooser import Context
from reader.glossing.first_pass import FirstPass
from reader.glossing.joining import join_features
from reader.glossing.second_look import contenders, reconsidered
from reader.glossing.support import Support
from reader.glossing.word import Word
from reader.language.comparer import Comparer
from resources.recipes.senses.batches import BALANCED_SOURCES, to_pieces
from resources.recipes.senses.corpora import all_examples, novel_examples
from resources.recipes.senses.held_out import Encoded, Item, as_word, items_of, report
from resources.recipes.senses.prototypes import encoded
from resources.recipes.senses.workspace import MODELS, WORK, lemmatizer

HARD_WEIGHT = 3.0
# Their labels were written together with the shares, which would then look better than they are.
SEEN_WITH_SHARES = ("novels",)
DEVELOPMENT = "novel development"
NETWORKS = ("encoder.onnx", "comparer.onnx")
SUPPORT_STRENGTHS = (0, 0.2, 0.4, 0.6, 0.8, 1)


def _vectors(name: str) -> dict[int, np.ndarray]:
    with np.load(WORK / f"{name}.npz") as file:
        return dict(zip(file["synsets"].tolist(), file["vectors"], strict=True))


def fit_senses(items: list[Item]) -> np.ndarray:
    """Conditional logistic regression: one weight a feature, shared by all words."""
    features = pad_sequence([torch.from_numpy(item.features) for item in items], batch_first=True)
    listed = pad_sequence(
        [torch.ones(len(item.senses), dtype=torch.bool) for item in items], batch_first=True
    )
    right = pad_sequence(
        [torch.tensor([sense in item.right for sense in item.senses]) for item in items], True
    )
    importance = torch.tensor([HARD_WEIGHT if item.is_hard else 1.0 for item in items])
    scale = 1 / features[listed].std(0).clamp(min=0.05)
    weights = torch.zeros(features.shape[-1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=80, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = (features @ (weights * scale)).masked_fill(~listed, -1e4).log_softmax(1)
        value = (
            -(scores.masked_fill(~right, -1e4).logsumexp(1) * importance).mean()
            + 1e-4 * weights.square().sum()
        )
        value.backward()
        return value

    optimiser.step(loss)
    return (weights * scale).detach().numpy()


def fit_second_look(items: list[Item], words: list[Word]) -> list[float]:
    compare = Comparer(WORK, to_pieces)
    looks, scores = [], []
    for item, word in zip(items, words, strict=True):
        senses = contenders(word.odds)
        scores.append(
            dict(zip(senses, compare(item.example.tokens, item.parts, senses), strict=True)) if senses else {}
        )
        if not set(senses).isdisjoint(item.right):
            features = [(math.log(odds), scores[-1][sense]) for sense, odds in word.odds[: len(senses)]]
            looks.append(item._replace(senses=senses, features=np.array(features, np.float32)))
    weights = fit_senses(looks).astype(float).round(4).tolist()
    again = [
        reconsidered(word, own, weights) if own else word for word, own in zip(words, scores, strict=True)
    ]
    report("After the second look", items, again)
    return weights


def fit_support(items: list[Item], words: list[Word], prior: list[float]) -> float:
    documents = defaultdict(list)
    for item, word in zip(items, words, strict=True):
        if item.example.document:
            documents[item.example.document].append((item, word))

    def likelihood(strength: float) -> float:
        total = 0.0
        for pairs in documents.values():
            support = Support((word for _, word in pairs), strength, prior)
            for item, word in pairs:
                total += math.log(
                    1e-6 + sum(odds for sense, odds in support(word).odds if sense in item.right)
                )
        print(f"support {strength}: log likelihood {total:.0f}")
        return total

    return max(SUPPORT_STRENGTHS, key=likelihood)


def fit_joining(held_out: Encoded) -> list[float]:
    first_pass = FirstPass(lemmatizer, WORK)
    features, labels = [], []
    for example, encoding in held_out:
        targets = {target.parts: target for target in example.targets}
        sentence = range(len(example.tokens))
        for match in first_pass.find_expressions(example.tokens, sentence):
            target = targets.get(match.parts)
            # SemCor marks every unbroken expression; elsewhere only the labelled words are certain.
            is_unbroken = match.parts[-1] - match.parts[0] < len(match.parts)
            if target or (
                is_unbroken
                if example.source == "semcor"
                else not example.document and match.parts[:1] in targets
            ):
                head_senses = first_pass.candidates(example.tokens[match.parts[0]].form, True)
                context = Context(example.tokens, sentence, match.parts, encoding)
                features.append(join_features(match, context, head_senses, first_pass.neural))
                labels.append(bool(target and target.senses))
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=2000).fit(features, labels)
    print(f"expressions: {model.score(features, labels):.1%} of {len(labels)}, {sum(labels)} real")
    return model.coef_[0].round(4).tolist()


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
    examples = [example for example in all_examples() if example.held_out]
    held_out = list(encoded([*examples, *novel_examples("novel-development.tsv", DEVELOPMENT, reach=3)]))
    definitions, shifts = _vectors("senses"), _vectors("prototypes")
    natural = [pair for pair in held_out if pair[0].source not in (*BALANCED_SOURCES, *SEEN_WITH_SHARES)]
    items = list(items_of(natural, [definitions, shifts]))
    fitted = fit_senses(items)
    words = [as_word(item, fitted) for item in items]
    report("After the first pass", items, words)
    similarity, prototype, tag, *prior = fitted.astype(float).round(4).tolist()
    weights = {
        "similarity": similarity,
        "tag": tag,
        "prior": prior,
        "support": fit_support(items, words, prior),
        "second_look": fit_second_look(items, words),
        "vector_step": write_sense_vectors(definitions, shifts, prototype / similarity),
        "checksums": [zlib.crc32((WORK / name).read_bytes()) for name in NETWORKS],
    }
    (WORK / "weights.json").write_text(json.dumps(weights), encoding="utf-8")
    weights["join"] = fit_joining(held_out)
    (WORK / "weights.json").write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    print("prototype weight", prototype, weights)
    for name in (*NETWORKS, "vocabulary.txt", "synsets.npy", "sense-vectors.npy", "weights.json"):
        # Not written in place: a running program maps the sense vectors into memory.
        shutil.copyfile(WORK / name, WORK / "draft")
        (WORK / "draft").replace(MODELS / name)


if __name__ == "__main__":
    calibrate()
