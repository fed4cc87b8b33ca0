"""Reads one passage: its words and expressions, their parts of speech and the odds on their senses."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reader.glossing.choosers.chooser import Context, Question, SenseChooser
from reader.glossing.choosers.neural import NeuralChooser
from reader.glossing.gloss import Span
from reader.glossing.joining import join_odds
from reader.glossing.word import AS_IS, NAME, OTHER, Odds, Word
from reader.language.encoder import Encoder, Encoding
from reader.language.expressions import ExpressionFinder, Match
from reader.language.foreign import foreign_tokens
from reader.language.lemmas import Lemmatizer
from reader.language.pieces import TAGS
from reader.language.stop_words import QUANTIFIERS, STOP_WORDS
from reader.language.tokens import Shape, Token, Tokenizer
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense

HOPELESS = 0.002
# As log odds. A hint for an expression that isn't there misleads more than one for its first word.
LEAST_JOIN_ODDS = 0.5
GRAMMAR_WORDS = STOP_WORDS - QUANTIFIERS
NAME_TAG = TAGS.index(NAME)

Sentence = tuple[str, int]
"""A sentence's text, and its offset in its paragraph."""


class _Undecided(NamedTuple):
    """A word that waits for its odds, which are worked out for a whole passage at once."""

    context: Context
    senses: tuple[Sense, ...]
    form: str
    pos: str | None = None
    wording: str = AS_IS

    def with_odds(self, odds: Odds) -> Word:
        context, _, form, pos, wording = self
        return Word(_spans(context), form, pos or odds[0][0].pos, odds, _name_probability(context), wording)


class FirstPass:
    def __init__(
        self,
        lemmatizer: Lemmatizer,
        models: Path,
        chooser: SenseChooser | None = None,
        tokenize: Tokenizer | None = None,
    ) -> None:
        self.lemmatizer = lemmatizer
        self.tokenize = tokenize or Tokenizer(lemmatizer)
        self.encode = Encoder(models)
        self.neural = NeuralChooser(models)
        self.chooser = chooser or self.neural
        self.find_expressions = ExpressionFinder(lemmatizer)
        self.candidates = lru_cache(CACHED_WORDS)(self._candidates)

    def _candidates(self, form: str, is_lower: bool) -> tuple[Sense, ...]:
        senses = self.lemmatizer.senses(form)
        common = tuple(sense for sense in senses if not sense.proper)
        # Without its capital, "who" is not the World Health Organization.
        return common if (is_lower and common) or form in STOP_WORDS else senses

    def __call__(self, sentences: Sequence[Sentence]) -> list[list[Word]]:
        """The words of each sentence, in order."""
        tokens: list[Token] = []
        bounds = []
        for text, offset in sentences:
            first = len(tokens)
            tokens += self.tokenize(text, offset)
            bounds.append(range(first, len(tokens)))
        if not tokens:
            return [[] for _ in sentences]
        encoding = self.encode(self._as_in_prose(tokens, bounds))
        found = [self._words(tokens, sentence, encoding) for sentence in bounds]
        undecided = [word for words in found for word in words if isinstance(word, _Undecided)]
        odds = iter(self.odds([(word.context, word.senses) for word in undecided]))
        return [
            [word.with_odds(next(odds)) if isinstance(word, _Undecided) else word for word in words]
            for words in found
        ]

    def _as_in_prose(self, tokens: list[Token], bounds: list[range]) -> list[Token]:
        """Capitals in headings and shouts say nothing about names, but would mislead the encoder."""
        titles = {
            number
            for sentence in bounds
            if len(sentence) > 3
            and all(
                tokens[number].shape != Shape.LOWER or tokens[number].form in STOP_WORDS
                for number in sentence
            )
            and tokens[sentence[-1]].shape != Shape.NOT_A_WORD
            for number in sentence[1:]
            if tokens[number].shape == Shape.CAPITALISED
        }
        return [
            token._replace(shape=Shape.LOWER)
            if (token.shape == Shape.ALL_CAPS or number in titles)
            and not all(sense.proper for sense in self.lemmatizer.senses(token.form))
            else token
            for number, token in enumerate(tokens)
        ]

    def _words(self, tokens: list[Token], sentence: range, encoding: Encoding) -> list[Word | _Undecided]:
        own = tokens[sentence.start : sentence.stop]
        foreign = {sentence.start + number for number in foreign_tokens(own, self.lemmatizer)}
        expressions = self._expressions(tokens, sentence, encoding)
        tags = encoding.tags[sentence.start : sentence.stop].argmax(axis=1).tolist()
        words: list[Word | _Undecided] = []
        for number, token, tag in zip(sentence, own, tags, strict=True):
            if token.shape == Shape.NOT_A_WORD:
                continue
            match = expressions.get(number)
            is_grammar = not match and token.form in GRAMMAR_WORDS and TAGS[tag] in (OTHER, NAME)
            if is_grammar or number in foreign:
                words.append(Word(((token.start, token.end),), token.form, OTHER))
            elif not match:
                words.append(self._single(Context(tokens, sentence, (number,), encoding), TAGS[tag]))
            elif number == match.parts[0]:
                context = Context(tokens, sentence, match.parts, encoding)
                words.append(_Undecided(context, match.senses, match.lemma))
        return words

    def _expressions(self, tokens: list[Token], sentence: range, encoding: Encoding) -> dict[int, Match]:
        """By each of their tokens. Where two overlap, the longer wins, and then the likelier."""
        likely = []
        for match in self.find_expressions(tokens, sentence):
            head_senses = self.candidates(tokens[match.parts[0]].form, True)
            odds = join_odds(
                match, Context(tokens, sentence, match.parts, encoding), head_senses, self.neural
            )
            if odds > LEAST_JOIN_ODDS or match.is_fixed:
                likely.append((len(match.parts), odds, match))
        taken: dict[int, Match] = {}
        for *_, match in sorted(likely, reverse=True):
            if taken.keys().isdisjoint(match.parts):
                taken.update(dict.fromkeys(match.parts, match))
        return taken

    def _single(self, context: Context, tag: str) -> Word | _Undecided:
        start, end, form, shape = context.tokens[context.parts[0]]
        if senses := self.candidates(form, shape == Shape.LOWER):
            return _Undecided(context, senses, form)
        if form not in STOP_WORDS and (derived := self.lemmatizer.derivation(form)):
            rule, senses = derived
            return _Undecided(context, senses, form, rule.pos, rule.wording)
        is_unknown_name = shape != Shape.LOWER and form not in STOP_WORDS and "'" not in form
        return Word(((start, end),), form, NAME if is_unknown_name else "noun" if tag == NAME else tag)

    def odds(self, questions: list[Question]) -> list[Odds]:
        if not questions:
            return []
        probabilities = self.chooser.all_probabilities(questions)
        senses = [sense for _, own in questions for sense in own]
        askers = np.arange(len(questions)).repeat([len(own) for _, own in questions])
        ranked = np.argsort(-probabilities, stable=True)[: np.count_nonzero(probabilities >= HOPELESS)]
        odds: list[list[tuple[Sense, float]]] = [[] for _ in questions]
        for place, asker, probability in zip(
            ranked.tolist(), askers[ranked].tolist(), probabilities[ranked].round(3).tolist(), strict=True
        ):
            odds[asker].append((senses[place], probability))
        return list(map(tuple, odds))


def _name_probability(context: Context) -> float | None:
    first = context.parts[0]
    token = context.tokens[first]
    if token.shape == Shape.LOWER or token.form in STOP_WORDS:
        return None
    return round(math.exp(context.encoding.tags[first, NAME_TAG]), 3)


def _spans(context: Context) -> tuple[Span, ...]:
    spans: list[Span] = []
    for part in context.parts:
        start = spans.pop()[0] if part - 1 in context.parts else context.tokens[part].start
        spans.append((start, context.tokens[part].end))
    return tuple(spans)
