"""Fits how far corrections reach, for the present model: `python -m resources.recipes.corrections`.

A simulated reader goes through the held-out part of SemCor and corrects every wrong sense.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from reader.books.book import Paragraph
from reader.glossing.corrections.corrector import LATEST_LESSONS
from reader.glossing.corrections.following import (
    TITLED,
    UNTITLED,
    WEIGHTS_FILE,
    Judge,
    Lesson,
    Proposal,
    likeness,
    proposals,
)
from reader.glossing.profile import Profile
from reader.glossing.uses import Use
from reader.glossing.word import Word
from reader.language.quotes import quote
from reader.language.tokens import Shape
from reader.lexicon.sense import Sense
from reader.reading.analysed_text import AnalysedText
from reader.reading.glosser import MODELS, Glosser

ROUNDS = 2
PENALTY = 20
THRESHOLDS = tuple(step / 40 for step in range(22, 39))
MOST_SPOILED = 0.009
"""Of all right answers. The aim is under 1%, on text that the threshold was not chosen on."""
TWIN_QUANTILE = 0.5


class Item(NamedTuple):
    word: Word
    """As analysis found it."""
    senses: tuple[Sense, ...]
    """As the card lists them."""
    use: Use
    right: frozenset[str]
    source: str


def held_out_items(glosser: Glosser) -> Iterator[Item]:
    from resources.recipes.senses.corpora import semcor_examples

    # The last files, in which only verbs were labelled, are no fair sample of what a reader corrects.
    fully_labelled = takewhile(lambda example: example.source == "semcor", semcor_examples())
    examples = [each for each in fully_labelled if each.held_out]
    labelled = Counter(sense for each in examples for target in each.targets for sense in target.senses)

    def unseen(sense: Sense) -> Sense:
        """WordNet's counts include these very labels, which would give the answers away."""
        return sense._replace(count=max(sense.count - labelled[sense], 0))

    for example in examples:
        text, spans = "", []
        for token in example.tokens:
            spans.append((len(text), len(text + token.form)))
            text += (token.form.capitalize() if token.shape == Shape.CAPITALISED else token.form) + " "
        analysed = AnalysedText([Paragraph(text)], glosser)
        for target in example.targets:
            span = spans[target.parts[0]]
            shown, word = analysed.explain(0, *span, Profile(0)), analysed.word_at(0, *span)
            if shown and word and any(ranked.sense in target.senses for ranked in shown.senses):
                yield Item(
                    word._replace(odds=tuple((unseen(sense), odds) for sense, odds in word.odds)),
                    tuple(unseen(ranked.sense) for ranked in shown.senses),
                    glosser.tailor.uses.describe(quote(text, word.start, word.end)),
                    frozenset(sense.key for sense in target.senses),
                    example.document,
                )


def replay(
    items: Iterable[Item], judge: Judge, glosser: Glosser
) -> tuple[Counter[str], list[tuple[Proposal, bool]]]:
    """The counts, and each proposal on which the reader and the model disagreed, with who was right."""
    taught: dict[str, list[tuple[int, Sense, str, Item]]] = defaultdict(list)
    counts: Counter[str] = Counter()
    disputes = []
    for number, item in enumerate(items):
        shown, was_right = item.senses[0], item.senses[0].key in item.right
        earlier = sorted(each for lemma in {sense.lemma for sense in item.senses} for each in taught[lemma])
        lessons = [
            Lesson(sense, rejected, other.use, other.source == item.source)
            for _, sense, rejected, other in earlier[-LATEST_LESSONS:]
            if sense in item.senses
        ]
        counts["right"] += was_right
        if lessons:
            options = list(proposals(item.word, item.use, lessons, glosser.first_pass))
            disputes += [
                (each, not was_right) for each in options if (each.sense.key in item.right) != was_right
            ]
            shown = (judge.choose(options) or (shown,))[0]
            counts["wrong"] += not was_right
            counts["fixed"] += not was_right and shown.key in item.right
            counts["spoiled"] += was_right and shown.key not in item.right
        if shown.key not in item.right:
            sense = next(sense for sense in item.senses if sense.key in item.right)
            taught[sense.lemma].append((number, sense, shown.key, item))
    return counts, disputes


def _twin_likeness(items: list[Item]) -> float:
    """How alike two uses of one word in one sense typically are."""
    last: dict[tuple[str, frozenset[str]], Use] = {}
    likenesses = []
    for item in items:
        if earlier := last.get((item.use.form, item.right)):
            likenesses.append(likeness(earlier, item.use))
        last[item.use.form, item.right] = item.use
    return round(float(np.quantile(likenesses, TWIN_QUANTILE)), 3)


def _weights(disputes: list[tuple[Proposal, bool]]) -> dict[str, float]:
    """Fitted on standardised features, so that the penalty treats them alike."""
    table = np.array([list(proposal.features.values()) for proposal, _ in disputes], float)
    centre, spread = table.mean(axis=0), table.std(axis=0) + 1e-9
    model = LogisticRegression(alpha=PENALTY).fit((table - centre) / spread, [won for _, won in disputes])
    slopes = model.coef_[0] / spread
    weights = dict(zip(disputes[0][0].features, slopes.round(3).tolist(), strict=True))
    return weights | {"constant": round(float(model.intercept_[0] - slopes @ centre), 3)}


def fit(items: list[Item], glosser: Glosser) -> Judge:
    """What gets corrected depends on what followed, so fitting and replaying take turns."""
    judge = Judge({}, 0.7, _twin_likeness(items))
    for _ in range(ROUNDS):
        judge = judge._replace(weights=_weights(replay(items, judge, glosser)[1]))
    for least in THRESHOLDS:
        counts = replay(items, judge := judge._replace(least=least), glosser)[0]
        fixed, spoiled = counts["fixed"] / counts["wrong"], counts["spoiled"] / counts["right"]
        print(f"from {least}: {fixed:.1%} of {counts['wrong']} fixed, {spoiled:.2%} of all spoiled")
        if spoiled < MOST_SPOILED:
            break
    return judge


def main() -> None:
    glosser = Glosser()
    items = list(held_out_items(glosser))
    kinds = {TITLED: items, UNTITLED: [item._replace(source="") for item in items]}
    judges = {kind: fit(own, glosser)._asdict() for kind, own in kinds.items()}
    (MODELS / WEIGHTS_FILE).write_text(json.dumps(judges, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
