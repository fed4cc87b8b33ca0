"""Tags senses in raw text from what the dictionary says of them, by Lee's two methods."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from reader.glossing.choosers.lee import WINDOW
from reader.glossing.choosers.overlap import Bags
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.sense import Sense
from resources.recipes.senses.workspace import lemmatizer, lexicon, tokenize

KINDS = ("collocation", "derived", "antonym", "synonym", "related", "overlap", "definition")
"""In the order in which they are trusted."""
FUSED = KINDS[:-1]
"""The paper's fusion: collocation overlap takes the place of definitions' keywords."""
RELATED = ("hypernym", "hyponym", "similar", "part", "whole", "topic")
# The paper's feature selection: in at most 300 definitions, and 5,000 of its 127,641 documents.
MOST_DEFINITIONS = 300
MOST_DOCUMENTS = 5000 / 127_641
TOP_COLLOCATES = 10
LEAST_TOGETHER = 3

bags = Bags(lemmatizer)


class Use(NamedTuple):
    senses: tuple[Sense, ...]
    neighbours: set[str]
    """The words on either side, written "word _" and "_ word"."""
    window: set[str]


def use_at(forms: Sequence[str], place: int) -> Use:
    senses = tuple(sense for sense in lemmatizer.senses(forms[place]) if not sense.proper)
    before, after = forms[max(place - WINDOW, 0) : place], forms[place + 1 : place + 1 + WINDOW]
    neighbours = {f"{word} _" for word in bags.of_forms(before[-1:])}
    neighbours |= {f"_ {word}" for word in bags.of_forms(after[:1])}
    return Use(senses, neighbours, bags.of_forms([*before, *after]) - {bags.lemma(forms[place])})


def uses_in(forms: Sequence[str]) -> Iterator[Use]:
    for place, form in enumerate(forms):
        if form not in STOP_WORDS and len(lemmatizer.senses(form)) > 1:
            yield use_at(forms, place)


@cache
def _lemmas(synset: int) -> frozenset[str]:
    return frozenset(sense.lemma for sense in lexicon.synonyms(synset))


class Tagger:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        """The documents, as lists of forms, are where frequencies and collocates are counted."""
        definitions = {sense.synset: sense.definition for sense in lexicon.all_senses()}.values()
        self._in_definitions = Counter(word for text in definitions for word in bags.of_text(text))
        self._in_documents = Counter(word for forms in documents for word in bags.of_forms(forms))
        self._most_documents = MOST_DOCUMENTS * len(documents)
        self._together: dict[str, Counter[str]] = defaultdict(Counter)
        for forms in documents:
            for start in range(0, len(forms), WINDOW):
                words = set(filter(self._is_telling, bags.of_forms(forms[start : start + WINDOW])))
                for word in words:
                    self._together[word].update(words - {word})
        self._collocates = cache(self._find_collocates)
        self._clues = cache(self._distinct_clues)

    def _is_telling(self, word: str) -> bool:
        return self._in_documents[word] <= self._most_documents

    def _find_collocates(self, word: str) -> list[str]:
        counts = {other: count for other, count in self._together[word].items() if count >= LEAST_TOGETHER}
        return heapq.nlargest(
            TOP_COLLOCATES,
            counts,
            key=lambda other: (counts[other] / math.sqrt(self._in_documents[other]), other),
        )

    def _own_clues(self, sense: Sense) -> dict[str, set[str]]:
        linked: dict[str, set[str]] = defaultdict(set)
        for kind, synset in lexicon.related(sense.synset):
            linked["related" if kind in RELATED else kind] |= _lemmas(synset)
        phrases = (*lexicon.examples(sense.synset), *(name for name in linked["related"] if " " in name))
        collocations = set()
        for forms in ([token.form for token in tokenize(phrase)] for phrase in phrases):
            for place, form in enumerate(forms):
                if sense in lemmatizer.senses(form):
                    collocations |= use_at(forms, place).neighbours
        keywords = {
            word for word in bags.of_text(sense.definition) if self._in_definitions[word] <= MOST_DEFINITIONS
        }
        words = linked | {"synonym": set(_lemmas(sense.synset)), "definition": keywords}
        clues = {kind: set(filter(self._is_telling, words.get(kind, ()))) - {sense.lemma} for kind in KINDS}
        defining = clues["definition"] | clues["synonym"] | clues["antonym"]
        reached = {other for word in defining for other in self._collocates(word)}
        return clues | {
            "collocation": collocations,
            "overlap": reached.intersection(self._collocates(sense.lemma)),
        }

    def _distinct_clues(self, senses: tuple[Sense, ...]) -> dict[str, dict[str, Sense]]:
        """For each kind, the sense that each clue points to. A clue that two senses share tells nothing."""
        clues = {sense: self._own_clues(sense) for sense in senses}
        owners = Counter(clue for own in clues.values() for clue in set().union(*own.values()))
        return {
            kind: {clue: sense for sense, own in clues.items() for clue in own[kind] if owners[clue] == 1}
            for kind in KINDS
        }

    def verdicts(self, use: Use) -> dict[str, Sense]:
        """By kind of clue, most trusted first, leaving out the kinds that are silent or torn."""
        found = {}
        present = use.window | use.neighbours
        for kind, clues in self._clues(use.senses).items():
            votes = Counter(clues[clue] for clue in present & clues.keys()).most_common(2)
            if len(votes) == 1 or (votes and votes[0][1] > votes[1][1]):
                found[kind] = votes[0][0]
        return found

    def tag(self, use: Use) -> tuple[str, Sense] | None:
        return next(((kind, sense) for kind, sense in self.verdicts(use).items() if kind in FUSED), None)
