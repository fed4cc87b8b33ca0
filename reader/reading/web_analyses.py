"""The analyses behind the service's answers. They are kept for a while, and only in memory."""

import threading
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from reader.books.book import Paragraph
from reader.language.passages import Passage, Stretch
from reader.language.sentences import sentence_spans
from reader.reading.analysed_text import AnalysedText
from reader.reading.glosser import Glosser
from reader.reading.requests import TEXTS_KEPT, Explainer, Request

CHARACTERS_KEPT = 200_000
REQUESTS_KEPT = 64
# The encoder's time grows with the text, and words further off than this hardly change its choice.
EXCERPT_CHARACTERS = 200
EXCERPT_STEP = 60
"""Excerpts start at multiples of this, so that neighbouring words share one."""


class _Glossed(NamedTuple):
    analysed: AnalysedText
    numbers: dict[tuple[str, str], int]
    """Of its paragraphs, by their text and source."""
    characters: int


def excerpt_around(text: str, offset: int) -> Passage:
    """Cut between words, with the offset near its middle."""
    left = round((offset - EXCERPT_CHARACTERS / 2) / EXCERPT_STEP) * EXCERPT_STEP
    left = max(min(left, len(text) - EXCERPT_CHARACTERS), 0)
    right = left + EXCERPT_CHARACTERS
    if left:
        left = text.find(" ", left - 1, offset) + 1 or left
    if right < len(text):
        right = text.rfind(" ", offset + 1, right + 1) + 1 or right
    return tuple(Stretch(0, left + start, left + end) for start, end in sentence_spans(text[left:right]))


class WebAnalyses(Explainer):
    """A click on glossed text agrees with its hint; any other reads only an excerpt. Safe between threads."""

    def __init__(self, glosser: Glosser) -> None:
        super().__init__(glosser)
        self._glosser = glosser
        self._glossed: deque[_Glossed] = deque(maxlen=REQUESTS_KEPT)
        self._lock = threading.Lock()
        self._excerpted = lru_cache(TEXTS_KEPT)(
            lambda text, excerpt, source: AnalysedText([Paragraph(text)], glosser, None, [excerpt], source)
        )

    def _find(self, text: str, source: str) -> tuple[AnalysedText, int] | None:
        with self._lock:
            holders = (each for each in self._glossed if (text, source) in each.numbers)
            return next(((each.analysed, each.numbers[text, source]) for each in holders), None)

    def locate(self, request: Request) -> tuple[AnalysedText, int]:
        text, start, _, source = request
        return self._find(text, source) or (self._excerpted(text, excerpt_around(text, start), source), 0)

    def paragraphs(self, texts: Sequence[str], source: str) -> list[tuple[AnalysedText, int]]:
        """Each with its number there. After every mark or correction, a page asks for the same ones again."""
        found = [place for text in texts if (place := self._find(text, source))]
        if len(found) == len(texts):
            return found
        analysed = AnalysedText(list(map(Paragraph, texts)), self._glosser, source=source)
        analysed.words()
        numbers = {(text, source): number for number, text in enumerate(texts)}
        with self._lock:
            self._glossed.appendleft(_Glossed(analysed, numbers, sum(map(len, texts))))
            while len(self._glossed) > 1 and sum(each.characters for each in self._glossed) > CHARACTERS_KEPT:
                self._glossed.pop()
        return [(analysed, number) for number in range(len(texts))]
