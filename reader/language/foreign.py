"""Finds stretches of another language that no markup points out."""

from collections.abc import Iterator, Sequence

from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import STOP_WORDS
from reader.language.tokens import Shape, Token

# English grammar words that are everyday words elsewhere too, and so prove nothing.
_SHARED_WORDS = frozenset(
    {"a", "also", "am", "an", "as", "do", "i", "in", "me", "no", "on", "or", "so", "was"}
)
_PLAINLY_FOREIGN = 3
_BREAKS = frozenset('.!?:"()—«»')


def _runs(tokens: Sequence[Token]) -> Iterator[list[int]]:
    """Runs of words with no English grammar word and no full stop or quotation mark among them."""
    run: list[int] = []
    for number, token in enumerate(tokens):
        if token.form in _BREAKS or (token.form in STOP_WORDS and token.form not in _SHARED_WORDS):
            yield run
            run = []
        elif token.shape != Shape.NOT_A_WORD:
            run.append(number)
    yield run


def foreign_tokens(tokens: Sequence[Token], lemmatizer: Lemmatizer) -> set[int]:
    everyday = lemmatizer.lexicon.foreign_words

    def is_unknown(token: Token) -> bool:
        return not (token.form in STOP_WORDS or lemmatizer.senses(token.form))

    def evidence(token: Token, is_first: bool) -> float:
        if token.shape != Shape.LOWER and not is_first:
            return 0
        if token.form in everyday or token.form.rpartition("'")[2] in everyday:
            return 0.5 if len(lemmatizer.senses(token.form)) > 3 else 1
        return 0.5 if token.shape == Shape.LOWER and is_unknown(token) else 0

    found = set()
    for run in _runs(tokens):
        if len(run) > 1:
            weight = sum(evidence(tokens[number], number == run[0]) for number in run)
            # Every word of "hay in a barn" is everyday somewhere else, but all are English too.
            if weight >= max(len(run) / 4, 1.5) and (
                weight >= _PLAINLY_FOREIGN
                or any(is_unknown(tokens[n]) and not lemmatizer.derivation(tokens[n].form) for n in run)
            ):
                found.update(run)
    return found
