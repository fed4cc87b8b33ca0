"""Finds, for each sense, how its labelled uses differ from the word's other uses.

`python -m resources.recipes.senses.prototypes`
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.neural import word_vector
from reader.language.encoder import Encoder, Encoding
from resources.recipes.senses.corpora import all_examples
from resources.recipes.senses.example import Example, Target
from resources.recipes.senses.places import WORK

# A sense with this many uses gets half of the full shift.
HALF_TRUST_USES = 2


def encoded(examples: Sequence[Example]) -> Iterator[tuple[Example, Encoding]]:
    with ThreadPoolExecutor(os.process_cpu_count()) as workers:
        encodings = workers.map(Encoder(WORK), (example.tokens for example in examples), buffersize=64)
        yield from zip(examples, encodings, strict=True)


def vector_of(example: Example, target: Target, encoding: Encoding) -> np.ndarray:
    return word_vector(Context(example.tokens, range(len(example.tokens)), target.parts, encoding)).copy()


def prototypes(examples: Sequence[Example]) -> dict[int, np.ndarray]:
    """By synset. The word's own mean is taken off, or any sense with a use would beat any without."""
    uses: dict[str, dict[int, list[np.ndarray]]] = defaultdict(lambda: defaultdict(list))
    for example, encoding in encoded(
        [each for each in examples if any(map(Target.is_a_choice, each.targets))]
    ):
        for target in example.targets:
            for sense in target.senses:
                uses[sense.lemma][sense.synset].append(vector_of(example, target, encoding))
    shifts, counts = defaultdict(list), defaultdict(list)
    for by_synset in uses.values():
        if len(by_synset) > 1:
            means = {synset: np.mean(vectors, axis=0) for synset, vectors in by_synset.items()}
            centre = np.mean(list(means.values()), axis=0)
            for synset, mean in means.items():
                shifts[synset].append(mean - centre)
                counts[synset].append(len(by_synset[synset]))
    return {
        synset: np.array(counts[synset]) @ shifts[synset] / (sum(counts[synset]) + HALF_TRUST_USES)
        for synset in shifts
    }


if __name__ == "__main__":
    found = prototypes([example for example in all_examples() if not example.held_out])
    np.savez(WORK / "prototypes.npz", synsets=list(found), vectors=np.array(list(found.values()), np.float32))
