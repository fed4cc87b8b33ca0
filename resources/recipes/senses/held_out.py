"""Labels that the model was not trained on, each with the features that are weighed to choose its sense."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reader.glossing.choosers.exemplars import Exemplars
from reader.glossing.choosers.prior import prior_features
from reader.glossing.meanings import pool
from reader.glossing.word import Word
from reader.language.encoder import Encoding
from reader.language.pieces import TAGS
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.sense import Sense
from resources.recipes.senses.example import Example
from resources.recipes.senses.labelled_uses import vector_of
from resources.recipes.senses.workspace import lexicon

HARD_ZIPF = 4
Encoded = list[tuple[Example, Encoding]]


class Item(NamedTuple):
    example: Example
    senses: tuple[Sense, ...]
    right: tuple[Sense, ...]
    features: np.ndarray
    """A row a sense: fit to its definition, prototype and exemplars; its tag's log probability; priors."""

    @property
    def is_hard(self) -> bool:
        return lexicon.facts(self.right[0].lemma).zipf < HARD_ZIPF


def items_of(held_out: Encoded, tables: list[dict[int, np.ndarray]], exemplars: Exemplars) -> Iterator[Item]:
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
            senses = target.candidates
            if len(senses) < 2 or not target.senses or example.tokens[target.parts[0]].form in STOP_WORDS:
                continue
            vector = vector_of(example, target, encoding)
            features = [
                [
                    *(table[sense.synset] @ vector if sense.synset in table else 0 for table in tables),
                    *nearness,
                    encoding.tags[target.parts[0], TAGS.index(sense.pos)] * (len(target.parts) == 1),
                    *prior_features(sense._replace(count=max(sense.count - counted[sense], 0))),
                ]
                for sense, nearness in zip(senses, exemplars.features(vector[None], [senses]), strict=True)
            ]
            if any(sense in target.senses for sense in senses):
                yield Item(example, senses, target.senses, np.array(features, np.float32))


def as_word(item: Item, weights: list[float]) -> Word:
    scores = item.features @ weights
    odds = np.exp(scores - scores.max())
    ranked = tuple(
        sorted(zip(item.senses, (odds / odds.sum()).tolist(), strict=True), key=lambda pair: -pair[1])
    )
    return Word(((0, 0),), "", ranked[0][0].pos, ranked)


def report(items: list[Item], words: list[Word]) -> None:
    groups = defaultdict(list)
    for item, word in zip(items, words, strict=True):
        shown = pool(word)[0].sense
        is_hint_right = any(
            len(pool(word._replace(odds=((shown, 1), (right, 1))))) == 1 for right in item.right
        )
        kinds = {
            "all": True,
            "hard": item.is_hard,
            "not the first sense": all(s.rank > 1 for s in item.right),
        }
        for kind in filter(kinds.get, kinds):
            groups[item.example.source, kind].append((word.odds[0][0] in item.right, is_hint_right))
    for (source, kind), results in sorted(groups.items()):
        sense, hint = np.mean(results, axis=0)
        print(f"  {source:18} {kind:20} sense {sense:6.1%}, hint {hint:6.1%} of {len(results)}")
