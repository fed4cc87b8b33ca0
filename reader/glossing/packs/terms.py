"""Lets the senses of installed packs compete with the dictionary's for a word."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from reader.errors import GlosslineError
from reader.glossing.corrections.corrector import led_by
from reader.glossing.first_pass import FirstPass
from reader.glossing.packs.chooser import TermChooser, chooser_for, is_wordnet_sense, train
from reader.glossing.packs.naming import Namer
from reader.glossing.uses import Uses
from reader.glossing.word import AS_IS, NAME, OTHER, Word
from reader.language.quotes import Quote, quote
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.pack import Article, Pack
from reader.lexicon.sense import Sense
from reader.store.cache import Cache

TERMS_KEPT = 1_000
SURE_ENOUGH = 0.75
"""What a pack's sense needs to displace the dictionary's."""
LEAST_NOUN_ODDS = 0.3


class Entry(NamedTuple):
    pack: Pack
    term: str


class Offer(NamedTuple):
    sense: Sense
    probability: float
    wins: bool


class PackTerms:
    """A pack that is missing or damaged is passed over, so that reading carries on; the settings say so."""

    def __init__(self, first_pass: FirstPass, uses: Uses, cache: Cache) -> None:
        self._first_pass = first_pass
        self._uses = uses
        self._cache = cache
        self._namer = Namer(first_pass.lemmatizer)
        self._open = lru_cache(64)(Pack)
        self._entries = lru_cache(CACHED_WORDS)(self._look_up)
        self._articles = lru_cache(TERMS_KEPT)(self._read_articles)
        self._chooser = lru_cache(TERMS_KEPT // 4)(self._load_chooser)

    def _look_up(self, form: str, files: tuple[Path, ...]) -> tuple[Entry, ...]:
        found: list[Entry] = []
        for file in files:
            with suppress(GlosslineError):
                pack = self._open(file)
                found += (Entry(pack, term) for term in self._namer.terms_for(form) if term in pack)
        return tuple(found)

    def entries(self, word: Word, files: tuple[Path, ...]) -> tuple[Entry, ...]:
        return () if word.pos == OTHER else self._entries(word.form, files)

    def _read_articles(self, entry: Entry) -> list[Article]:
        return [article._replace(examples=[]) for article in entry.pack.term(entry.term).articles]

    def _load_chooser(self, entry: Entry) -> TermChooser:
        """A pack made with another model is fitted again, a term at a time, from the examples it carries."""
        term = entry.pack.term(entry.term)
        packed = term.chooser
        if term.model != self._uses.model:
            named = ascii(("chooser", entry.pack.path.name, entry.term, self._uses.model))
            key = hashlib.blake2b(named.encode(), digest_size=16).digest()
            if not (packed := self._cache.get([key]).get(key, b"")):
                packed = train(term.term, term.articles, self._uses, self._first_pass.lemmatizer.lexicon)
                self._cache.put({key: packed})
        chooser = chooser_for(term.articles)
        chooser.load(packed, len(term.articles) + 1)
        return chooser

    def _offers(self, entry: Entry, word: Word, quoted: Quote) -> list[Offer]:
        """The encoder runs only if the sentence touches a new sense's topic, or no other sense exists."""
        articles = self._articles(entry)
        is_capitalised = quoted.sentence[quoted.start].isupper()
        is_unknown = not self._first_pass.lemmatizer.senses(word.form) and word.wording == AS_IS
        # A word that the dictionary lacks is taken for a name whenever it has a capital.
        may_be_common = word.pos != NAME or (is_unknown and quoted.start == 0)
        allowed = [is_capitalised if article.proper else may_be_common for article in articles]
        is_noun = (
            not word.odds
            or sum(odds for sense, odds in word.odds if word.pos_in(sense) == "noun") >= LEAST_NOUN_ODDS
        )
        words = (
            self._uses.content_words(self._first_pass.tokenize(quoted.sentence)) if is_noun else frozenset()
        )
        unopposed = [is_unknown and not article.proper for article in articles]
        in_running = [
            article.new and is_allowed and (is_unopposed or not words.isdisjoint(article.topic))
            for article, is_allowed, is_unopposed in zip(articles, allowed, unopposed, strict=True)
        ]
        odds = [0.0] * len(articles)
        if any(in_running):
            use = self._uses.remembered(quoted)
            odds = self._chooser(entry).probabilities(use, [*allowed, True]).tolist()
        return [
            Offer(
                entry.pack.sense(entry.term, article),
                odds[number],
                in_running[number] and odds[number] >= (max(odds) if unopposed[number] else SURE_ENOUGH),
            )
            for number, article in enumerate(articles)
            if allowed[number] and article.hint and (article.new or odds[number] >= SURE_ENOUGH)
        ]

    def __call__(self, word: Word, text: str, files: tuple[Path, ...]) -> Word:
        """A sense that does not win joins with no odds: the card lists it, and the page is as it was."""
        offers: list[Offer] = []
        for entry in self.entries(word, files):
            with suppress(GlosslineError, ValueError):
                offers += self._offers(entry, word, quote(text, word.start, word.end))
        offers.sort(key=lambda offer: (not offer.wins, -offer.probability))
        # A modern sense with a hint written for it is better than one cut from an article.
        has_written = bool(word.odds) and not is_wordnet_sense(word.odds[0][0]) and word.odds[0][1] > 0.5
        wins = bool(offers) and offers[0].wins and not has_written
        if not wins and not (offers and word.odds and word.wording == AS_IS):
            return word
        if wins and word.wording != AS_IS:
            word = word._replace(odds=(), wording=AS_IS)
        senses = {offer.sense.key: offer.sense for offer in offers}.values()
        word = word._replace(odds=(*word.odds, *((sense, 0.0) for sense in senses)))
        return led_by(word, offers[0].sense, offers[0].probability) if wins else word
