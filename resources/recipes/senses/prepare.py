"""Writes all that training needs to one file: `python -m resources.recipes.senses.prepare [--with-clues]`.

The option adds the examples that resources/recipes/lee tagged.
"""

import lzma
import pickle
import sys
from collections import Counter, defaultdict
from functools import cache

from reader.language.tokens import Token
from reader.lexicon.sense import Sense
from resources.recipes.senses.corpora import all_examples, marked_examples
from resources.recipes.senses.example import Example, Prepared, Target
from resources.recipes.senses.places import PREPARED, WORK
from resources.recipes.senses.unlabelled import add_unlabelled
from resources.recipes.senses.workspace import lexicon

SYNONYMS_NAMED = 4


def _synsets() -> dict[int, list[Sense]]:
    """In order, leaving out names and Latin species, which no word is ever confused with."""
    senses = lexicon.all_senses()
    sense_counts = Counter(sense.lemma for sense in senses)
    members = defaultdict(list)
    for sense in sorted(senses, key=lambda sense: (-sense.count, sense.rank)):
        members[sense.synset].append(sense)
    return {
        synset: group
        for synset, group in sorted(members.items())
        if any(
            sense.written or sense_counts[sense.lemma] > 1 or (sense.lemma.isalpha() and not sense.proper)
            for sense in group
        )
        or group[0].pos != "noun"
        or group[0].count
    }


def _compact(examples: list[Example], synsets: dict[int, list[Sense]]) -> None:
    """Keeps the targets that offer a choice, and makes equal things one object, which is pickled once."""
    shared = {sense.id: sense for group in synsets.values() for sense in group}
    token = cache(lambda form, shape: Token(0, 0, form, shape))
    parts = cache(lambda numbers: numbers)
    listed = cache(lambda senses: tuple(shared[sense.id] for sense in senses if sense.id in shared))
    for example in examples:
        example.tokens = [token(each.form, each.shape) for each in example.tokens]
        targets = (
            Target(parts(each.parts), listed(each.candidates), listed(each.senses))
            for each in example.targets
        )
        example.targets = [
            new
            for old, new in zip(example.targets, targets, strict=True)
            if len(new.candidates) > max(len(new.senses), 1)
            and (not set(new.senses).isdisjoint(new.candidates) if old.senses else len(old.parts) == 1)
        ]


def prepare(with_clues: bool) -> None:
    synsets, examples = _synsets(), all_examples()
    add_unlabelled(examples, (group[0].definition for group in synsets.values()))
    if with_clues:
        examples += marked_examples("clues", WORK, "tagged-by-clues.tsv")
    _compact(examples, synsets)
    definitions = {
        synset: f"{', '.join(sense.lemma for sense in group[:SYNONYMS_NAMED])}: {group[0].definition}"
        for synset, group in synsets.items()
    }
    relations = {
        synset: tuple((sys.intern(kind), other) for kind, other in lexicon.related(synset))
        for synset in synsets
    }
    PREPARED.write_bytes(lzma.compress(pickle.dumps(Prepared(examples, definitions, relations)), preset=2))
    kinds = Counter((each.source, bool(target.senses)) for each in examples for target in each.targets)
    print(sum(len(each.tokens) for each in examples), "tokens; targets, labelled and not:", dict(kinds))


if __name__ == "__main__":
    prepare("--with-clues" in sys.argv)
