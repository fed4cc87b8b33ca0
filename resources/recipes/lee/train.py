"""Tags the novels, counts for naive Bayes, and reports each clue's precision on SemCor.

`python -m resources.recipes.lee.train`
"""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reader.glossing.choosers.lee import COUNTS_FILE
from reader.language.stop_words import STOP_WORDS
from reader.lexicon.sense import Sense
from resources.recipes.lee.clues import KINDS, Tagger, Use, use_at, uses_in
from resources.recipes.senses.corpora import novel_paragraphs, semcor_examples
from resources.recipes.senses.workspace import tokenize

USES_A_WORD = 600


def tagged_uses(tagger: Tagger, documents: Sequence[list[str]]) -> Iterator[tuple[Sense, Use]]:
    """A word's uses with the most trusted clues come first."""
    by_lemma = defaultdict(list)
    for forms in documents:
        for use in uses_in(forms):
            if verdict := tagger.tag(use):
                kind, sense = verdict
                by_lemma[sense.lemma].append((KINDS.index(kind), (sense, use)))
    for found in by_lemma.values():
        yield from (each for _, each in sorted(found, key=lambda pair: pair[0])[:USES_A_WORD])


def report_precision(tagger: Tagger) -> None:
    """The tagger never sees a label, so all of SemCor can judge it."""
    results = defaultdict(list)
    for example in semcor_examples():
        forms = [token.form for token in example.tokens]
        for target in example.targets:
            use = use_at(forms, target.parts[0])
            senses = tuple(sense for sense in use.senses if sense.pos == target.senses[0].pos)
            if target.senses[0] in senses and len(senses) > 1 and forms[target.parts[0]] not in STOP_WORDS:
                use = use._replace(senses=senses)
                for kind, sense in tagger.verdicts(use).items():
                    results[kind].append(sense in target.senses)
                if verdict := tagger.tag(use):
                    results["fused"].append(verdict[1] in target.senses)
                    if verdict[1].count <= (verdict[1] in target.senses):
                        results["fused, sense with no other use"].append(verdict[1] in target.senses)
    for kind, judged in results.items():
        print(f"{kind:32} {sum(judged) / len(judged):6.1%} of {len(judged)}")


def train() -> None:
    documents = [[token.form for token in tokenize(paragraph)] for paragraph in novel_paragraphs()]
    tagger = Tagger(documents)
    uses: Counter[str] = Counter()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sense, use in tagged_uses(tagger, documents):
        uses[sense.key] += 1
        counts[sense.key].update(use.window)
    model = json.dumps({key: (uses[key], counts[key]) for key in uses}, sort_keys=True, separators=(",", ":"))
    COUNTS_FILE.write_bytes(gzip.compress(model.encode(), mtime=0))
    print(f"{uses.total()} uses of {len(uses)} senses tagged")
    report_precision(tagger)


if __name__ == "__main__":
    train()
