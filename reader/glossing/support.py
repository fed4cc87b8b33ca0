"""A word's uses in one chapter support each other: a writer tends to keep to one sense."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from reader.glossing.word import Word

# Keeps one doubtful use from vetoing a sense, and a clear sentence from being outvoted.
SMOOTHING = 0.3


class Support:
    def __init__(self, words: Iterable[Word], strength: float) -> None:
        self._strength = strength
        self._totals: dict[int, float] = defaultdict(float)
        self._uses: Counter[tuple[str, str]] = Counter()
        for word in words:
            if len(word.odds) > 0:
                for sense, probability in word.odds:
                    self._totals[sense.id] += probability
                self._uses[word.lemma, word.pos] += 1

    def __call__(self, word: Word) -> Word:
        """Shifts the odds only among the senses of the word's own lemma and part of speech."""
        others = self._uses[word.lemma, word.pos] - 1
        if len(word.odds) < 2 or others < 1:
            return word
        best = word.odds[0][0]
        rivals = {
            sense.id: odds for sense, odds in word.odds if (sense.lemma, sense.pos) == (best.lemma, best.pos)
        }
        weighed = {
            number: odds * (max(self._totals[number] - odds, 0) / others + SMOOTHING) ** self._strength
            for number, odds in rivals.items()
        }
        scale = sum(rivals.values()) / sum(weighed.values())
        shifted = [
            (sense, weighed[sense.id] * scale if sense.id in weighed else odds) for sense, odds in word.odds
        ]
        return word._replace(odds=tuple(sorted(shifted, key=lambda pair: -pair[1])))
