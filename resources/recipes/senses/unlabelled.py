"""Chooses the words that the teacher will label: every use of a rare word, and some of each common one."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from reader.language.passages import cut_passages
from reader.language.stop_words import STOP_WORDS
from reader.language.tokens import Shape, Token
from resources.recipes.lexicon.hint_files import rows
from resources.recipes.senses.corpora import novel_paragraphs
from resources.recipes.senses.example import UNLABELLED_SOURCE, Example, Target
from resources.recipes.senses.passage_key import passage_key
from resources.recipes.senses.places import RECIPE
from resources.recipes.senses.workspace import lemmatizer, tokenize

USES_A_FORM = 150
# A passage is worth reading if at least one of this many tokens is a target.
TOKENS_A_TARGET = 20
SHORTEST_DEFINITION = 8


def _novel_passages() -> Iterator[list[Token]]:
    """As the product cuts them, with the development set's words made unfit to be targets."""
    development = {passage for _, passage, _ in rows(RECIPE, "novel-development.tsv")}
    paragraphs = list(novel_paragraphs())
    for passage in cut_passages(paragraphs):
        yield [
            token._replace(start=-1) if passage_key(paragraphs[number], token.start) in development else token
            for number, start, end in passage
            for token in tokenize(paragraphs[number][start:end], start)
        ]


def _targets(example: Example, uses: Counter[str]) -> Iterator[Target]:
    taken = {part for target in example.targets for part in target.parts}
    for number, token in enumerate(example.tokens):
        is_free = number not in taken and token.start >= 0 and example.roles.get(number, "alone") == "alone"
        is_plain = token.shape == Shape.LOWER and token.form not in STOP_WORDS and len(token.form) > 2
        if is_free and is_plain and uses[token.form] < USES_A_FORM:
            senses = tuple(sense for sense in lemmatizer.senses(token.form) if not sense.proper)
            if len(senses) > 1:
                yield Target((number,), senses)


def add_unlabelled(examples: list[Example], definitions: Iterable[str]) -> None:
    """Adds targets to the examples' other words, and adds passages of novels and definitions."""
    texts = [
        *_novel_passages(),
        *(each for each in map(tokenize, definitions) if len(each) >= SHORTEST_DEFINITION),
    ]
    pool = [example for example in examples if not example.held_out and example.source != "novels"]
    pool += [Example(UNLABELLED_SOURCE, tokens) for tokens in texts]
    random.Random(0).shuffle(pool)
    uses: Counter[str] = Counter()
    for example in pool:
        targets = list(_targets(example, uses))
        if example.source == UNLABELLED_SOURCE:
            if len(targets) * TOKENS_A_TARGET < len(example.tokens):
                continue
            examples.append(example)
        example.targets += targets
        uses.update(example.tokens[target.parts[0]].form for target in targets)
