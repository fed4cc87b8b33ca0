"""Sense accuracy: `python -m tests.benchmarks.senses [--set semeval2007] [--method M] [--raw]`."""

import argparse

from reader.glossing.choosers import DEFAULT_METHOD, METHODS
from reader.glossing.choosers.chooser import Context
from reader.glossing.meanings import pool
from reader.glossing.profile import Profile
from reader.glossing.selection import CONFIDENT
from reader.glossing.word import Word
from reader.language.passages import cut_passages
from reader.reading.glosser import Glosser
from reader.reading.requests import Explainer, Request
from tests.benchmarks.corpora import percent, sense_documents

HARD_ZIPF = 4


def given_senses(lexicon, instance):
    return tuple(sense for sense in lexicon.senses(instance.lemma) if sense.pos == instance.pos)


def is_hard(lexicon, instance):
    is_rare = " " not in instance.lemma and lexicon.facts(instance.lemma).zipf < HARD_ZIPF
    return is_rare and len(given_senses(lexicon, instance)) > 1


def with_lemma_given(glosser, sentences):
    """Each instance with its ranked senses, from the passages that the product would read."""
    first_pass, instances, words = glosser.first_pass, [], []
    for passage in cut_passages([sentence.text for sentence in sentences]):
        tokens, targets = [], []
        for number, start, end in passage:
            own = first_pass.tokenize(sentences[number].text[start:end], start)
            bounds = range(len(tokens), len(tokens) + len(own))
            tokens += own
            for instance in sentences[number].instances:
                if start <= instance.start < end:
                    parts = [n for n in bounds if tokens[n].overlaps(instance.start, instance.end)]
                    targets.append((instance, bounds, tuple(parts)))
        encoding = first_pass.encode(tokens)
        for instance, bounds, parts in targets:
            senses = given_senses(glosser.lexicon, instance)
            odds = first_pass.chooser.probabilities(Context(tokens, bounds, parts, encoding), senses).tolist()
            ranked = tuple(sorted(zip(senses, odds, strict=True), key=lambda pair: -pair[1]))
            word = Word(((instance.start, instance.end),), instance.lemma, instance.pos, ranked)
            instances.append(instance)
            words.append(word)
    return list(zip(instances, map(glosser.support(words), words), strict=True))


def report_accuracy(lexicon, results):
    def accuracy(pairs, top=1):
        return percent(any(sense.key in item.keys for sense, _ in word.odds[:top]) for item, word in pairs)

    hard = [pair for pair in results if is_hard(lexicon, pair[0])]
    rare = [pair for pair in results if given_senses(lexicon, pair[0])[0].key not in pair[0].keys]
    print("all items, F1          ", accuracy(results))
    print("hard items             ", accuracy(hard))
    print("hard items, top three  ", accuracy(hard, 3))
    print("not the first sense    ", accuracy(rare))
    print(
        "first sense, all items ",
        percent(given_senses(lexicon, item)[0].key in item.keys for item, _ in results),
    )
    print(
        "first sense, hard items",
        percent(given_senses(lexicon, item)[0].key in item.keys for item, _ in hard),
    )
    return hard


def report_coverage(lexicon, results):
    """A hint is right when it pools with a right sense's."""
    judged = []
    for item, word in results:
        sense, confidence = pool(word)[0]
        right = [other for other in given_senses(lexicon, item) if other.key in item.keys]
        judged.append(
            (confidence, any(len(pool(word._replace(odds=((sense, 1), (other, 1))))) == 1 for other in right))
        )
    for least in (0, CONFIDENT, 0.7, 0.8, 0.9):
        kept = [(confidence, is_right) for confidence, is_right in judged if confidence >= least]
        expected = 100 * sum(confidence for confidence, _ in kept) / len(kept)
        print(
            f"hard items, confidence >= {least:.2f}: coverage {100 * len(kept) / len(judged):5.1f},"
            f" right hint {percent(is_right for _, is_right in kept)}, mean confidence {expected:.1f}"
        )


def report_raw(glosser, documents):
    """A sentence a request, through what `explain` calls."""
    explainer, results = Explainer(glosser), []
    for sentence in (sentence for document in documents for sentence in document):
        for item in sentence.instances:
            senses = explainer.explain(Request(sentence.text, item.start, item.end), Profile(0)).senses
            results.append((item, bool(senses) and senses[0].sense.key in item.keys))
    print("raw text, all items    ", percent(is_right for _, is_right in results))
    print(
        "raw text, hard items   ", percent(right for item, right in results if is_hard(glosser.lexicon, item))
    )
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="ALL")
    parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD)
    parser.add_argument("--raw", action="store_true", help="also with no lemma or part of speech given")
    arguments = parser.parse_args()
    glosser = Glosser(arguments.method)
    documents = list(sense_documents(arguments.set))
    results = [pair for document in documents for pair in with_lemma_given(glosser, document)]
    hard = report_accuracy(glosser.lexicon, results)
    if arguments.method == DEFAULT_METHOD:
        report_coverage(glosser.lexicon, hard)
    if arguments.raw:
        report_raw(glosser, documents)


if __name__ == "__main__":
    main()
