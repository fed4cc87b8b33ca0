"""Embeds each synset's definition with the frozen base model."""

from collections import Counter, defaultdict
from itertools import groupby

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from resources.recipes.senses.workspace import BASE_MODEL, THREADS, WORK, lexicon

# The base model in int8, which embeds the dictionary in half the time.
QUANTISED_BASE = ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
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


def _embed(texts: dict[int, str]) -> dict[int, np.ndarray]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = onnxruntime.InferenceSession(hf_hub_download(*QUANTISED_BASE), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE_MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(LONGEST_DEFINITION)
    pieces = {synset: tokenizer.encode(text).ids for synset, text in texts.items()}
    vectors: dict[int, np.ndarray] = {}
    for _, group in groupby(
        sorted(pieces, key=lambda synset: len(pieces[synset])), lambda synset: len(pieces[synset])
    ):
        synsets = list(group)
        for start in range(0, len(synsets), BATCH):
            batch = synsets[start : start + BATCH]
            ids = np.array([pieces[synset] for synset in batch])
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            means = model.run(None, inputs)[0].mean(axis=1)
            vectors.update(zip(batch, means / np.linalg.norm(means, axis=1, keepdims=True), strict=True))
    return vectors


def _definition_vectors() -> dict[int, np.ndarray]:
    saved = WORK / "definitions.npz"
    vectors = {}
    if saved.exists():
        with np.load(saved) as file:
            vectors = dict(zip(file["synsets"].tolist(), file["vectors"], strict=True))
    if missing := {synset: text for synset, text in _texts().items() if synset not in vectors}:
        vectors |= _embed(missing)
        np.savez(saved, synsets=list(vectors), vectors=np.array(list(vectors.values())))
    return vectors


def sense_features() -> tuple[dict[int, int], np.ndarray]:
    """Each synset's row, and the rows: its definition, then the mean of its WordNet neighbours'."""
    vectors = _definition_vectors()
    rows = {synset: row for row, synset in enumerate(sorted(vectors))}
    own = np.array([vectors[synset] for synset in rows])
    own -= own.mean(axis=0)
    around = own.copy()
    for synset, row in rows.items():
        by_kind = defaultdict(list)
        for kind, other in lexicon.related(synset):
            if other in rows:
                by_kind[kind].append(rows[other])
        if by_kind:
            around[row] = np.mean([own[others].mean(axis=0) for others in by_kind.values()], axis=0)
    return rows, np.hstack([own, around])


if __name__ == "__main__":
    print(len(_definition_vectors()), "definitions embedded")
