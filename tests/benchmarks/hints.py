"""Coverage, BenchLS and simpler words: `python -m tests.benchmarks.hints [--tuning]`.

Coverage is measured on every tenth chapter of War and Peace, which had no part in choosing the senses.
"""

import re
import sys
from collections import Counter
from statistics import mean

from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from reader.books import open_book
from reader.glossing.profile import Profile, level_threshold
from reader.glossing.word import NAME
from reader.language.core_words import core_words, headwords, outside_core, words_in
from reader.language.foreign import foreign_tokens
from reader.language.sentences import sentence_spans
from reader.language.stop_words import STOP_WORDS
from reader.reading.analysed_book import AnalysedBook
from reader.reading.glosser import Glosser
from reader.reading.requests import Explainer, Request
from resources.recipes.lexicon.hint_files import written_hints
from tests.benchmarks.corpora import corpus, percent

B1 = Profile(level_threshold("B1"))
CHAPTER_STEP = 10


def report_dictionary(glosser):
    hints = dict(written_hints())
    synsets = {sense.synset for sense in glosser.lexicon.all_senses() if sense.key in hints}
    print(f"{len(hints)} written hints, for {len(synsets)} synsets")
    print("only core words        ", percent(not outside_core(h, glosser.lemmatizer) for h in hints.values()))
    print("24 characters or fewer ", percent(len(hint) <= 24 for hint in hints.values()))


def report_coverage(glosser, texts):
    written, hinted, missed = [], [], Counter()
    for text in texts:
        written += [gloss.written for glosses in text.glosses(B1).values() for gloss in glosses]
        for number, words in text.words().items():
            paragraph = text.paragraphs[number]
            tokens = glosser.first_pass.tokenize(paragraph.text)
            foreign = [tokens[each][:2] for each in foreign_tokens(tokens, glosser.lemmatizer)]
            for word in words:
                is_english = not word.touches([*foreign, *paragraph.not_english])
                if word.pos == NAME or word.form in STOP_WORDS or len(word.form) < 3 or not is_english:
                    continue
                if word.odds:
                    hinted += [True] * glosser.selector.may_gloss(word, B1)
                elif glosser.difficulty.of_unlisted(word.form) > B1.threshold:
                    hinted.append(False)
                    missed[word.form] += 1
    print("glosses that are written", percent(written))
    print("hard words with a hint  ", percent(hinted))
    if "--tuning" in sys.argv:
        print(*(word for word, _ in missed.most_common(80)))


def report_substitutes(glosser, tuning):
    def readings(phrase):
        return [set(headwords(word, glosser.lemmatizer)) for word in words_in(phrase)]

    def is_same(left, right):
        return len(left) == len(right) and all(map(set.intersection, left, right, strict=True))

    explainer, results = Explainer(glosser), []
    for line in corpus("hints/BenchLS.txt").read_text(encoding="utf-8").splitlines()[0 if tuning else 1 :: 2]:
        sentence, _, place, *substitutes = line.split("\t")
        span = list(re.finditer(r"\S+", sentence))[int(place)].span()
        hint = explainer.explain(Request(sentence, *span), B1).hint or ""
        wanted = [readings(substitute.partition(":")[2]) for substitute in substitutes]
        results.append(any(is_same(readings(part), one) for part in hint.split(",")[:2] for one in wanted))
    print("BenchLS, among substitutes", percent(results))


def simplified_sentences(glosser, texts):
    """Each sentence's words before and after, without names."""
    for text in texts:
        words = text.words()
        for number, glosses in text.glosses(B1).items():
            original = text.paragraphs[number].text
            replacements = glosser.simplify(original, glosses, B1.wording)
            names = {word.form for word in words[number] if word.pos == NAME}
            for start, end in sentence_spans(original):
                simpler = original[start:end]
                for left, right, wording in reversed(replacements):
                    if start <= left and right <= end:
                        simpler = simpler[: left - start] + wording + simpler[right - start :]
                pair = [
                    [word for word in words_in(sentence.replace("’", "'")) if word not in names]
                    for sentence in (original[start:end], simpler)
                ]
                if pair[0]:
                    yield pair


def report_simpler_words(glosser, texts):
    pairs = list(simplified_sentences(glosser, texts))
    for name, sentences in zip(("before", "after"), zip(*pairs, strict=True), strict=True):
        inside = (
            not core_words().isdisjoint(headwords(word, glosser.lemmatizer))
            for sentence in sentences
            for word in sentence
        )
        print(f"words in the core, {name:6}", percent(inside))
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    smoothing = SmoothingFunction().method2
    bleu = mean(sentence_bleu([before], after, smoothing_function=smoothing) for before, after in changed)
    print(f"{len(changed)} of {len(pairs)} sentences changed, with a mean sentence BLEU of {bleu:.3f}")


def main():
    glosser, tuning = Glosser(), "--tuning" in sys.argv
    name = "moby-dick" if tuning else "war-and-peace"
    analysed = AnalysedBook(open_book(corpus(f"books/novels/{name}.epub")), glosser)
    texts = [analysed.chapter(index) for index in range(5, len(analysed.book.chapter_titles), CHAPTER_STEP)]
    report_dictionary(glosser)
    report_coverage(glosser, texts)
    report_substitutes(glosser, tuning)
    report_simpler_words(glosser, texts)


if __name__ == "__main__":
    main()
