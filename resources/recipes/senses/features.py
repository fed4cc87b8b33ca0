"""Describes each synset by frozen embeddings of its definition and of its WordNet neighbours'."""

from collections import defaultdict

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer

from resources.recipes.senses.example import Prepared
from resources.recipes.senses.fitting import DEVICE
from resources.recipes.senses.places import BASE_MODEL, DEFINITION_MODEL

NEIGHBOUR_AXES = 512
LONGEST_DEFINITION = 48
BATCH = 1024


def main_axes(table: Tensor, count: int) -> Tensor:
    """The directions in which the rows vary most, as columns."""
    return torch.linalg.eigh(table.T @ table).eigenvectors[:, -count:]


def _embedded(texts: list[str], name: str) -> Tensor:
    """A centred row for each."""
    model, tokenizer = AutoModel.from_pretrained(name).to(DEVICE).eval(), AutoTokenizer.from_pretrained(name)
    rows = []
    for start in range(0, len(texts), BATCH):
        inputs = tokenizer(
            texts[start : start + BATCH], padding=True, truncation=True, max_length=LONGEST_DEFINITION
        )
        pieces, mask = (torch.tensor(inputs[part], device=DEVICE) for part in ("input_ids", "attention_mask"))
        with torch.autocast("cuda"):
            states = model(pieces, mask)[0]
        rows.append(normalize((states.float() * mask[..., None]).sum(1)))
    table = torch.cat(rows)
    return table - table.mean(0)


@torch.no_grad()
def sense_features(prepared: Prepared) -> Tensor:
    """A row for each synset. The base model's embedding comes first."""
    texts = list(prepared.definitions.values())
    own = torch.hstack([_embedded(texts, name) for name in (BASE_MODEL, DEFINITION_MODEL)])
    rows = {synset: row for row, synset in enumerate(prepared.definitions)}
    links: list[tuple[int, int, float]] = []
    for synset, row in rows.items():
        by_kind = defaultdict(list)
        for kind, other in prepared.relations[synset]:
            if other in rows:
                by_kind[kind].append(rows[other])
        # Each kind of relation counts the same, however many hyponyms there are.
        groups = list(by_kind.values()) or [[row]]
        links += [(row, other, 1 / len(group) / len(groups)) for group in groups for other in group]
    sources, others, shares = (torch.tensor(column, device=DEVICE) for column in zip(*links, strict=True))
    around = torch.zeros_like(own).index_add_(0, sources, own[others] * shares[:, None])
    return torch.hstack([own, around @ main_axes(around, NEIGHBOUR_AXES)])
