"""A word's uses in one chapter support each other: a writer tends to keep to one sense."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import mul

from reader.glossing.choosers.prior import prior_features
from reader.glossing.word import Word
from reader.lexicon.sense import Sense

# The dictionary's own odds count as this many uses, so that one doubtful use vetoes nothing.
PRIOR_USES = 2


class Support:
    """Other uses count for a sense only as far as they favour it more than its commonness would."""

    def __init__(self, words: Iterable[Word], strength: float, prior_weights: Sequence[float]) -> None:
        self._strength = strength
        self._prior_weights = prior_weights
        self._totals: dict[tuple[str, str], dict[Sense, float]] = {}
        self._uses: dict[tuple[str, str], list[Word]] = defaultdict(list)
        for word in words if strength else ():
            if word.odds:
                self._uses[word.lemma, word.pos].append(word)

    def _prior(self, sense: Sense) -> float:
        return math.exp(sum(map(mul, self._prior_weights, prior_features(sense), strict=True)))

    def __call__(self, word: Word) -> Word:
        """Shifts the odds only among the senses of the word's own lemma and part of speech."""
        name = word.lemma, word.pos
        if len(word.odds) < 2 or len(self._uses.get(name, ())) < 2:
            return word
        if name not in self._totals:
            self._totals[name] = _added(map(_rivals, self._uses[name]))
        totals = self._totals[name]
        all_priors = sum(map(self._prior, totals))
        weighed = {}
        for sense, odds in _rivals(word).items():
            support = max(totals.get(sense, 0) - odds, 0) * all_priors / self._prior(sense)
            weighed[sense] = odds * (PRIOR_USES + support) ** self._strength
        return word.with_shares(weighed)


def _rivals(word: Word) -> dict[Sense, float]:
    best = word.odds[0][0]
    return {sense: odds for sense, odds in word.odds if (sense.lemma, sense.pos) == (best.lemma, best.pos)}


def _added(tables: Iterable[dict[Sense, float]]) -> dict[Sense, float]:
    totals: dict[Sense, float] = defaultdict(float)
    for table in tables:
        for sense, odds in table.items():
            totals[sense] += odds
    return totals
