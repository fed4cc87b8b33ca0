"""A word's uses in one chapter support each other: a writer tends to keep to one sense."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from reader.glossing.word import Word
from reader.lexicon.sense import Sense

# A use counts this many times for itself, so that one other use vetoes nothing.
OWN_WEIGHT = 2


class Support:
    """For nouns only: the uses of a verb or an adjective say nothing about each other."""

    def __init__(self, words: Iterable[Word], strength: float) -> None:
        self._strength = strength
        self._totals: dict[str, dict[Sense, float]] = defaultdict(lambda: defaultdict(float))
        self._uses: Counter[str] = Counter()
        for word in filter(_has_rivals, words):
            self._uses[word.lemma] += 1
            totals = self._totals[word.lemma]
            for sense, odds in word.odds:
                totals[sense] += odds

    def __call__(self, word: Word) -> Word:
        """Moves the odds on the noun's senses some way towards their mean over the chapter."""
        if not _has_rivals(word) or self._uses[word.lemma] < 2:
            return word
        totals = self._totals[word.lemma]
        return word.with_shares(
            {
                sense: odds * (OWN_WEIGHT - 1 + totals[sense] / odds) ** self._strength
                for sense, odds in word.odds
                if odds and (sense.lemma, sense.pos) == (word.lemma, word.pos)
            }
        )


def _has_rivals(word: Word) -> bool:
    return word.pos == "noun" and len(word.odds) > 1
