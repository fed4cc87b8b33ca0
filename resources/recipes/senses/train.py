"""Trains and exports the two shipped networks, on a GPU: `python -m resources.recipes.senses.train`.

A first bi-encoder proposes senses. A large cross-encoder, the teacher, learns to choose among them, and
labels far more text than people have. The shipped bi-encoder and cross-encoder then learn from both.
"""

import gc
import lzma
import pickle
import random
from functools import partial

import torch
from torch import Tensor

from reader.glossing.second_look import MOST_CONTENDERS
from reader.language.comparer import Layout, lay_out
from resources.recipes.senses import labels as tables
from resources.recipes.senses.batches import Batch, passage_batches, to_pieces
from resources.recipes.senses.example import BALANCED_SOURCES, UNLABELLED_SOURCE, Prepared
from resources.recipes.senses.export import export_comparer, export_encoder
from resources.recipes.senses.features import sense_features
from resources.recipes.senses.fitting import DEVICE, Phase, fit
from resources.recipes.senses.labels import OPTIONS, Labels
from resources.recipes.senses.network import BiEncoder, CrossEncoder
from resources.recipes.senses.places import BASE_MODEL, PREPARED, TEACHER_MODEL, WORK
from resources.recipes.senses.questions import LayOut, Questions, question_batches, teacher_layout

PROPOSER = Phase("proposer", 1200, 3e-4, 1e-3)
TEACHER = Phase("teacher", 3600, 2.5e-5, 3e-4)
ENCODER = Phase("encoder", 7000, 4e-4, 1e-3)
COMPARER = Phase("comparer", 8000, 4e-4, 1e-3)
TEACHER_PIECES, COMPARER_PIECES, JUDGING_PIECES = 12_000, 32_000, 48_000
TEACHER_USES, COMPARER_USES = 12, 20
# Where the proposer is surer than this, its guess stands as the label.
SURE = 0.95


class Training:
    def __init__(self, prepared: Prepared) -> None:
        self.prepared = prepared
        self.targets = [(example, target) for example in prepared.examples for target in example.targets]
        self.known = tables.known_labels(self.targets)
        self.is_labelled = self.known.options[:, 0] >= 0
        self.is_held_out = torch.tensor([example.held_out for example, _ in self.targets], device=DEVICE)
        self.held_out = _numbers(self.is_held_out)
        self.labelled = _numbers(self.is_labelled & ~self.is_held_out)
        self.features = sense_features(prepared)
        kinds = [
            "aside" if each.held_out else "raw" if each.source == UNLABELLED_SOURCE else "labelled"
            for each in prepared.examples
        ]
        self.batches = {
            kind: passage_batches(prepared, [each == kind for each in kinds]) for kind in set(kinds)
        }

    def report(self, title: str, labels: Labels) -> None:
        tables.report(title, labels, self.known, self.targets, self.held_out)

    @torch.no_grad()
    def guesses(self, model: BiEncoder, batches: list[Batch]) -> Labels:
        found = Labels(torch.full_like(self.known.options, -1), torch.zeros_like(self.known.odds))
        for batch in batches:
            odds, options = model(batch)[0].topk(min(OPTIONS, batch.candidates.shape[1]))
            found.options[batch.numbers, : odds.shape[1]] = options.masked_fill(odds < -1e3, -1)
            found.odds[batch.numbers, : odds.shape[1]] = odds.exp()
        return found

    def bi_encoder(self, phase: Phase, labels: Labels, batches: list[Batch]) -> BiEncoder:
        model = BiEncoder(self.features).to(DEVICE)
        fit(model, phase, batches, partial(model.loss, labels))
        self.report(phase.name, self.guesses(model, self.batches["aside"]))
        return model

    def questions(self, numbers: list[int], labels: Labels, layout: LayOut, pieces: int) -> list[Questions]:
        options = labels.options.cpu().numpy()

        def layout_of(number: int) -> Layout:
            example, target = self.targets[number]
            senses = [target.candidates[place] for place in options[number] if place >= 0]
            return layout(example.tokens, target.parts, senses)

        return question_batches(numbers, layout_of, pieces)

    def cross_encoder(
        self, name: str, phase: Phase, labels: Labels, batches: list[Questions]
    ) -> CrossEncoder:
        model = CrossEncoder(name).to(DEVICE)
        fit(model, phase, batches, partial(model.loss, labels))
        return model

    @torch.no_grad()
    def scores(self, model: CrossEncoder, batches: list[Questions]) -> Tensor:
        found = torch.zeros_like(self.known.odds)
        for batch in batches:
            found[batch.numbers] = model(batch)
        return found

    def weighed(self, title: str, guesses: Labels, scores: Tensor) -> Labels:
        natural = [each for each in self.held_out if self.targets[each][0].source not in BALANCED_SOURCES]
        weights = tables.best_mix(guesses, scores, self.known, natural)
        self.report(f"{title} alone", tables.mixed(guesses, scores, (0, 1)))
        self.report(f"{title} mixed {weights}", both := tables.mixed(guesses, scores, weights))
        return both

    def teacher_scores(self, guesses: Labels, asked: list[int]) -> Tensor:
        saved = WORK / "teacher-scores.pt"
        if not saved.exists():
            layout = teacher_layout(self.prepared.definitions)
            lessons = tables.among_rivals(self.known, tables.plausible(guesses, at_least=3))
            numbers = tables.capped(self.targets, self.labelled, TEACHER_USES)
            batches = self.questions(numbers, lessons, layout, TEACHER_PIECES)
            teacher = self.cross_encoder(TEACHER_MODEL, TEACHER, lessons, batches)
            batches = self.questions(asked, tables.plausible(guesses, at_least=2), layout, JUDGING_PIECES)
            print(f"The teacher labels {len(asked)} words, in {len(batches)} batches", flush=True)
            torch.save(self.scores(teacher, batches), saved)
        return torch.load(saved)

    def run(self) -> None:
        proposer = self.bi_encoder(PROPOSER, self.known, self.batches["labelled"])
        guesses = self.guesses(proposer, [batch for group in self.batches.values() for batch in group])
        is_asked = (~self.is_labelled & (guesses.odds[:, 0] < SURE)) | self.is_held_out
        scores = self.teacher_scores(guesses, _numbers(is_asked))
        contenders = tables.plausible(guesses, at_least=2)
        taught = self.weighed("teacher", contenders, scores).where(is_asked, guesses)

        batches = 2 * self.batches["labelled"] + self.batches["raw"]
        encoder = self.bi_encoder(ENCODER, self.known.where(self.is_labelled, taught), batches)
        export_encoder(encoder, list(self.prepared.definitions))

        # The comparer copies the teacher's own scores, and so stays as blind to commonness.
        rivals = tables.among_rivals(self.known, tables.plausible(guesses, 3, MOST_CONTENDERS))
        copied = tables.mixed(tables.plausible(guesses, 2, MOST_CONTENDERS), scores, (0, 1))
        lessons, layout = rivals.where(self.is_labelled, copied), partial(lay_out, to_pieces)
        numbers = tables.capped(self.targets, self.labelled, COMPARER_USES) + _numbers(
            is_asked & ~self.is_held_out
        )
        comparer = self.cross_encoder(
            BASE_MODEL, COMPARER, lessons, self.questions(numbers, lessons, layout, COMPARER_PIECES)
        )
        export_comparer(comparer)
        final = tables.plausible(self.guesses(encoder, self.batches["aside"]), 2, MOST_CONTENDERS)
        self.weighed(
            "comparer",
            final,
            self.scores(comparer, self.questions(self.held_out, final, layout, JUDGING_PIECES)),
        )


def _numbers(chosen: Tensor) -> list[int]:
    return chosen.nonzero()[:, 0].tolist()


def load() -> Training:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    torch.backends.cuda.enable_cudnn_sdp(False)  # It would plan anew for every shape of batch.
    # Millions of objects that never die would be scanned again and again, in every forked process too.
    gc.disable()
    return Training(pickle.loads(lzma.decompress(PREPARED.read_bytes())))


if __name__ == "__main__":
    load().run()
