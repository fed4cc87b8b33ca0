"""Asks what a word means, with one right hint among wrong ones that look just like it."""

import random
import re
from collections import defaultdict
from itertools import product
from typing import NamedTuple

from reader.glossing.meanings import wordings
from reader.glossing.selection import NEVER_GLOSSED
from reader.language.families import everyday_sense
from reader.language.grammar import PREPOSITIONS
from reader.language.stop_words import STOP_WORDS
from reader.learning.observer import Observer
from reader.learning.similarity import wu_palmer
from reader.lexicon.sense import PARTS_OF_SPEECH, Sense
from reader.store.encounters import Encounter

OPTIONS = 4
MOST_ALIKE = 0.5
"""A wrong option's Wu-Palmer similarity to the right sense stays under this."""
LEAST_ALIKE = {"noun": 0.25}
"""And over this where it can, so that a thing is not the only one among ideas."""
LOWEST_ZIPF = 1.8
SAMPLE_GROWTH = 500
"""Of the words around rank N, one in N / this is sampled."""
PLAIN_SHARE = 50
# A quiz is set for children too, and unlike a book it chooses its own words.
_UNSUITABLE = re.compile(
    r"\b(?:sex|rude|insult|offens|slur|naked|breast|genital|penis|vagin|rape|prostit|homosex|suicid|drug|"
    r"obscen|vulgar|excrement|feces|faeces|urin|buttock|erotic|ethnic|negro|jew)"
)
_FILLERS = STOP_WORDS | {"very", "person", "thing", "way", "make", "being"}


class Question(NamedTuple):
    sense: Sense
    band: float
    options: tuple[str, ...]
    answer: int
    met: Encounter | None = None

    @property
    def word(self) -> str:
        return self.met.parts[1] if self.met else self.sense.lemma


class Sampled(NamedTuple):
    sense: Sense
    band: float
    stands_for: int
    """How many words of about its frequency."""


def wording(sense: Sense) -> str:
    """The hint's first wording, unless its comma may be inside a phrase: "in brave, polite way"."""
    first, *others = wordings(sense.hint)
    awaits_a_noun = sense.pos == "noun" or first.split()[0] in PREPOSITIONS
    return sense.hint if awaits_a_noun and any(" " in other for other in others) else first


def _content_words(text: str) -> set[str]:
    """Cut short, so that "slow" matches "slowly"."""
    return {word[:4] for word in re.findall(r"[a-z]+", text.lower()) if word not in _FILLERS}


def is_askable(sense: Sense) -> bool:
    return (
        bool(sense.written)
        and not sense.proper
        and sense.pos in PARTS_OF_SPEECH
        and sense.lemma.isalpha()
        and len(sense.lemma) > 2
        and sense.lemma not in NEVER_GLOSSED
        and not any(stem in sense.lemma for stem in _content_words(wording(sense)) if len(stem) > 2)
        and not _UNSUITABLE.search(f"{sense.hint} {sense.definition}".lower())
    )


class QuestionMaker:
    """Takes a moment to make, so make it in the background."""

    def __init__(self, observer: Observer, chance: random.Random | None = None) -> None:
        self.observer = observer
        self.chance = chance or random.Random()
        self._lexicon = observer.lemmatizer.lexicon
        self.sample = self._sample_vocabulary()
        self.askable = [each for each in self.sample if is_askable(each.sense) and self._is_plain(each.sense)]
        self._by_pos: dict[str, list[Sense]] = defaultdict(list)
        for each in self.askable:
            self._by_pos[each.sense.pos].append(each.sense)

    def _sample_vocabulary(self) -> list[Sampled]:
        """Every common word and ever fewer rare ones, each in its everyday sense."""
        words = [word for word, _ in self._lexicon.common_words(LOWEST_ZIPF) if word.isalpha()]
        sample, rank = [], 0
        while stretch := words[rank : rank + 1 + rank // SAMPLE_GROWTH]:
            if sense := everyday_sense(self._lexicon, self.chance.choice(stretch)):
                sample.append(Sampled(sense, self.observer.band(sense), len(stretch)))
            rank += len(stretch)
        return sample

    def _is_plain(self, sense: Sense) -> bool:
        """Whether anyone who sees the word alone would think of this sense."""
        senses = self.observer.lemmatizer.senses(sense.lemma)
        is_inflection = any(other.lemma != sense.lemma for other in senses)
        share = sum(other.share or 0 for other in senses if other.hint == sense.hint)
        return not is_inflection and (len(senses) == 1 or share >= PLAIN_SHARE)

    def _antonyms(self, sense: Sense) -> list[Sense]:
        """An adjective has those of its cluster."""
        related = self._lexicon.related
        heads = [sense.synset, *(synset for kind, synset in related(sense.synset) if kind == "similar")][:2]
        opposites = (synset for head in heads for kind, synset in related(head) if kind == "antonym")
        return [each for synset in opposites for each in self._lexicon.synonyms(synset) if is_askable(each)]

    def ask(self, sense: Sense, met: Encounter | None = None) -> Question | None:
        """None when no fair set of options can be found."""
        right = wording(sense)
        meanings = self._lexicon.senses(sense.lemma)
        taken = _content_words(" ".join((sense.lemma, sense.definition, *(each.hint for each in meanings))))

        def fits(other: Sense, beside: list[Sense]) -> bool:
            text = wording(other)
            words = _content_words(text)
            return (
                abs(len(text.split()) - len(right.split())) <= 1
                and abs(len(text) - len(right)) <= 7
                and bool(words)
                and words.isdisjoint(taken.union(*(_content_words(wording(each)) for each in beside)))
                and _content_words(right).isdisjoint(_content_words(f"{other.hint} {other.definition}"))
            )

        def is_unlike(other: Sense) -> bool:
            alike = (wu_palmer(self._lexicon, each.synset, other.synset) for each in (sense, *meanings[:3]))
            return max(alike) < MOST_ALIKE

        pool = self._by_pos[sense.pos]
        candidates = self.chance.sample(pool, min(len(pool), 300))
        # One pair of opposites would show that the answer is one of the two, so there are two pairs or none.
        if antonym := next((each for each in self._antonyms(sense) if fits(each, [])), None):
            for other in candidates:
                for opposite in self._antonyms(other)[:1] if fits(other, [antonym]) else ():
                    if fits(opposite, [antonym, other]) and is_unlike(other) and is_unlike(opposite):
                        return self._shuffled(sense, [antonym, other, opposite], met)
        wrong: list[Sense] = []
        for least, other in product((LEAST_ALIKE.get(sense.pos, 0), 0), candidates):
            is_kin = fits(other, wrong) and wu_palmer(self._lexicon, sense.synset, other.synset) >= least
            if is_kin and is_unlike(other):
                wrong.append(other)
                if len(wrong) == OPTIONS - 1:
                    return self._shuffled(sense, wrong, met)
        return None

    def _shuffled(self, sense: Sense, wrong: list[Sense], met: Encounter | None) -> Question:
        options = self.chance.sample([sense, *wrong], OPTIONS)
        return Question(
            sense, self.observer.band(sense), tuple(map(wording, options)), options.index(sense), met
        )
