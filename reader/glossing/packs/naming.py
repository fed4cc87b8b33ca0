"""Which term a link's text or a page's title stands for."""

import re

from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import NUMBER_WORDS, STOP_WORDS
from reader.language.tokens import plain_form

_WORDS = re.compile(r"[^\W\d_]{3,30}|[^\W\d_]{1,30}(?:[ -][^\W\d_]{1,30}){1,2}")


def base_title(title: str) -> str:
    """Without the qualifier of "Mercury (planet)"."""
    return title.partition(" (")[0]


class Namer:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer

    def term(self, words: str) -> str | None:
        """Only what analysis finds as one unit can be a term: a word, or a compound in the dictionary."""
        form = plain_form(words)
        if not _WORDS.fullmatch(form) or form in STOP_WORDS or form in NUMBER_WORDS:
            return None
        senses = self._lemmatizer.senses(self._lemmatizer.modern(form) if form.isalpha() else form)
        nouns = [sense for sense in senses if sense.pos == "noun"]
        if nouns:
            return max(nouns, key=lambda sense: (sense.count, sense.lemma == form)).lemma
        return form if form.isalpha() and not senses else None

    def terms_for(self, form: str) -> tuple[str, ...]:
        """What to look up for a word in a book. The dictionary has no plural for a word that it lacks."""
        nouns = (sense.lemma for sense in self._lemmatizer.senses(form) if sense.pos == "noun")
        return tuple(dict.fromkeys((form, *(list(nouns) or [form.removesuffix("s")]))))
