"""The networks. A bi-encoder reads passages and senses apart; a cross-encoder reads them together."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, gelu, normalize
from transformers import AutoModel

from reader.language.comparer import MARKED
from reader.language.pieces import ROLES, TAGS
from reader.language.tokens import Shape
from resources.recipes.senses.batches import NO_LABEL, Batch
from resources.recipes.senses.features import main_axes
from resources.recipes.senses.labels import OPTIONS, Labels
from resources.recipes.senses.places import BASE_MODEL
from resources.recipes.senses.questions import Questions

WIDTH = 256
DROPOUT = 0.1
# Hiding some pieces makes the model read the context, and not only remember it.
HIDDEN_SHARE = 0.04
MASK_PIECE = 103
TAG_WEIGHT = 0.4
# Telling a sense from other words' senses, too, teaches what a definition says about a context.
OTHER_WORDS_WEIGHT = 0.1
# A batch's loss is its sum over this, so that a label counts the same in a sparse batch as in a dense one.
LABELS_A_BATCH = 4000
QUESTIONS_A_BATCH = 200


class Transformer(nn.Module):
    """A public model, with an embedding added for each token's shape."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.base = AutoModel.from_pretrained(name, add_pooling_layer=False)
        self.hidden = self.base.config.hidden_size
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(len(Shape), self.hidden), freeze=False)
        self.word = nn.Linear(self.hidden, WIDTH)

    def states(self, pieces: Tensor, shapes: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        """The mask says, for each piece, which pieces it may attend to."""
        embeddings = self.base.embeddings
        # RoBERTa counts positions from after its padding.
        positions = positions + getattr(embeddings, "padding_idx", -1) + 1
        with torch.autocast("cuda", torch.bfloat16):
            states = embeddings(
                inputs_embeds=embeddings.word_embeddings(pieces) + self.shapes(shapes), position_ids=positions
            )
            return self.base.encoder(states, attention_mask=mask[:, None]).last_hidden_state.float()


class PassageEncoder(Transformer):
    def __init__(self) -> None:
        super().__init__(BASE_MODEL)
        self.passage = nn.Linear(self.hidden, WIDTH, bias=False)
        self.tags = nn.Linear(self.hidden, len(TAGS))
        self.roles = nn.Linear(self.hidden, len(ROLES))

    def forward(self, pieces: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A vector, tag scores and role scores for each piece."""
        is_real = pieces > 0
        if self.training:
            pieces = pieces.masked_fill(
                torch.rand(pieces.shape, device=pieces.device) < HIDDEN_SHARE, MASK_PIECE
            )
        positions = torch.arange(pieces.shape[1], device=pieces.device).expand_as(pieces)
        states = self.states(pieces, shapes, positions, is_real[:, None])
        mean = (states * is_real[..., None]).sum(1, keepdim=True) / is_real.sum(1)[:, None, None]
        states = dropout(states, DROPOUT, self.training)
        return self.word(states) + self.passage(mean), self.tags(states), self.roles(states)


class SenseEncoder(nn.Module):
    def __init__(self, features: Tensor) -> None:
        super().__init__()
        # Unit vectors have small entries; this brings them to the scale that the layers expect.
        self.features = features * 10
        self.direct = nn.Linear(features.shape[1], WIDTH, bias=False)
        self.hidden = nn.Linear(features.shape[1], 6 * WIDTH)
        self.correction = nn.Linear(6 * WIDTH, WIDTH)
        self.own = nn.Embedding.from_pretrained(torch.zeros(len(features), WIDTH), freeze=False)

    def forward(self, rows: Tensor) -> Tensor:
        features = dropout(self.features[rows], DROPOUT, self.training)
        with torch.autocast("cuda", torch.bfloat16):
            described = self.direct(features) + self.correction(gelu(self.hidden(features)))
        # What a sense's own examples add is often left out, as many senses have none.
        return normalize(described.float() + 2 * dropout(self.own(rows), 0.5, self.training), dim=-1)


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
        by_base_model, others = features.tensor_split([self.passages.hidden], dim=1)
        axes = main_axes(by_base_model, WIDTH)
        # The other features start as what they can tell of the same vector.
        ridge = others.T @ others + 10 * torch.eye(others.shape[1], device=others.device)
        estimate = torch.linalg.solve(ridge, others.T @ (by_base_model @ axes))
        self.passages.word.weight.copy_(axes.T)
        self.passages.passage.weight.copy_(axes.T * 0.5)
        self.senses.direct.weight.copy_(torch.vstack([axes * 0.5, estimate]).T)
        self.senses.correction.weight.zero_()

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Each target's log odds among its candidates, and among all senses of the batch; the tags' loss."""
        vectors, tags, roles = self.passages(batch.pieces, batch.shapes)
        words = normalize(vectors.flatten(0, 1)[batch.ends].sum(1), dim=-1)
        similarity = words * self.log_sharpness.exp() @ self.senses(batch.rows).T
        own = similarity.gather(1, batch.candidates.clamp(min=0))
        scores = (own + batch.priors * self.prior_weight).masked_fill(batch.candidates < 0, -1e4)
        tagging = torch.stack(
            [
                cross_entropy(guess.flatten(0, 1), right.flatten(), ignore_index=NO_LABEL, reduction="sum")
                for guess, right in ((tags, batch.tags), (roles, batch.roles))
            ]
        )
        return scores.log_softmax(1), own - similarity.logsumexp(1, keepdim=True), tagging.sum()

    def loss(self, labels: Labels, batch: Batch) -> Tensor:
        among_own, among_all, tagging = self(batch)
        chosen = (among_own + OTHER_WORDS_WEIGHT * among_all).gather(
            1, labels.options[batch.numbers].clamp(min=0)
        )
        senses = -(chosen * labels.odds[batch.numbers]).sum(1) @ batch.weights
        return (senses + TAG_WEIGHT * tagging) / LABELS_A_BATCH


class CrossEncoder(Transformer):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        spread = float(self.base.embeddings.word_embeddings.weight.detach().std())
        nn.init.normal_(self.shapes.weight[MARKED].data, std=spread / 2)
        self.verdict = nn.Linear(self.hidden, 1)
        nn.init.zeros_(self.verdict.weight)
        self.log_sharpness = nn.Parameter(torch.tensor(2.5))

    def forward(self, batch: Questions) -> Tensor:
        """A score for each definition, with the mask and the pooling of reader.language.comparer."""
        readers, read = batch.owners[:, :, None], batch.owners[:, None]
        mask = (readers == read) | ((readers * read == 0) & (read >= 0))
        states = self.states(batch.pieces, batch.shapes, batch.positions, mask)
        members = read == torch.arange(OPTIONS + 1, device=read.device)[:, None]
        members[:, 0] = batch.shapes == MARKED
        pooled = dropout(members / members.sum(2, keepdim=True).clamp(min=1) @ states, DROPOUT, self.training)
        vectors = normalize(self.word(pooled), dim=-1)
        scores = (vectors * vectors[:, :1]).sum(-1) * self.log_sharpness.exp() + self.verdict(pooled)[..., 0]
        return scores.masked_fill(~members.any(2), -1e4)[:, 1:]

    def loss(self, labels: Labels, batch: Questions) -> Tensor:
        return -(self(batch).log_softmax(1) * labels.odds[batch.numbers]).sum() / QUESTIONS_A_BATCH
