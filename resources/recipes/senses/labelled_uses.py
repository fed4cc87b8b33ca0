"""Encodes every labelled use: `python -m resources.recipes.senses.labelled_uses`.

A sense's prototype is how its uses differ from the word's other uses. Its exemplars are some of the uses.
"""

import os
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.exemplars import UNIT, owner_number, shortened
from reader.glossing.choosers.neural import word_vector
from reader.language.encoder import Encoder, Encoding
from reader.lexicon.sense import Sense
from resources.recipes.senses.corpora import all_examples
from resources.recipes.senses.example import Example, Target
from resources.recipes.senses.places import WORK

# A sense with this many uses gets half of the full shift.
HALF_TRUST_USES = 2
# More of either gains nothing on held-out labels.
EXEMPLAR_AXES, MOST_EXEMPLARS = 48, 24

Uses = dict[Sense, list[np.ndarray]]


def encoded(examples: Sequence[Example]) -> Iterator[tuple[Example, Encoding]]:
    with ThreadPoolExecutor(os.process_cpu_count()) as workers:
        encodings = workers.map(Encoder(WORK), (example.tokens for example in examples), buffersize=64)
        yield from zip(examples, encodings, strict=True)


def vector_of(example: Example, target: Target, encoding: Encoding) -> np.ndarray:
    return word_vector(Context(example.tokens, range(len(example.tokens)), target.parts, encoding)).copy()


def labelled_uses(examples: Sequence[Example]) -> Uses:
    uses: Uses = defaultdict(list)
    for example, encoding in encoded(
        [each for each in examples if any(map(Target.is_a_choice, each.targets))]
    ):
        for target in filter(Target.is_a_choice, example.targets):
            for sense in target.senses:
                uses[sense].append(vector_of(example, target, encoding))
    return uses


def _by_lemma(uses: Uses) -> Iterable[list[Sense]]:
    senses = defaultdict(list)
    for sense in uses:
        senses[sense.lemma].append(sense)
    return senses.values()


def write_prototypes(uses: Uses) -> None:
    """By synset. The word's own mean is taken off, or any sense with a use would beat any without."""
    shifts, counts = defaultdict(list), defaultdict(list)
    for senses in _by_lemma(uses):
        if len(senses) > 1:
            means = np.array([np.mean(uses[sense], axis=0) for sense in senses])
            for sense, shift in zip(senses, means - means.mean(axis=0), strict=True):
                shifts[sense.synset].append(shift)
                counts[sense.synset].append(len(uses[sense]))
    vectors = [
        np.array(counts[each]) @ shifts[each] / (sum(counts[each]) + HALF_TRUST_USES) for each in shifts
    ]
    np.savez(WORK / "prototypes.npz", synsets=list(shifts), vectors=np.array(vectors, np.float32))


def _telling_axes(uses: Uses) -> np.ndarray:
    """The directions in which the uses of one word differ most, as columns."""
    words = (np.vstack([uses[sense] for sense in senses]) for senses in _by_lemma(uses))
    differences = np.vstack([vectors - vectors.mean(axis=0) for vectors in words])
    return np.linalg.eigh(differences.T @ differences).eigenvectors[:, -EXEMPLAR_AXES:]


def write_exemplars(uses: Uses) -> None:
    axes, senses, draw = _telling_axes(uses), sorted(uses, key=owner_number), random.Random(0)
    kept = [draw.sample(uses[sense], min(len(uses[sense]), MOST_EXEMPLARS)) for sense in senses]
    np.save(WORK / "exemplars.npy", (shortened(np.vstack(kept), axes) * UNIT).round().astype(np.int8))
    bounds = np.cumsum([0, *map(len, kept)], dtype=np.int32)
    np.savez(WORK / "exemplar-index.npz", axes=axes, owners=list(map(owner_number, senses)), bounds=bounds)


if __name__ == "__main__":
    found = labelled_uses([example for example in all_examples() if not example.held_out])
    write_prototypes(found)
    write_exemplars(found)
