"""Embeds each synset's definition with frozen models."""

from collections import Counter, defaultdict
from itertools import groupby

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from resources.recipes.senses.workspace import BASE_MODEL, WORK, lexicon

# Senses are embedded once, before shipping, so they can have a model too large to ship.
LARGE_MODEL = "sentence-transformers/all-mpnet-base-v2"
LARGE_MODEL_AXES = 384
NEIGHBOUR_AXES = 384
LONGEST_DEFINITION = 36
SYNONYMS_NAMED = 4
BATCH = 48


def _texts() -> dict[int, str]:
    """By synset, leaving out names and Latin species, which no word is ever confused with."""
    senses = lexicon.all_senses()
    sense_counts = Counter(sense.lemma for sense in senses)
    members = defaultdict(list)
    for sense in sorted(senses, key=lambda sense: (-sense.count, sense.rank)):
        members[sense.synset].append(sense)
    return {
        synset: f"{', '.join(sense.lemma for sense in group[:SYNONYMS_NAMED])}: {group[0].definition}"
        for synset, group in members.items()
        if any(
            sense.written or sense_counts[sense.lemma] > 1 or (sense.lemma.isalpha() and not sense.proper)
            for sense in group
        )
        or group[0].pos != "noun"
        or group[0].count
    }


@torch.inference_mode()
def _embed(texts: dict[int, str], name: str) -> dict[int, np.ndarray]:
    model = AutoModel.from_pretrained(name).bfloat16().eval()
    encoded = AutoTokenizer.from_pretrained(name)(
        list(texts.values()), truncation=True, max_length=LONGEST_DEFINITION
    )
    pieces = dict(zip(texts, encoded["input_ids"], strict=True))
    vectors: dict[int, np.ndarray] = {}
    for _, group in groupby(
        sorted(pieces, key=lambda synset: len(pieces[synset])), lambda synset: len(pieces[synset])
    ):
        synsets = list(group)
        for start in range(0, len(synsets), BATCH):
            batch = synsets[start : start + BATCH]
            means = model(torch.tensor([pieces[synset] for synset in batch]))[0].float().mean(1)
            vectors.update(zip(batch, torch.nn.functional.normalize(means).numpy(), strict=True))
    return vectors


def _definition_vectors(texts: dict[int, str], name: str) -> np.ndarray:
    """A centred row for each synset, in order. What has been embedded before is kept."""
    saved = WORK / f"{name.partition('/')[2]}.npz"
    vectors = {}
    if saved.exists():
        with np.load(saved) as file:
            vectors = dict(zip(file["synsets"].tolist(), file["vectors"], strict=True))
    if missing := {synset: text for synset, text in texts.items() if synset not in vectors}:
        vectors |= _embed(missing, name)
        np.savez(saved, synsets=list(vectors), vectors=np.array(list(vectors.values())))
    table = np.array([vectors[synset] for synset in sorted(texts)])
    return table - table.mean(axis=0)


def main_axes(table: np.ndarray, count: int) -> np.ndarray:
    """The directions in which the rows vary most, as columns."""
    return np.linalg.eigh(table.T @ table).eigenvectors[:, -count:]


def _reduced(table: np.ndarray, count: int, name: str) -> np.ndarray:
    """The axes are kept, so that senses can be added between the stages of training."""
    saved = WORK / f"{name}-axes.npy"
    if not saved.exists():
        np.save(saved, main_axes(table, count))
    return table @ np.load(saved)


def sense_features() -> tuple[dict[int, int], np.ndarray]:
    """Each synset's row, and the rows: its definition by each model, then its WordNet neighbours' mean."""
    texts = _texts()
    rows = {synset: row for row, synset in enumerate(sorted(texts))}
    large = _reduced(_definition_vectors(texts, LARGE_MODEL), LARGE_MODEL_AXES, "large")
    own = np.hstack([_definition_vectors(texts, BASE_MODEL), large])
    around = own.copy()
    for synset, row in rows.items():
        by_kind = defaultdict(list)
        for kind, other in lexicon.related(synset):
            if other in rows:
                by_kind[kind].append(rows[other])
        if by_kind:
            around[row] = np.mean([own[others].mean(axis=0) for others in by_kind.values()], axis=0)
    return rows, np.hstack([own, _reduced(around, NEIGHBOUR_AXES, "neighbours")])


if __name__ == "__main__":
    print(len(sense_features()[0]), "definitions embedded")
