"""Lee's chooser: naive Bayes, trained on novels that dictionary clues tagged with no labels.

resources/recipes/lee does the tagging and the counting.
"""

import gzip
import json
import math

import numpy as np

from reader.folders import RESOURCES
from reader.glossing.choosers.chooser import Context, SenseChooser
from reader.glossing.choosers.overlap import Bags, ranking
from reader.language.lemmas import Lemmatizer
from reader.lexicon.sense import Sense

COUNTS_FILE = RESOURCES / "models" / "lee-counts.json.gz"
WINDOW = 10
# A sense's own counts are mixed with this many words of English at large.
SMOOTHING_WORDS = 2000
RAREST_ZIPF = 3.0


class Chooser(SenseChooser):
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._facts = lemmatizer.lexicon.facts
        self._bags = Bags(lemmatizer)
        self._counts: dict[str, tuple[int, dict[str, int]]] = json.loads(
            gzip.decompress(COUNTS_FILE.read_bytes())
        )

    def _log_probability(self, sense: Sense, words: set[str]) -> float:
        uses, counts = self._counts.get(sense.key, (0, {}))
        total = sum(counts.values()) + SMOOTHING_WORDS
        # Clues find some senses far more easily than others, so the dictionary's order tempers their counts.
        score = 0.25 * math.log(uses + 1) - 2 * math.log(sense.rank)
        for word in words:
            background = 10 ** (max(self._facts(word).zipf, RAREST_ZIPF) - 9) * 2
            score += math.log((counts.get(word, 0) + SMOOTHING_WORDS * background) / total)
        return score

    def probabilities(self, context: Context, senses: tuple[Sense, ...]) -> np.ndarray:
        place = context.parts[0]
        near = (
            each for each in context.sentence if abs(each - place) <= WINDOW and each not in context.parts
        )
        words = self._bags.of_forms(context.tokens[each].form for each in near)
        scores = np.array([self._log_probability(sense, words) for sense in senses])
        return ranking(context, senses, np.exp(scores - scores.max()).tolist())
