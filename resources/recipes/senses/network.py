"""The bi-encoder: one side reads a passage, the other a sense's frozen embedding."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, gelu, normalize
from transformers import AutoModel

from reader.language.pieces import ROLES, TAGS
from reader.language.tokens import Shape
from resources.recipes.senses.batches import NO_LABEL, Batch
from resources.recipes.senses.definitions import main_axes
from resources.recipes.senses.places import BASE_MODEL

WIDTH = 256
DROPOUT = 0.1
# Hiding some pieces makes the model read the context, and not only remember it.
HIDDEN_SHARE = 0.04
MASK_PIECE = 103
TAG_WEIGHT = 0.4
# Telling a sense from other words' senses, too, teaches what a definition says about a context.
OTHER_WORDS_WEIGHT = 0.1
# A batch's loss is its sum over this, so that a label counts the same in a sparse batch as in a dense one.
LABELS_A_BATCH = 200


class PassageEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Dropout inside the layers costs a fifth of a CPU step, so only the heads have it.
        self.base = AutoModel.from_pretrained(
            BASE_MODEL, hidden_dropout_prob=0, attention_probs_dropout_prob=0, add_pooling_layer=False
        )
        self.base.embeddings.word_embeddings.requires_grad_(False)
        hidden = self.base.config.hidden_size
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(len(Shape), hidden), freeze=False)
        self.word = nn.Linear(hidden, WIDTH)
        self.passage = nn.Linear(hidden, WIDTH, bias=False)
        self.tags = nn.Linear(hidden, len(TAGS))
        self.roles = nn.Linear(hidden, len(ROLES))

    def forward(self, pieces: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A vector, tag scores and role scores for each piece."""
        is_real = pieces > 0
        pieces = pieces.masked_fill(torch.rand(pieces.shape) < HIDDEN_SHARE * self.training, MASK_PIECE)
        embedded = self.base.embeddings.word_embeddings(pieces) + self.shapes(shapes)
        states = self.base(inputs_embeds=embedded, attention_mask=is_real).last_hidden_state
        mean = (states * is_real[..., None]).sum(1, keepdim=True) / is_real.sum(1)[:, None, None]
        states = dropout(states, DROPOUT, self.training)
        return self.word(states) + self.passage(mean), self.tags(states), self.roles(states)


class SenseEncoder(nn.Module):
    def __init__(self, features: Tensor) -> None:
        super().__init__()
        # Unit vectors have small entries; this brings them to the scale that the layers expect.
        self.features = features * 10
        self.direct = nn.Linear(features.shape[1], WIDTH, bias=False)
        self.hidden = nn.Linear(features.shape[1], 2 * WIDTH)
        self.correction = nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, rows: Tensor) -> Tensor:
        features = dropout(self.features[rows], DROPOUT, self.training)
        return normalize(self.direct(features) + self.correction(gelu(self.hidden(features))), dim=-1)


class BiEncoder(nn.Module):
    def __init__(self, features: Tensor) -> None:
        super().__init__()
        self.passages = PassageEncoder()
        self.senses = SenseEncoder(features)
        self.log_sharpness = nn.Parameter(torch.tensor(2.7))
        self.prior_weight = nn.Parameter(torch.tensor(0.9))
        self._start_in_shared_space(features)

    @torch.no_grad()
    def _start_in_shared_space(self, features: Tensor) -> None:
        """The base model already puts a word near its definition: keep that, for senses never seen."""
        own, around = features.tensor_split([self.passages.word.in_features], dim=1)
        axes = main_axes(own, WIDTH)
        # The neighbours start as what they can tell of the same vector.
        estimate = torch.linalg.solve(
            around.T @ around + 10 * torch.eye(around.shape[1]), around.T @ (own @ axes)
        )
        self.passages.word.weight.copy_(axes.T)
        self.passages.passage.weight.copy_(axes.T * 0.5)
        self.senses.direct.weight.copy_(torch.vstack([axes * 0.5, estimate]).T)
        self.senses.correction.weight.zero_()

    def forward(self, batch: Batch) -> Tensor:
        """The loss."""
        vectors, tags, roles = self.passages(batch.pieces, batch.shapes)
        words = normalize(vectors.flatten(0, 1)[batch.ends].sum(1), dim=-1)
        rows, places = batch.candidates.clamp(min=0).unique(return_inverse=True)
        similarity = words * self.log_sharpness.exp() @ self.senses(rows).T
        scores = similarity.gather(1, places) + batch.priors * self.prior_weight
        among_own = scores.masked_fill(batch.candidates < 0, -1e4).log_softmax(1)
        among_all = similarity.log_softmax(1).gather(1, places)
        shares = batch.right / batch.right.sum(1, keepdim=True).clamp(min=1)
        loss = -((among_own + OTHER_WORDS_WEIGHT * among_all) * shares).sum(1) @ batch.weights
        for guess, right in ((tags, batch.tags), (roles, batch.roles)):
            tagging = cross_entropy(
                guess.flatten(0, 1), right.flatten(), ignore_index=NO_LABEL, reduction="sum"
            )
            loss = loss + TAG_WEIGHT * tagging
        return loss / LABELS_A_BATCH
