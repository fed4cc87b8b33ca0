"""The simpler-words display: a hard word gives way to its core wording, where that is safe."""

from collections.abc import Iterable
from typing import NamedTuple

from reader.glossing.gloss import Gloss
from reader.glossing.wording import Wording
from reader.language.core_words import outside_core
from reader.language.grammar import Grammar
from reader.language.lemmas import Lemmatizer
from reader.language.tokens import Shape, Token, Tokenizer

SURE_ENOUGH = 0.75
WORDS_BEFORE = 4


class Replacement(NamedTuple):
    start: int
    end: int
    text: str
    """With "a" or "an" at its start, where the article had to change too."""


def _in_case_of(original: str, text: str) -> str:
    if original.isupper() and len(original) > 1:
        return text.upper()
    return text[0].upper() + text[1:] if original[0].isupper() else text


class Simplifier:
    def __init__(self, lemmatizer: Lemmatizer, tokenize: Tokenizer) -> None:
        self._lemmatizer = lemmatizer
        self._tokenize = tokenize
        self._grammar = Grammar(lemmatizer)

    def __call__(self, text: str, glosses: Iterable[Gloss], words: Wording) -> list[Replacement]:
        sure = [
            gloss
            for gloss in glosses
            if gloss.written and gloss.confidence >= SURE_ENOUGH and len(gloss.parts) == 1
        ]
        tokens = self._tokenize(text) if sure else []
        starts = {token.start: number for number, token in enumerate(tokens)}
        ends = {token.end: number for number, token in enumerate(tokens)}
        found: list[Replacement] = []
        for gloss in sure:
            if gloss.start in starts and gloss.end in ends:
                replacement = self._replace(
                    text, gloss, tokens, range(starts[gloss.start], ends[gloss.end] + 1), words
                )
                # Two new wordings side by side were each checked against the other's old one.
                if replacement and not (found and replacement.start <= found[-1].end + 1):
                    found.append(replacement)
        return found

    def _replace(
        self, text: str, gloss: Gloss, tokens: list[Token], own: range, words: Wording
    ) -> Replacement | None:
        sense = self._lemmatizer.lexicon.sense_by_key(gloss.sense)
        before = tokens[max(own.start - WORDS_BEFORE, 0) : own.start]
        after = tokens[own.stop].form if own.stop < len(tokens) else ""
        forms = [token.form for token in tokens[own.start : own.stop]]
        if not sense or "-" in (after, before[-1].form if before else ""):
            return None
        is_derived = len(own) == 1 and sense not in self._lemmatizer.senses(forms[0])
        wording = words.english(sense).split(", ")[0]
        if is_derived or (sense.key not in words.own_hints and outside_core(wording, self._lemmatizer)):
            return None
        form = forms[0] if sense.pos == "verb" else " ".join(forms)
        fitted = self._grammar.fit(wording, form, sense, [token.form for token in before], after)
        if not fitted:
            return None
        new = _in_case_of(text[gloss.start : gloss.end], fitted)
        previous = next((token for token in reversed(before) if token.shape != Shape.NOT_A_WORD), None)
        article = self._grammar.article(fitted.split()[0])
        if previous and previous.form in ("a", "an") and previous.form != article:
            mended = _in_case_of(text[previous.start : previous.end], article)
            return Replacement(previous.start, gloss.end, mended + text[previous.end : gloss.start] + new)
        return Replacement(gloss.start, gloss.end, new)
