"""Two rankings of a text's terms: plain frequency, and the subject of the text."""

import heapq
import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from nltk.metrics import BigramAssocMeasures

from reader.glossing.keywords.terms import Term, Terms


class Settings(NamedTuple):
    word_count_power: float = 0.6
    phrase_count_power: float = 0.5
    everyday_zipf: float = 6.5
    early_bonus: float = 1.0
    early_words: float = 40
    single_word: float = 0.5
    one_off: float = 0.7
    collocation: float = 1.3
    long_phrase: float = 0.8
    repetition: float = 0.7


FOR_A_BOOK = Settings()
# An article names its subject early, and often only once. In a story such phrases are mere detail.
# Tuned on the odd lines of DUC 2001.
FOR_AN_ARTICLE = Settings(
    phrase_count_power=0.35,
    everyday_zipf=7.95,
    early_bonus=1.4,
    single_word=0.35,
    one_off=0.98,
    collocation=1.0,
    long_phrase=0.56,
    repetition=0.98,
)

# The 99.9th percentile of chi-squared, which Dunning's ratio follows when two words meet by chance.
COLLOCATION_RATIO = 10.83
SHORTLIST = 8


def by_frequency(terms: Terms, top: int) -> list[Term]:
    """VLAS's ranking: single stems by their count."""
    return heapq.nlargest(top, (term for term in terms.occurrences if len(term) == 1), key=terms.count)


def _is_collocation(terms: Terms, term: Term) -> bool:
    pairs = [term[start : start + 2] for start in range(len(term) - 1)]

    def holds(pair: Term) -> bool:
        together = terms.count(pair)
        apart = tuple(max(terms.count((word,)), together) for word in pair)
        total = max(terms.size, sum(apart) + 1)
        return BigramAssocMeasures.likelihood_ratio(together, apart, total) > COLLOCATION_RATIO

    return len(term) > 1 and terms.count(term) > 1 and all(map(holds, pairs))


def _candidates(terms: Terms) -> Counter[Term]:
    """Whole noun phrases. One used once also counts toward its ending: "poor white whale", "white whale"."""
    counts = Counter(terms.phrases)
    for phrase in terms.phrases:
        if terms.count(phrase) == 1:
            endings = (phrase[start:] for start in range(1, len(phrase)))
            if ending := next((ending for ending in endings if terms.count(ending) > 1), None):
                counts[ending] += 1
    return counts


def by_subject(
    terms: Terms,
    top: int,
    zipf: Callable[[str], float],
    ownness: Callable[[Term], float],
    settings: Settings,
) -> list[Term]:
    """Favours phrases that come early and often, made of words that are rare in English.

    `ownness` says how far a term belongs to this text and not to the whole of its book.
    """
    weights = {
        term[0]: terms.count(term) ** settings.word_count_power
        * max(settings.everyday_zipf - max(zipf(terms.spelling(term).lower()), 2.5), 0.1)
        for term in terms.occurrences
        if len(term) == 1
    }

    def score(term: Term, count: int) -> float:
        value = (
            sum(weights.get(word, 0) for word in term) * count**settings.phrase_count_power * ownness(term)
        )
        value *= 1 + settings.early_bonus / (1 + terms.first_seen[term] / settings.early_words)
        value *= settings.single_word if len(term) == 1 else settings.long_phrase ** (len(term) - 2)
        value *= settings.one_off ** math.log10(terms.size) if terms.count(term) == 1 else 1
        return value * (settings.collocation if _is_collocation(terms, term) else 1)

    scores = {term: score(term, count) for term, count in _candidates(terms).items()}
    scores = {term: scores[term] for term in heapq.nlargest(top * SHORTLIST, scores, key=scores.__getitem__)}
    chosen: list[Term] = []
    while scores and len(chosen) < top:
        best = max(scores, key=scores.__getitem__)
        chosen.append(best)
        del scores[best]
        for term in [term for term in scores if set(term) & set(best) & weights.keys()]:
            shorter, longer = sorted((term, best), key=len)
            is_mostly_inside = set(shorter) <= set(longer) and terms.count(shorter) < 1.5 * terms.count(
                longer
            )
            if is_mostly_inside or longer == ("mr.", *shorter):
                del scores[term]
            else:
                scores[term] *= settings.repetition
    return chosen
