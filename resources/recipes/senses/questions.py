"""The cross-encoders' batches: each question is a target with a few of its senses."""

import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from transformers import AutoTokenizer

from reader.language.comparer import Layout, Reach, lay_out
from reader.language.pieces import Pieces
from reader.language.tokens import Token
from reader.lexicon.sense import Sense
from resources.recipes.senses.fitting import on_all_cores, padded, to_device
from resources.recipes.senses.places import TEACHER_MODEL

TEACHER_REACH = Reach(before=32, after=22, definition=24, definition_position=100)
QUESTIONS_A_JOB = 5000

LayOut = Callable[[Sequence[Token], tuple[int, ...], Sequence[Sense]], Layout]


class Questions(NamedTuple):
    pieces: Any
    shapes: Any
    positions: Any
    owners: Any
    """Padded with -1."""
    numbers: Any
    """Of their targets."""


class TeacherPieces(Pieces):
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(TEACHER_MODEL)
        self._open, self._close = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        self._pieces = lru_cache(None)(self._split)

    def of_text(self, text: str) -> list[int]:
        spaced = text if text[0] in ",.;:!?)'" else f" {text}"
        return self._tokenizer.backend_tokenizer.encode(spaced, add_special_tokens=False).ids


def teacher_layout(definitions: dict[int, str]) -> LayOut:
    """The teacher reads further, and is told each sense's synonyms."""
    to_pieces = TeacherPieces()

    def named(sense: Sense) -> Sense:
        names, _, definition = definitions[sense.synset].partition(": ")
        others = [name for name in names.split(", ") if name != sense.lemma][:2]
        return sense._replace(definition=f"({', '.join(others)}) {definition}" if others else definition)

    return lambda tokens, parts, senses: lay_out(
        to_pieces, tokens, parts, list(map(named, senses)), TEACHER_REACH
    )


def question_batches(numbers: list[int], layout_of: Callable[[int], Layout], pieces: int) -> list[Questions]:
    """For these targets, with about this many pieces in each batch."""
    numbers = random.sample(numbers, len(numbers))

    def job(index: int) -> list[Questions]:
        own = numbers[index * QUESTIONS_A_JOB : (index + 1) * QUESTIONS_A_JOB]
        laid = sorted(((layout_of(number), number) for number in own), key=lambda pair: -len(pair[0].pieces))
        batches = []
        while laid:
            count = pieces // len(laid[0][0].pieces)
            layouts, chosen = zip(*laid[:count], strict=True)
            *inputs, owners = zip(*layouts, strict=True)
            batches.append(Questions._make([*map(padded, inputs), padded(owners, -1), np.array(chosen)]))
            del laid[:count]
        return batches

    jobs = on_all_cores(job, -(-len(numbers) // QUESTIONS_A_JOB))
    return [Questions(*map(to_device, batch)) for batches in jobs for batch in batches]
