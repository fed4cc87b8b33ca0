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
from reader.glossing.corrections.following import WEIGHTS_FILE, Judge, Lesson, Proposal, proposals
from reader.glossing.profile import Profile
from reader.glossing.uses import Use
from reader.glossing.word import Word
from reader.language.quotes import quote
from reader.language.tokens import Shape
from reader.lexicon.sense import Sense
from reader.reading.analysed_text import AnalysedText
from reader.reading.glosser import MODELS, Glosser

ROUNDS = 3
THRESHOLDS = (0.55, 0.6, 0.625, 0.65, 0.675, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
MOST_SPOILED = 0.009
"""Of all right answers. The aim is under 1%, on text that the threshold was not chosen on."""
TWIN_QUANTILE = 0.5


class Item(NamedTuple):
    word: Word
    use: Use
    right: tuple[Sense, ...]


def held_out_items(glosser: Glosser) -> Iterator[Item]:
    from resources.recipes.senses.corpora import semcor_examples

    # The last files, in which only verbs were labelled, are no fair sample of what a reader corrects.
    fully_labelled = takewhile(lambda example: example.source == "semcor", semcor_examples())
    for example in (each for each in fully_labelled if each.held_out):
        text, spans = "", []
        for token in example.tokens:
            spans.append((len(text), len(text + token.form)))
            text += (token.form.capitalize() if token.shape == Shape.CAPITALISED else token.form) + " "
        analysed = AnalysedText([Paragraph(text)], glosser)
        for target in example.targets:
            span = spans[target.parts[0]]
            shown = analysed.explain(0, *span, Profile(0))
            word = next((word for word in analysed.words()[0] if word.touches([span])), None)
            if shown and word and any(ranked.sense in target.senses for ranked in shown.senses):
                odds = tuple((ranked.sense, ranked.probability) for ranked in shown.senses)
                use = glosser.tailor.uses.describe(quote(text, word.start, word.end))
                yield Item(word._replace(odds=odds), use, target.senses)


def replay(
    items: Iterable[Item], judge: Judge, glosser: Glosser
) -> tuple[Counter[str], list[tuple[Proposal, bool]]]:
    """The counts, and each proposal on which the reader and the model disagreed, with who was right."""
    taught: dict[str, list[Lesson]] = defaultdict(list)
    counts: Counter[str] = Counter()
    disputes = []
    for word, use, right in items:
        shown = own = word.odds[0][0]
        senses = [sense for sense, _ in word.odds]
        lemmas = dict.fromkeys(sense.lemma for sense in senses)
        lessons = [lesson for lemma in lemmas for lesson in taught[lemma] if lesson.sense in senses]
        if lessons:
            options = list(proposals(word, use, lessons[-LATEST_LESSONS:], glosser.first_pass.neural))
            disputes += [
                (each, each.sense in right) for each in options if (each.sense in right) != (own in right)
            ]
            shown = (judge.choose(options if judge.weights else ()) or (own,))[0]
            counts["wrong"] += own not in right
            counts["fixed"] += own not in right and shown in right
            counts["spoiled"] += own in right and shown not in right
        if shown not in right:
            sense = next(sense for sense in senses if sense in right)
            taught[sense.lemma].append(Lesson(sense, shown.key, use))
    return counts, disputes


def _twin_likeness(items: list[Item]) -> float:
    """How alike two uses of one word in one sense typically are."""
    last: dict[tuple[str, Sense], Use] = {}
    likenesses = []
    for _, use, right in items:
        if earlier := last.get((use.form, right[0])):
            likenesses.append(earlier.vector @ use.vector)
        last[use.form, right[0]] = use
    return round(float(np.quantile(likenesses, TWIN_QUANTILE)), 3)


def fit(items: list[Item], glosser: Glosser) -> Judge:
    """What gets corrected depends on what followed, so fitting and replaying take turns."""
    judge = Judge([], 0.7, _twin_likeness(items))
    all_right = sum(word.odds[0][0] in right for word, _, right in items)
    for _ in range(ROUNDS):
        disputes = replay(items, judge, glosser)[1]
        model = LogisticRegression(alpha=0.1, fit_intercept=False, max_iter=2000)
        model.fit([proposal.features for proposal, _ in disputes], [won for _, won in disputes])
        judge = judge._replace(weights=model.coef_[0].round(3).tolist())
    for least in THRESHOLDS:
        counts = replay(items, judge := judge._replace(least=least), glosser)[0]
        fixed, spoiled = counts["fixed"] / counts["wrong"], counts["spoiled"] / all_right
        print(f"from {least}: {fixed:.1%} of {counts['wrong']} fixed, {spoiled:.2%} of {all_right} spoiled")
        if spoiled < MOST_SPOILED:
            break
    return judge


def main() -> None:
    glosser = Glosser()
    judge = fit(list(held_out_items(glosser)), glosser)
    (MODELS / WEIGHTS_FILE).write_text(json.dumps(judge._asdict()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
