"""Fits the few weights that turn the model's scores into probabilities, and writes resources/models.

It uses only held-out labels, so the probabilities hold for text that the model has not seen.
"""

import json
import math
import shutil
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch.nn.utils.rnn import pad_sequence

from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.neural import prior_features, word_vector
from reader.glossing.first_pass import FirstPass
from reader.glossing.joining import join_features
from reader.glossing.support import Support
from reader.glossing.word import Word
from reader.language.encoder import Encoding
from reader.language.pieces import TAGS
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.sense import Sense
from resources.recipes.senses.batches import BALANCED_SOURCES, candidates
from resources.recipes.senses.corpora import Example, all_examples, novel_examples
from resources.recipes.senses.prototypes import context_of, encoded
from resources.recipes.senses.workspace import MODELS, WORK, lemmatizer, lexicon

HARD_ZIPF = 4
HARD_WEIGHT = 3.0
# Their labels were written together with the shares, which would then look better than they are.
SEEN_WITH_SHARES = ("novels",)
SUPPORT_STRENGTHS = (0, 0.25, 0.5, 0.75, 1, 1.5)
Encoded = list[tuple[Example, Encoding]]


class Item(NamedTuple):
    example: Example
    senses: tuple[Sense, ...]
    right: tuple[Sense, ...]
    features: np.ndarray
    """A row a sense: fit to its definition, fit to its prototype, its tag's log probability, its priors."""

    @property
    def is_hard(self) -> bool:
        return lexicon.facts(self.right[0].lemma).zipf < HARD_ZIPF


def _vectors(name: str) -> dict[int, np.ndarray]:
    with np.load(WORK / f"{name}.npz") as file:
        return dict(zip(file["synsets"].tolist(), file["vectors"], strict=True))


def _items(held_out: Encoded, tables: list[dict[int, np.ndarray]]) -> Iterator[Item]:
    # WordNet's counts include the held-out part of SemCor.
    counted = Counter(
        sense
        for example, _ in held_out
        if example.document
        for target in example.targets
        for sense in target.senses
    )
    for example, encoding in held_out:
        for target in example.targets:
            senses = candidates(example, target)
            if len(senses) < 2 or not target.senses or example.tokens[target.parts[0]].form in STOP_WORDS:
                continue
            vector = word_vector(context_of(example, target, encoding))
            features = [
                [
                    *(table[sense.synset] @ vector if sense.synset in table else 0 for table in tables),
                    encoding.tags[target.parts[0], TAGS.index(sense.pos)] * (len(target.parts) == 1),
                    *prior_features(sense._replace(count=max(sense.count - counted[sense], 0))),
                ]
                for sense in senses
            ]
            if any(sense in target.senses for sense in senses):
                yield Item(example, senses, target.senses, np.array(features, np.float32))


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
    scale = torch.tensor([10.0, 10.0] + [1.0] * (features.shape[-1] - 2))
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


def _as_word(item: Item, weights: np.ndarray) -> Word:
    odds = torch.from_numpy(item.features @ weights).softmax(0).tolist()
    ranked = tuple(sorted(zip(item.senses, odds, strict=True), key=lambda pair: -pair[1]))
    return Word(((0, 0),), "", ranked[0][0].pos, ranked)


def report(items: list[Item], weights: np.ndarray) -> None:
    groups = defaultdict(list)
    for item in items:
        is_right = item.senses[(item.features @ weights).argmax()] in item.right
        source = item.example.source
        groups[source].append(is_right)
        if source not in BALANCED_SOURCES:
            groups[f"{source}, hard"] += [is_right] * item.is_hard
            groups[f"{source}, not the first sense"] += [is_right] * all(
                sense.rank > 1 for sense in item.right
            )
    for name, results in sorted(groups.items()):
        print(f"{name:40} {sum(results) / max(len(results), 1):6.1%} of {len(results)}")


def fit_support(items: list[Item], weights: np.ndarray) -> float:
    documents = defaultdict(list)
    for item in items:
        if item.example.document:
            documents[item.example.document].append((item, _as_word(item, weights)))

    def likelihood(strength: float) -> float:
        total = 0.0
        for pairs in documents.values():
            support = Support((word for _, word in pairs), strength)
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
    held_out = list(
        encoded([*examples, *novel_examples("novel-development.tsv", "novel development", reach=3)])
    )
    definitions, shifts = _vectors("senses"), _vectors("prototypes")
    items = list(_items(held_out, [definitions, shifts]))
    natural = [item for item in items if item.example.source not in (*BALANCED_SOURCES, *SEEN_WITH_SHARES)]
    fitted = fit_senses(natural)
    report(items, fitted)
    similarity, prototype, tag, *prior = fitted.astype(float).round(4).tolist()
    weights = {"similarity": similarity, "tag": tag, "prior": prior, "support": fit_support(natural, fitted)}
    weights["vector_step"] = write_sense_vectors(definitions, shifts, prototype / similarity)
    weights["encoder_checksum"] = zlib.crc32((WORK / "encoder.onnx").read_bytes())
    (WORK / "weights.json").write_text(json.dumps(weights), encoding="utf-8")
    weights["join"] = fit_joining(held_out)
    (WORK / "weights.json").write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    print("prototype weight", prototype, weights)
    for name in ("encoder.onnx", "vocabulary.txt", "synsets.npy", "sense-vectors.npy", "weights.json"):
        # Not written in place: a running program maps the sense vectors into memory.
        shutil.copyfile(WORK / name, WORK / "draft")
        (WORK / "draft").replace(MODELS / name)


if __name__ == "__main__":
    calibrate()
