"""Describes each synset by frozen embeddings of its definition and of its WordNet neighbours'."""

from collections import Counter, defaultdict
from itertools import batched, groupby

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor
from transformers import AutoTokenizer

from resources.recipes.senses.places import BASE_MODEL
from resources.recipes.senses.workspace import lexicon

# The base model in int8, which embeds the dictionary in half the time.
QUANTISED_BASE = ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
LONGEST_DEFINITION = 32
SYNONYMS_NAMED = 4
NEIGHBOUR_AXES = 256
BATCH = 48


def definition_texts() -> dict[int, str]:
    """By synset, in order, leaving out names and Latin species, which no word is ever confused with."""
    senses = lexicon.all_senses()
    sense_counts = Counter(sense.lemma for sense in senses)
    members = defaultdict(list)
    for sense in sorted(senses, key=lambda sense: (-sense.count, sense.rank)):
        members[sense.synset].append(sense)
    return {
        synset: f"{', '.join(sense.lemma for sense in group[:SYNONYMS_NAMED])}: {group[0].definition}"
        for synset, group in sorted(members.items())
        if any(
            sense.written or sense_counts[sense.lemma] > 1 or (sense.lemma.isalpha() and not sense.proper)
            for sense in group
        )
        or group[0].pos != "noun"
        or group[0].count
    }


def embedded(texts: list[str]) -> Tensor:
    model = onnxruntime.InferenceSession(hf_hub_download(*QUANTISED_BASE))
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)
    pieces = tokenizer(texts, truncation=True, max_length=LONGEST_DEFINITION)["input_ids"]
    means: dict[int, np.ndarray] = {}
    for _, group in groupby(
        sorted(enumerate(pieces), key=lambda pair: len(pair[1])), lambda pair: len(pair[1])
    ):
        for batch in batched(group, BATCH, strict=False):
            numbers, rows = zip(*batch, strict=True)
            ids = np.array(rows)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            means.update(zip(numbers, model.run(None, inputs)[0].mean(axis=1), strict=True))
    return torch.nn.functional.normalize(torch.from_numpy(np.array([means[each] for each in sorted(means)])))


def main_axes(table: Tensor, count: int) -> Tensor:
    """The directions in which the rows vary most, as columns."""
    return torch.linalg.eigh(table.T @ table).eigenvectors[:, -count:]


def neighbours(synsets: list[int], own: Tensor) -> Tensor:
    """The mean of each synset's neighbours. Each kind of relation counts the same, however many it has."""
    rows = {synset: row for row, synset in enumerate(synsets)}
    links: list[tuple[int, int, float]] = []
    for synset, row in rows.items():
        by_kind = defaultdict(list)
        for kind, other in lexicon.related(synset):
            if other in rows:
                by_kind[kind].append(rows[other])
        groups = list(by_kind.values()) or [[row]]
        links += [(row, other, 1 / len(group) / len(groups)) for group in groups for other in group]
    sources, others, shares = map(torch.tensor, zip(*links, strict=True))
    return torch.zeros_like(own).index_add_(0, sources, own[others] * shares[:, None])


def sense_features(texts: dict[int, str]) -> Tensor:
    """A row for each synset, with its own definition first."""
    own = embedded(list(texts.values()))
    own -= own.mean(0)
    around = neighbours(list(texts), own)
    return torch.hstack([own, around @ main_axes(around, NEIGHBOUR_AXES)])
