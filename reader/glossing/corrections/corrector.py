"""Gives a word the sense that the reader's corrections call for."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path

from reader.glossing.corrections.following import (
    TITLED,
    TWIN_ODDS,
    UNTITLED,
    Judge,
    Lesson,
    proposals,
    read_judges,
)
from reader.glossing.corrections.names import is_in_longer_name, is_name_key, name_sense, overturning
from reader.glossing.corrections.places import LONGEST_SOURCE, made_at
from reader.glossing.first_pass import FirstPass
from reader.glossing.gloss import Span
from reader.glossing.profile import Profile
from reader.glossing.uses import Uses
from reader.glossing.word import AS_IS, NAME, Word
from reader.language.quotes import Quote, quote
from reader.lexicon.articles import article_sense, article_url
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense
from reader.store.corrections import Correction

LATEST_LESSONS = 30
"""Each costs a sentence's encoding. Older corrections of the word still hold at their own places."""
_PIECE = re.compile(r"\S+")

Taught = list[tuple[Sense, Correction]]


def led_by(word: Word, sense: Sense, probability: float) -> Word:
    """The other senses share what is left."""
    if sense.pos == NAME:
        return Word(word.parts, word.form, NAME)
    others = [(other, odds) for other, odds in word.odds if other.key != sense.key]
    total = sum(odds for _, odds in others)
    scale = (1 - probability) / total if total else 0
    return word._replace(
        pos=sense.pos if word.wording == AS_IS else word.pos,
        odds=((sense, probability if total else 1.0), *((other, odds * scale) for other, odds in others)),
    )


def _parts(text: str, start: int, end: int, sense: Sense) -> tuple[Span, ...]:
    """Leaves out the words inside a split phrasal verb."""
    pieces = [found.span() for found in _PIECE.finditer(text, start, end)]
    length = len(sense.lemma.split())
    return (pieces[0], (pieces[1 - length][0], end)) if len(pieces) > length > 1 else ((start, end),)


class Corrector:
    def __init__(self, first_pass: FirstPass, uses: Uses, models: Path) -> None:
        self._first_pass = first_pass
        self._lemmatizer = first_pass.lemmatizer
        self._uses = uses
        self._models = models
        self._filed_under = lru_cache(CACHED_WORDS)(self._first_words)

    @cached_property
    def judges(self) -> dict[str, Judge]:
        return read_judges(self._models)

    def _first_words(self, form: str, lemma: str) -> tuple[str, ...]:
        words = [*form.split(), *lemma.split()]
        lemmas = (sense.lemma.split()[0] for word in words for sense in self._lemmatizer.senses(word))
        return tuple(dict.fromkeys((*words, *lemmas)))

    def related(self, word: Word, profile: Profile) -> list[Correction]:
        """The corrections of whatever this word may be a form of, oldest first."""
        filed = filter(None, map(profile.corrections.get, self._filed_under(word.form, word.lemma)))
        return sorted((each for group in filed for each in group), key=lambda each: each.id or 0)

    def _sense(self, correction: Correction) -> Sense | None:
        if is_name_key(correction.sense):
            return name_sense(correction.lemma)
        if article_url(correction.sense):
            return article_sense(correction.sense, correction.hint, correction.definition)
        return self._lemmatizer.lexicon.sense_by_key(correction.sense)

    def _lessons(self, taught: Iterable[tuple[Sense, Correction]], source: str) -> list[Lesson]:
        return [
            Lesson(sense, each.rejected, self._uses.remembered(Quote(*each[:3])), each.source == source)
            for sense, each in taught
        ]

    def __call__(self, word: Word, text: str, profile: Profile, asked: Span | None, source: str) -> Word:
        corrections = self.related(word, profile)
        if obeying := self._obeying(word, text, corrections, asked):
            return obeying
        if asked and (expression := self._joined_before(word, text, profile, asked)):
            return expression
        latest = [(sense, each) for each in corrections[-LATEST_LESSONS:] if (sense := self._sense(each))]
        source = source[:LONGEST_SOURCE]
        return self._renamed(word, text, latest, source) or self._following(word, text, latest, source)

    def _joined_before(self, word: Word, text: str, profile: Profile, asked: Span) -> Word | None:
        """An expression that the reader joined is filed under its first word, but any of them opens it."""
        written = text[word.start : word.end]
        for each in chain.from_iterable(profile.corrections.values()):
            if " " in each.lemma and 0 < (offset := each.word.rfind(written)) <= word.start:
                first = _PIECE.match(text, word.start - offset)
                opening = first and Word((first.span(),), each.lemma, word.pos)
                if opening and (expression := self._obeying(opening, text, [each], asked)):
                    return expression
        return None

    def _renamed(self, word: Word, text: str, latest: Taught, source: str) -> Word | None:
        """Only corrections of the very same spelling, capital and all, tell a name from a word."""
        written = text[word.start : word.end]
        taught = [(sense, each) for sense, each in latest if each.word == written]
        if written.islower() or not taught or (word.pos == NAME and is_in_longer_name(word, text)):
            return None
        lessons = [
            lesson._replace(is_here=lesson.is_here and bool(source))
            for lesson in self._lessons(taught, source)
        ]
        use = self._uses.remembered(quote(text, word.start, word.end))
        sense = overturning(word, use, lessons, self.judges[TITLED].twin_likeness)
        return sense and led_by(word, sense, TWIN_ODDS)

    def _following(self, word: Word, text: str, latest: Taught, source: str) -> Word:
        if not word.odds:
            return word
        lemmas = {sense.lemma for sense, _ in word.odds}
        candidates = self._first_pass.candidates(word.form, word.name_probability is None)
        possible = (
            (sense, correction)
            for sense, correction in latest
            if sense in candidates
            or (sense.lemma in lemmas and sense.pos != NAME and (sense.id < 0 or word.wording != AS_IS))
        )
        if not (lessons := self._lessons(possible, source)):
            return word
        use = self._uses.remembered(quote(text, word.start, word.end))
        judge = self.judges[TITLED if source else UNTITLED]
        chosen = judge.choose(proposals(word, use, lessons, self._first_pass))
        return led_by(word, *chosen) if chosen else word

    def _obeying(
        self, word: Word, text: str, corrections: list[Correction], asked: Span | None
    ) -> Word | None:
        """The model may have joined words that the reader took singly, or the other way round."""
        pieces = [found.span() for start, end in word.parts for found in _PIECE.finditer(text, start, end)]
        made = [
            (correction, start)
            for start, end in pieces
            for correction in made_at(corrections, text, start, end)
        ]
        for correction, start in sorted(made, key=lambda pair: -(pair[0].id or 0)):
            if not (sense := self._sense(correction)):
                continue
            end = min(start + len(correction.word), len(text))
            is_one_piece = len(pieces) > 1 and len(correction.word.split()) == 1
            is_longer = len(pieces) == 1 and " " in sense.lemma and text[start:end] == correction.word
            own = word
            if is_one_piece or is_longer:
                own = Word(_parts(text, start, end, sense), sense.lemma, sense.pos)
            if not asked or own.touches([asked]):
                return led_by(own, sense, 1.0)._replace(corrected=True)
        return None
