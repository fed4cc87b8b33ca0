"""Gives a word the sense that the reader's corrections call for."""

import re
from functools import cached_property, lru_cache
from pathlib import Path

from reader.glossing.corrections.following import Judge, Lesson, proposals
from reader.glossing.corrections.places import made_at
from reader.glossing.first_pass import FirstPass
from reader.glossing.gloss import Span
from reader.glossing.profile import Profile
from reader.glossing.uses import Uses
from reader.glossing.word import AS_IS, Word
from reader.language.quotes import Quote, quote
from reader.lexicon.articles import article_sense, article_url
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense
from reader.store.corrections import Correction

LATEST_LESSONS = 30
"""Each costs a sentence's encoding. Older corrections of the word still hold at their own places."""
_PIECE = re.compile(r"\S+")


def led_by(word: Word, sense: Sense, probability: float) -> Word:
    """The other senses share what is left."""
    others = [(other, odds) for other, odds in word.odds if other.key != sense.key]
    total = sum(odds for _, odds in others)
    scale = (1 - probability) / total if total else 0
    return word._replace(
        pos=sense.pos if word.wording == AS_IS else word.pos,
        odds=((sense, probability if total else 1.0), *((other, odds * scale) for other, odds in others)),
    )


class Corrector:
    def __init__(self, first_pass: FirstPass, uses: Uses, models: Path) -> None:
        self._first_pass = first_pass
        self._lemmatizer = first_pass.lemmatizer
        self._uses = uses
        self._models = models
        self._filed_under = lru_cache(CACHED_WORDS)(self._first_words)

    @cached_property
    def judge(self) -> Judge:
        return Judge.load(self._models)

    def _first_words(self, form: str, lemma: str) -> tuple[str, ...]:
        words = [*form.split(), *lemma.split()]
        lemmas = (sense.lemma.split()[0] for word in words for sense in self._lemmatizer.senses(word))
        return tuple(dict.fromkeys((*words, *lemmas)))

    def related(self, word: Word, profile: Profile) -> list[Correction]:
        """The corrections of whatever this word may be a form of, oldest first."""
        filed = filter(None, map(profile.corrections.get, self._filed_under(word.form, word.lemma)))
        return sorted((each for group in filed for each in group), key=lambda each: each.id or 0)

    def _sense(self, correction: Correction) -> Sense | None:
        if article_url(correction.sense):
            return article_sense(correction.sense, correction.hint, correction.definition)
        return self._lemmatizer.lexicon.sense_by_key(correction.sense)

    def lessons(self, word: Word, corrections: list[Correction]) -> list[Lesson]:
        """Those that taught a sense which this word can have."""
        lemmas = {sense.lemma for sense, _ in word.odds}
        candidates = self._first_pass.candidates(word.form, word.name_probability is None)
        taught = [
            (sense, correction)
            for correction in corrections[-LATEST_LESSONS:]
            if (sense := self._sense(correction))
            and (sense in candidates or (sense.lemma in lemmas and (sense.id < 0 or word.wording != AS_IS)))
        ]
        return [
            Lesson(sense, correction.rejected, self._uses.remembered(Quote(*correction[:3])))
            for sense, correction in taught
        ]

    def __call__(self, word: Word, text: str, profile: Profile, asked: Span | None) -> Word:
        if not (corrections := self.related(word, profile)):
            return word
        if obeying := self._obeying(word, text, corrections, asked):
            return obeying
        if word.odds and (lessons := self.lessons(word, corrections)):
            use = self._uses.remembered(quote(text, word.start, word.end))
            if chosen := self.judge.choose(proposals(word, use, lessons, self._first_pass.neural)):
                return led_by(word, *chosen)
        return word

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
            own = Word(((start, end),), sense.lemma, sense.pos) if is_one_piece or is_longer else word
            if not asked or own.touches([asked]):
                return led_by(own, sense, 1.0)._replace(corrected=True)
        return None
