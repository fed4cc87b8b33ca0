"""Lemmas, tags and names on UD EWT, and expressions on STREUSLE: `python -m tests.benchmarks.tagging`."""

from collections import defaultdict

from reader.books.book import Paragraph
from reader.glossing.word import NAME
from reader.language.stop_words import STOP_WORDS
from reader.reading.analysed_text import AnalysedText
from reader.reading.glosser import Glosser
from tests.benchmarks.corpora import POS_NAMES, conll_sentences, percent

FORM, LEMMA, UPOS, STRONG_EXPRESSION, EXPRESSION_LEMMA = 1, 2, 3, 10, 12
SENTENCES_A_TEXT = 20


def analysed_sentences(glosser, name):
    sentences = list(conll_sentences(name))
    for first in range(0, len(sentences), SENTENCES_A_TEXT):
        group = sentences[first : first + SENTENCES_A_TEXT]
        found = AnalysedText([Paragraph(text) for text, _ in group], glosser).words()
        yield from ((text, gold, found[number]) for number, (text, gold) in enumerate(group))


def report_tags(glosser):
    tags, lemmas, names_found, names_right, names_with_senses = [], [], [], [], []
    for _, gold, words in analysed_sentences(glosser, "en_ewt-ud-dev.conllu"):
        by_span = {(word.start, word.end): word for word in words}
        for start, end, columns in gold:
            word = by_span.get((start, end))
            if not word or columns[FORM].lower() in STOP_WORDS:
                continue
            if columns[UPOS] in POS_NAMES:
                tags.append(word.pos == POS_NAMES[columns[UPOS]])
                lemmas.append(word.lemma == columns[LEMMA].lower())
            if columns[UPOS] == "PROPN" and columns[FORM][0].isupper():
                names_found.append(word.pos == NAME)
                names_with_senses.append(bool(word.odds) and not word.odds[0][0].proper)
            if word.pos == NAME:
                names_right.append(columns[UPOS] == "PROPN")
    print("part of speech, content words  ", percent(tags))
    print("lemma, content words           ", percent(lemmas))
    print("capitalised names, recall      ", percent(names_found))
    print("names, precision               ", percent(names_right))
    print("names taken for a common word  ", percent(names_with_senses))


def report_expressions(glosser):
    right, found, listed_found, split_found = [], [], [], []
    for text, gold, words in analysed_sentences(glosser, "streusle.ud_dev.conllulex"):
        groups = defaultdict(list)
        for start, end, columns in gold:
            if columns[STRONG_EXPRESSION] != "_":
                groups[columns[STRONG_EXPRESSION].split(":")[0]].append((start, end, columns))
        spans = {(group[0][0], group[-1][1]): group for group in groups.values()}
        guesses = {
            (word.start, word.end) for word in words if " " in text[word.start : word.end] and word.odds
        }
        right += [guess in spans for guess in guesses]
        for span, group in spans.items():
            found.append(span in guesses)
            if any(
                not sense.proper for sense in glosser.lexicon.senses(group[0][2][EXPRESSION_LEMMA].lower())
            ):
                listed_found.append(span in guesses)
                if int(group[-1][2][0]) - int(group[0][2][0]) >= len(group):
                    split_found.append(span in guesses)
    print("expressions, precision         ", percent(right))
    print("recall, of all                 ", percent(found))
    print("recall, of those in the lexicon", percent(listed_found))
    print("recall, of those that are split", percent(split_found))


if __name__ == "__main__":
    shared_glosser = Glosser()
    report_tags(shared_glosser)
    report_expressions(shared_glosser)
