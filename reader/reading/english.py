"""Whether a chapter is in English at all. One that isn't gets no glosses."""

import string
from collections.abc import Sequence

from reader.books.book import Paragraph
from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import STOP_WORDS

# In English prose about half of all words are stop words.
LEAST_STOP_WORDS = 0.2
# Lists and technical writing have few, but the dictionary knows their other words.
LEAST_KNOWN_WORDS = 0.7
WORDS_TO_TELL = range(40, 600)
_MARKS = string.punctuation + string.digits + "“”‘’—–«»"


def seems_english(paragraphs: Sequence[Paragraph], lemmatizer: Lemmatizer) -> bool:
    if all(paragraph.not_english == ((0, len(paragraph.text)),) for paragraph in paragraphs) and paragraphs:
        return False
    prose = (paragraph.text for paragraph in paragraphs if not paragraph.boilerplate)
    words = [word for text in prose if len(split := text.lower().split()) > 8 for word in split]
    sample = [bare for word in words[:: len(words) // WORDS_TO_TELL.stop + 1] if (bare := word.strip(_MARKS))]
    if len(sample) < WORDS_TO_TELL.start:
        return True
    if sum(word in STOP_WORDS for word in sample) >= LEAST_STOP_WORDS * len(sample):
        return True
    known = sum(word in STOP_WORDS or bool(lemmatizer.senses(word)) for word in sample)
    return known >= LEAST_KNOWN_WORDS * len(sample)
