"""Gathers a book's words for its quiz, with sentences that give nothing away."""

import re
from collections.abc import Iterator

from reader.books.book import Place
from reader.glossing.meanings import pool
from reader.glossing.selection import NEVER_GLOSSED
from reader.glossing.word import AS_IS, NAME, Word
from reader.learning.book_quiz import BookQuiz, BookWord
from reader.learning.questions import QuestionMaker
from reader.learning.quiz import AdaptiveQuiz, Quiz
from reader.lexicon.sense import Sense
from reader.reading.analysed_book import AnalysedBook
from reader.reading.meeting import encounter_in
from reader.store.encounters import Encounter

WORDS_GATHERED = 3_000
UNREAD_SHARE = 0.4
"""However short the text, no unread sentence comes from beyond this share of it."""
SURE_OF_SENSE = 0.8
SHORTEST_SENTENCE, LONGEST_SENTENCE = 20, 130
LONGEST_UNREAD = 64
FEWEST_QUESTIONS = 6
_TURNS_OF_PLOT = re.compile(
    r"(?i)\b(?:di(?:e[sd]?)\b|dying|dead|death|kill|murder|corpse|drown|poison|funeral|marr(?:y|ie|ia)|wedding|"
    r"engaged|guilt|confess|betray|secret|arrest|escape)"
)


def _safe_sentence(text: str, word: Word, names: list[Word], is_read: bool) -> Encounter | None:
    """One that has not been read yet must not say who did what, so it is cut to a few words, with no
    name and no turn of plot."""
    met = encounter_in(text, word.start, word.end, word.lemma, "", "")
    met = met.clipped(LONGEST_SENTENCE if is_read else LONGEST_UNREAD)
    tells = _TURNS_OF_PLOT.search(met.sentence) or any(
        text[name.start : name.end] in met.sentence for name in names
    )
    return met if len(met.sentence) >= SHORTEST_SENTENCE and (is_read or not tells) else None


def _paragraphs(analysed: AnalysedBook) -> Iterator[tuple[Place, str]]:
    for index in range(len(analysed.book.chapter_titles)):
        for number, paragraph in enumerate(analysed.book.chapter(index).paragraphs):
            if not paragraph.heading and not paragraph.boilerplate:
                yield Place(index, number), paragraph.text


def quiz_from(analysed: AnalysedBook, place: Place, maker: QuestionMaker) -> Iterator[Quiz | None]:
    """Works in short steps, and ends with the quiz: the adaptive one if the book has too little to ask."""
    opening, length = [], 0
    for start, text in _paragraphs(analysed):
        opening.append((start, text, length))
        length += len(text.split())
        if length > WORDS_GATHERED / UNREAD_SHARE:
            break
    found: dict[Sense, Encounter | None] = {}
    for start, text, words_before in opening:
        if words_before > WORDS_GATHERED:
            break
        paragraph = range(start.paragraph, start.paragraph + 1)
        words = analysed.chapter(start.chapter).words(paragraph)[start.paragraph]
        names = [word for word in words if word.pos == NAME]
        is_read = start < place._replace(offset=0)
        for word in words:
            if word.odds and word.form not in NEVER_GLOSSED and word.wording == AS_IS:
                sense, probability = pool(word)[0]
                is_early = words_before + text.count(" ", 0, word.start) <= UNREAD_SHARE * length
                may_ask = probability >= SURE_OF_SENSE and (is_read or is_early)
                if not found.get(sense) and not sense.proper and " " not in sense.lemma:
                    found[sense] = _safe_sentence(text, word, names, is_read) if may_ask else None
        yield None
    quiz = BookQuiz(maker, [BookWord(*each) for each in found.items()], length)
    yield quiz if quiz.length >= FEWEST_QUESTIONS else AdaptiveQuiz(maker)
