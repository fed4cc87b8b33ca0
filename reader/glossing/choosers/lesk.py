"""ARTH's chooser, simplified Lesk: the sense whose definition and examples share most with the sentence."""

from functools import lru_cache

import numpy as np

from reader.glossing.choosers.chooser import Context, SenseChooser
from reader.glossing.choosers.overlap import Bags, ranking
from reader.language.lemmas import Lemmatizer
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense


class Chooser(SenseChooser):
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lexicon = lemmatizer.lexicon
        self._bags = Bags(lemmatizer)
        self._signature = lru_cache(CACHED_WORDS)(self._read)

    def _read(self, sense: Sense) -> set[str]:
        return self._bags.of_text(" ".join([sense.definition, *self._lexicon.examples(sense.synset)]))

    def probabilities(self, context: Context, senses: tuple[Sense, ...]) -> np.ndarray:
        sentence = self._bags.of_sentence(context)
        return ranking(context, senses, [len(sentence & self._signature(sense)) for sense in senses])
