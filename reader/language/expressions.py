"""Finds word sequences that could be a phrasal verb, idiom or compound. Whether they are is decided later."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import STOP_WORDS, word_set
from reader.language.tokens import Shape, Token
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense

PARTICLES = word_set(
    """
    about across along apart around aside away back down forth forward in off on out over round through
    together up
    """
)
OBJECT_PRONOUNS = word_set("me you him her it us them thee")
LONGEST_GAP = 4
# Other kinds of expression have words that can meet by chance: "saw the sea change", "look at Will".
FIXED_KINDS, FIXED_PAIR_KINDS = ("adv", "other"), ("other",)
_POSSESSIVES = word_set("my your his her its our their thy")
_REFLEXIVES = frozenset(word for word in STOP_WORDS if word.endswith(("self", "selves")))
_DETERMINERS = word_set("the a an this that these those all some 's own everything something")
# What may stand between a verb and its particle, besides ordinary words.
_OBJECT_WORDS = _POSSESSIVES | _REFLEXIVES | OBJECT_PRONOUNS | _DETERMINERS
_PLACEHOLDERS = {
    "one's": _POSSESSIVES,
    "someone's": _POSSESSIVES,
    "oneself": _REFLEXIVES,
    "someone": OBJECT_PRONOUNS,
}


class Match(NamedTuple):
    lemma: str
    parts: tuple[int, ...]
    """Token numbers."""
    senses: tuple[Sense, ...]
    literal: int | None
    """Percent of the sequence's uses that are only its separate words, where that was estimated."""

    @property
    def is_unbroken(self) -> bool:
        return self.parts[-1] - self.parts[0] < len(self.parts)

    @property
    def is_fixed(self) -> bool:
        """As "in spite of" is: side by side, these words are never anything else."""
        kinds = FIXED_KINDS if len(self.parts) > 2 else FIXED_PAIR_KINDS
        return self.literal == 0 and self.is_unbroken and all(sense.pos in kinds for sense in self.senses)


class ExpressionFinder:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer
        self._starting_with = lru_cache(CACHED_WORDS)(self._index)
        self._readings = lru_cache(CACHED_WORDS)(self._read)

    def _index(self, form: str) -> dict[str, list[tuple[str, int | None, bool]]]:
        """The expressions that a form can open, by their second word. Only a verb inflects at the start."""
        lexicon = self._lemmatizer.lexicon
        index = defaultdict(list)
        verbs = (sense.lemma for sense in self._lemmatizer.senses(form) if sense.pos == "verb")
        for head in dict.fromkeys((form, *verbs)):
            for lemma, literal in lexicon.expressions(head):
                index[lemma.split()[1]].append((lemma, literal, head != form))
        return index

    def _read(self, form: str) -> tuple[str, ...]:
        """The dictionary words that a form can stand for inside an expression."""
        nouns = (sense.lemma for sense in self._lemmatizer.senses(form) if sense.pos == "noun")
        placeholders = (name for name, words in _PLACEHOLDERS.items() if form in words)
        return tuple(dict.fromkeys((form, *nouns, *placeholders)))

    def __call__(self, tokens: Sequence[Token], sentence: range) -> Iterator[Match]:
        for first in sentence:
            token = tokens[first]
            if token.shape == Shape.NOT_A_WORD or not (index := self._starting_with(token.form)):
                continue
            for second in range(first + 1, min(first + 2 + LONGEST_GAP, sentence.stop)):
                form = tokens[second].form
                is_split = second > first + 1
                if not is_split or form in PARTICLES:
                    for reading in self._readings(form):
                        for entry in index.get(reading, ()):
                            yield from self._match(tokens[: sentence.stop], first, second, *entry)
                if tokens[second].shape == Shape.NOT_A_WORD or (
                    form in STOP_WORDS and form not in _OBJECT_WORDS
                ):
                    break

    def _match(
        self,
        tokens: Sequence[Token],
        first: int,
        second: int,
        lemma: str,
        literal: int | None,
        is_inflected: bool,
    ) -> Iterator[Match]:
        rest = lemma.split()[1:]
        found = tokens[second : second + len(rest)]
        if len(found) < len(rest) or any(
            word not in self._readings(token.form) for word, token in zip(rest, found, strict=True)
        ):
            return
        only_verb = is_inflected or second > first + 1
        only_noun = any(
            word != token.form and word not in _PLACEHOLDERS for word, token in zip(rest, found, strict=True)
        )
        senses = tuple(
            sense
            for sense in self._lemmatizer.lexicon.senses(lemma)
            if not sense.proper
            and (sense.pos == "verb" or not only_verb)
            and (sense.pos == "noun" or not only_noun)
        )
        if senses:
            yield Match(lemma, (first, *range(second, second + len(rest))), senses, literal)
