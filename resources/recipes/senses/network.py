"""The two networks. The bi-encoder reads passages and senses apart; the cross-encoder reads them together."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from transformers import AutoModel

from reader.language.comparer import MARKED
from reader.language.pieces import ROLES, TAGS
from reader.language.tokens import Shape
from resources.recipes.senses.definitions import main_axes
from resources.recipes.senses.workspace import BASE_MODEL

WIDTH = 256
DROPOUT = 0.1


def _base_model() -> Any:
    # Dropout inside the layers costs a fifth of a CPU step, so only the heads have it.
    model = AutoModel.from_pretrained(
        BASE_MODEL,
        hidden_dropout_prob=0,
        attention_probs_dropout_prob=0,
        add_pooling_layer=False,
        attn_implementation="eager",  # In bfloat16 on a CPU it is the faster.
    )
    model.embeddings.word_embeddings.requires_grad_(False)
    return model


class PassageEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.base = _base_model()
        hidden = self.base.config.hidden_size
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(len(Shape), hidden), freeze=False)
        self.dropout = nn.Dropout(DROPOUT)
        self.word = nn.Linear(hidden, WIDTH)
        self.passage = nn.Linear(hidden, WIDTH, bias=False)
        self.tags = nn.Linear(hidden, len(TAGS))
        self.roles = nn.Linear(hidden, len(ROLES))

    def forward(
        self, pieces: Tensor, shapes: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """A vector, tag scores and role scores for each piece."""
        embedded = self.base.embeddings.word_embeddings(pieces) + self.shapes(shapes)
        states = self.base(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        weights = torch.ones_like(states[..., :1]) if mask is None else mask[..., None].float()
        mean = (states * weights).sum(1, keepdim=True) / weights.sum(1, keepdim=True)
        states = self.dropout(states)
        return self.word(states) + self.passage(mean), self.tags(states), self.roles(states)


class SenseEncoder(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.direct = nn.Linear(features, WIDTH, bias=False)
        self.hidden = nn.Linear(features, 3 * WIDTH)
        self.correction = nn.Linear(3 * WIDTH, WIDTH)

    def forward(self, features: Tensor) -> Tensor:
        # Unit vectors have small entries; this brings them to the scale that the layers expect.
        scaled = features * 10
        if self.training:
            # One mask for all rows: it is quicker, and rivals are compared on the same features.
            scaled = scaled * nn.functional.dropout(torch.ones(features.shape[1]), DROPOUT)
        return normalize(
            self.direct(scaled) + self.correction(nn.functional.gelu(self.hidden(scaled))), dim=-1
        )


class BiEncoder(nn.Module):
    def __init__(self, features: np.ndarray) -> None:
        super().__init__()
        self.passages = PassageEncoder()
        self.senses = SenseEncoder(features.shape[1])
        self.log_sharpness = nn.Parameter(torch.tensor(2.7))
        self.prior_weight = nn.Parameter(torch.tensor(0.7))
        self._start_in_shared_space(features)

    @torch.no_grad()
    def _start_in_shared_space(self, features: np.ndarray) -> None:
        """The base model already puts a word near its definition: keep that, for senses never seen."""
        by_base_model = features[:, : self.passages.word.in_features]
        axes = main_axes(by_base_model, WIDTH)
        # The other features start as what they can tell of the same vector.
        others = features[:, len(axes) :]
        ridge = others.T @ others + 10 * np.eye(others.shape[1], dtype=np.float32)
        estimate = np.linalg.solve(ridge, others.T @ (by_base_model @ axes))
        self.passages.word.weight.copy_(torch.from_numpy(axes.T))
        self.passages.passage.weight.copy_(torch.from_numpy(axes.T * 0.5))
        self.senses.direct.weight.copy_(torch.from_numpy(np.vstack([axes * 0.5, estimate]).T))
        self.senses.correction.weight.zero_()


class CrossEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.base = _base_model()
        hidden = self.base.config.hidden_size
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(len(Shape), hidden), freeze=False)
        self.word = nn.Linear(hidden, WIDTH)
        nn.init.normal_(self.shapes.weight[MARKED].data, std=0.03)
        self.verdict = nn.Linear(hidden, 1)
        nn.init.zeros_(self.verdict.weight)
        self.log_sharpness = nn.Parameter(torch.tensor(2.5))

    def forward(
        self, pieces: Tensor, shapes: Tensor, positions: Tensor, mask: Tensor, pooling: Tensor
    ) -> Tensor:
        """A score for each definition; reader.language.comparer describes the inputs."""
        embedded = self.base.embeddings.word_embeddings(pieces) + self.shapes(shapes)
        states = self.base.embeddings(inputs_embeds=embedded, position_ids=positions)
        bias = ((mask[:, None] - 1) * 1e4).bfloat16()
        states = self.base.encoder(states, attention_mask=bias).last_hidden_state
        with torch.autocast("cpu", enabled=False):
            pooled = nn.functional.dropout(pooling @ states.float(), DROPOUT, self.training)
            vectors = normalize(self.word(pooled), dim=-1)
            fits = (vectors * vectors[:, :1]).sum(-1) * self.log_sharpness.exp()
            return (fits + self.verdict(pooled)[..., 0])[:, 1:]
