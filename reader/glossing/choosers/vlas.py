"""VLAS's chooser: the sense whose definition is most like the sentence, word by word, by Pirró's measure."""

import math
from functools import cache, lru_cache

import numpy as np

from reader.glossing.choosers.chooser import Context, SenseChooser
from reader.glossing.choosers.overlap import Bags, ranking
from reader.language.lemmas import Lemmatizer
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense

WORDNET_NOUNS = 82_115
SENSES_COMPARED = 3


class Chooser(SenseChooser):
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lexicon = lemmatizer.lexicon
        self._bags = Bags(lemmatizer)
        self._reachable = cache(self._follow)
        self._concepts = lru_cache(CACHED_WORDS)(self._describe)
        self._definition = lru_cache(CACHED_WORDS)(self._bags.of_text)
        self.similarity = lru_cache(10 * CACHED_WORDS)(self._similarity)

    def _follow(self, synset: int, relation: str) -> frozenset[int]:
        """Itself, and all that the relation leads to."""
        reached = [synset]
        seen = {synset}
        for each in reached:
            further = {target for kind, target in self._lexicon.related(each) if kind == relation} - seen
            seen |= further
            reached += further
        return frozenset(seen)

    def _information(self, synset: int) -> float:
        """Seco's intrinsic measure, which Pirró uses: a concept says less the more hyponyms it has."""
        return 1 - math.log(len(self._reachable(synset, "hyponym"))) / math.log(WORDNET_NOUNS)

    def _describe(self, lemma: str) -> list[tuple[int, frozenset[int]]]:
        senses = self._lexicon.senses(lemma)
        common = (sense.synset for sense in senses if sense.rank <= SENSES_COMPARED and not sense.proper)
        return [(synset, self._reachable(synset, "hypernym")) for synset in common]

    def _similarity(self, one: str, other: str) -> float:
        """What two words' nearest concepts have in common, less what each has of its own."""
        best = float(one == other)
        for left, above_left in self._concepts(one):
            for right, above_right in self._concepts(other):
                if left == right:
                    return 1
                if shared := above_left & above_right:
                    common = max(map(self._information, shared))
                    best = max(best, 3 * common - self._information(left) - self._information(right))
        return min(best, 1)

    def probabilities(self, context: Context, senses: tuple[Sense, ...]) -> np.ndarray:
        sentence = self._bags.of_sentence(context)

        def likeness(sense: Sense) -> float:
            words = self._definition(sense.definition)
            nearest = (max((self.similarity(word, other) for other in sentence), default=0) for word in words)
            return sum(nearest) / max(len(words), 1)

        return ranking(context, senses, [likeness(sense) for sense in senses])
