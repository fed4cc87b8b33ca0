"""Keeps a word together with the sentence in which it was met."""

import re

from reader.language.sentences import sentence_spans
from reader.store.encounters import Encounter


def encounter_in(text: str, start: int, end: int, lemma: str, sense: str, book: str) -> Encounter:
    """The word at these offsets of a paragraph, in its sentence."""
    first, last = next(span for span in sentence_spans(text) if start < span[1])
    sentence = text[first : max(last, end)]
    first += len(sentence) - len(sentence.lstrip())
    return Encounter(lemma, sense, re.sub(r"\s", " ", sentence.strip()), start - first, end - first, book)
