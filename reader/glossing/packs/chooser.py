"""A term's own chooser: logistic regression on the encoder's vector and the sentence's typical words.

It is plain numpy, so that an installed pack can be fitted again for a new model with no extra library.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from reader.glossing.uses import Use, Uses
from reader.language.quotes import Quote
from reader.lexicon.lexicon import Lexicon
from reader.lexicon.pack import Article
from reader.lexicon.sense import Sense

WORD_WEIGHT = 0.2
"""Of one typical word, beside the vector's length of 1."""
PENALTY = 0.05
LINKS_POWER = 0.5
"""How far an article's share of the links counts, beyond what its few examples show."""
STEPS = 200
TOPIC_WORDS = 150
COMMONEST_TOPIC_ZIPF = 5.3
# Where a sentence gives no clue, the dictionary's sense must win. These model-written ones give none.
PLAIN_SENTENCES = (
    "He looked at the {} for a long time and said nothing.",
    "“What a fine {}!” cried the old woman, clapping her hands.",
    "She had never seen such a {} in all her life.",
    "At last they came to the {}, and there they stopped.",
    "It was, in fact, the same {} that my father had spoken of the night before.",
    "The prince turned away, thinking of the {} and of all that had happened.",
    "There is a {} here, and another one over there.",
    "Many people now regard the {} as an important part of modern life.",
    "The first {} was recorded in the region in the early nineteenth century.",
    "Officials said that the {} would be discussed at a meeting next week.",
)
NAME_SENTENCES = (
    "“Come here, {},” said her mother, smiling.",
    "{} walked slowly across the room and sat down by the window.",
    "They had not heard from {} since the winter.",
    "We reached {} late in the evening, tired and hungry.",
    "According to {}, the plan will be announced next week.",
    "He was born in {} and studied there until the war.",
)


def defining(term: str, definition: str) -> Quote:
    opening = "" if term[:1].isupper() else "The "
    return Quote(f"{opening}{term} is {definition}.", len(opening), len(opening + term))


def _framed(frames: Sequence[str], words: str) -> Iterator[Quote]:
    for frame in frames:
        yield Quote(frame.format(words), frame.index("{"), frame.index("{") + len(words))


def is_wordnet_sense(sense: Sense) -> bool:
    """The lexicon's own additions have no labelled uses, so a pack's examples are welcome for those."""
    return sense.id >= 0 and "%own:" not in sense.key


def wordnet_nouns(lemma: str, lexicon: Lexicon) -> list[Sense]:
    return [sense for sense in lexicon.senses(lemma) if sense.pos == "noun" and is_wordnet_sense(sense)]


def ordinary_examples(term: str, articles: Sequence[Article], lexicon: Lexicon) -> Iterator[Quote]:
    """Uses that belong to none of the articles: the dictionary's senses, and other bearers of a name."""
    for sense in wordnet_nouns(term, lexicon):
        yield defining(term.capitalize() if sense.proper else term, sense.definition)
        for text in lexicon.examples(sense.synset)[:3]:
            if found := re.search(rf"\b{re.escape(term)}\w{{0,2}}\b", text):
                yield Quote(text, *found.span())
    if lexicon.senses(term):
        yield from _framed(PLAIN_SENTENCES, term)
    if any(article.proper for article in articles):
        yield from _framed(NAME_SENTENCES, term.capitalize())


def typical_words(sentences: Iterable[frozenset[str]], lexicon: Lexicon) -> list[str]:
    counts = Counter(word for words in sentences for word in sorted(words))
    rarity = {word: COMMONEST_TOPIC_ZIPF - lexicon.facts(word).zipf for word in counts}
    # A word seen once is the likelier to turn up again the commoner it is, so rarity counts only so far.
    weights = {word: count * min(rarity[word], 1) for word, count in counts.items() if rarity[word] > 0}
    return sorted(weights, key=lambda word: -weights[word])[:TOPIC_WORDS]


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


class TermChooser:
    """A row of weights for each class, over the vector, the typical words and a constant."""

    def __init__(self, typical_words: Sequence[str]) -> None:
        self._columns = {word: number for number, word in enumerate(dict.fromkeys(typical_words))}
        self.weights = np.zeros(0, np.float32)

    def features(self, use: Use) -> np.ndarray:
        words = np.zeros(len(self._columns), np.float32)
        words[[self._columns[word] for word in use.words if word in self._columns]] = WORD_WEIGHT
        return np.concatenate([use.vector, words, [1]], dtype=np.float32)

    def fit(self, classes: Sequence[Sequence[Use]], links: Sequence[int] = ()) -> None:
        """Small classes count for more than their size: links are no fair sample of what readers meet.

        `links` are those of the first classes. They only hold back the less linked, and so never help an
        article against a class that has none.
        """
        features = np.array([self.features(use) for uses in classes for use in uses])
        sizes = np.array([len(uses) for uses in classes])
        labels = np.repeat(np.arange(len(classes)), sizes)
        wanted = np.eye(len(classes), dtype=np.float32)[labels]
        importance = (sizes[labels, None] ** -0.5).astype(np.float32)
        importance /= importance.mean()
        # Uses of one word share most of their vector; without that part, descent takes far fewer steps.
        centre = features.mean(axis=0)
        centre[-1] = 0
        features -= centre
        features[:, -1] = spread = np.sqrt(np.square(features[:, :-1]).sum(axis=1).mean() / 4 + 1e-6)
        rate = 1 / (np.linalg.norm(features * importance**0.5, 2) ** 2 / 2 + PENALTY)
        weights = ahead = np.zeros((len(classes), features.shape[1]), np.float32)
        for step in range(STEPS):
            slope = ((_softmax(features @ ahead.T) - wanted) * importance).T @ features + PENALTY * ahead
            weights, before = ahead - rate * slope, weights
            ahead = weights + step / (step + 3) * (weights - before)
        weights[:, -1] = weights[:, -1] * spread - weights @ centre
        links_an_example = np.maximum(np.divide(links, sizes[: len(links)]), 1)
        weights[: len(links), -1] += LINKS_POWER * np.log(links_an_example / links_an_example.max(initial=1))
        self.load(weights.astype("<f2").tobytes(), len(classes))

    def load(self, packed: bytes, classes: int) -> None:
        self.weights = np.nan_to_num(np.frombuffer(packed, "<f2")).reshape(classes, -1).astype(np.float32)

    def probabilities(self, use: Use, allowed: Sequence[bool] | bool = True) -> np.ndarray:
        return _softmax(np.where(allowed, self.weights @ self.features(use), -np.inf))


def chooser_for(articles: Sequence[Article]) -> TermChooser:
    return TermChooser([word for article in articles for word in article.topic])


def train(term: str, articles: Sequence[Article], uses: Uses, lexicon: Lexicon) -> bytes:
    """The classes are the articles in order, and then the ordinary senses."""
    quotes = [list(map(Quote._make, article.examples)) for article in articles]
    quotes.append(list(ordinary_examples(term, articles, lexicon)))
    chooser = chooser_for(articles)
    classes = [list(map(uses.describe, examples)) for examples in quotes]
    chooser.fit(classes, [article.links for article in articles])
    return chooser.weights.astype("<f2").tobytes()
