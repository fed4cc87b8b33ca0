"""What the papers' methods share: texts as bags of lemmas, and scores turned into a ranking."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from reader.glossing.choosers.chooser import Context
from reader.language.lemmas import Lemmatizer
from reader.language.pieces import TAGS
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense

# Too small to outweigh any evidence: it leaves ties in the dictionary's order.
TIE_BREAK = 1e-4
SHARPNESS = 3


class Bags:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self.lemma = lru_cache(4 * CACHED_WORDS)(lemmatizer.lemma)

    def of_forms(self, forms: Iterable[str]) -> set[str]:
        return {self.lemma(form) for form in forms if form.isalpha() and form not in STOP_WORDS}

    def of_text(self, text: str) -> set[str]:
        return self.of_forms(re.findall(r"[a-z]+", text.lower()))

    def of_sentence(self, context: Context) -> set[str]:
        """Without the word in question."""
        return self.of_forms(
            context.tokens[each].form for each in context.sentence if each not in context.parts
        )


def ranking(context: Context, senses: Sequence[Sense], scores: Sequence[float]) -> np.ndarray:
    """Shares that follow the scores, within the likeliest part of speech. They are not calibrated."""
    tags = context.encoding.tags[context.parts[0]]
    pos = max((sense.pos for sense in senses), key=lambda pos: tags[TAGS.index(pos)])
    shares = np.array(
        [
            (sense.pos == pos) * (score + TIE_BREAK / sense.rank) ** SHARPNESS
            for sense, score in zip(senses, scores, strict=True)
        ]
    )
    return shares / shares.sum()
