"""Cuts a chapter into passages, the stretches that the encoder reads at once.

Short sentences and paragraphs share a passage with their neighbours, and so borrow their context.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reader.language.sentences import sentence_spans

PASSAGE_CHARACTERS = 440
SHORTEST_PASSAGE = 100
_CUTS = ("; ", ": ", "\n", ", ", " ")


class Stretch(NamedTuple):
    paragraph: int
    start: int
    end: int


Passage = tuple[Stretch, ...]


def _bounded_spans(text: str) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(text):
        while end - start > PASSAGE_CHARACTERS:
            limit = start + PASSAGE_CHARACTERS
            found = (text.rfind(cut, start + SHORTEST_PASSAGE, limit) for cut in _CUTS)
            cut = next((place + 1 for place in found if place > 0), limit)
            yield start, cut
            start = cut
        if end > start:
            yield start, end


def cut_passages(paragraphs: Sequence[str]) -> list[Passage]:
    passages: list[list[Stretch]] = []
    length = 0
    for number, text in enumerate(paragraphs):
        for start, end in _bounded_spans(text):
            if not passages or (length + end - start > PASSAGE_CHARACTERS and length >= SHORTEST_PASSAGE):
                passages.append([])
                length = 0
            passages[-1].append(Stretch(number, start, end))
            length += end - start
    if len(passages) > 1 and length < SHORTEST_PASSAGE:
        passages[-2:] = [passages[-2] + passages[-1]]
    return [tuple(passage) for passage in passages]
