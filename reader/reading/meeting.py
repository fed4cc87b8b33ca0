"""Keeps a word together with the sentence in which it was met."""

import re
from typing import TYPE_CHECKING

from reader.books.book import Place
from reader.glossing.profile import Profile
from reader.language.sentences import sentence_spans
from reader.store.encounters import Encounter

if TYPE_CHECKING:
    from reader.reading.analysed_book import AnalysedBook


def encounter_in(text: str, start: int, end: int, lemma: str, sense: str, book: str) -> Encounter:
    """The word at these offsets of a paragraph, in its sentence."""
    first, last = next(span for span in sentence_spans(text) if start < span[1])
    sentence = text[first : max(last, end)]
    first += len(sentence) - len(sentence.lstrip())
    return Encounter(lemma, sense, re.sub(r"\s", " ", sentence.strip()), start - first, end - first, book)


def learning_words_between(
    analysed: AnalysedBook, first: Place, last: Place, profile: Profile
) -> list[Encounter]:
    """In one chapter. A use whose sense is in doubt would make a misleading card, so it is left out."""
    chapter, title = analysed.chapter(first.chapter), analysed.book.title
    return [
        encounter_in(chapter.paragraphs[number].text, gloss.start, gloss.end, gloss.lemma, gloss.sense, title)
        for number, glosses in chapter.glosses(profile, range(first.paragraph, last.paragraph + 1)).items()
        if not chapter.paragraphs[number].heading
        for gloss in glosses
        if gloss.learning and not gloss.doubtful and first <= Place(first.chapter, number, gloss.start) < last
    ]
