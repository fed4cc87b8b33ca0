"""Fits an analysed word to one reader's term packs and corrections. With neither, it does no work."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from reader.glossing.corrections.alternatives import alternatives
from reader.glossing.corrections.corrector import Corrector
from reader.glossing.first_pass import FirstPass
from reader.glossing.gloss import Alternative, Span
from reader.glossing.phrases import phrase_at
from reader.glossing.profile import Profile
from reader.glossing.uses import Uses
from reader.glossing.word import Word
from reader.store.cache import Cache

if TYPE_CHECKING:
    from reader.glossing.packs.terms import PackTerms


class Tailor:
    """Safe to share between threads."""

    def __init__(self, first_pass: FirstPass, models: Path, cache: Cache) -> None:
        self._first_pass = first_pass
        self._cache = cache
        self.uses = Uses(first_pass)
        self.corrector = Corrector(first_pass, self.uses, models)

    @cached_property
    def pack_terms(self) -> PackTerms:
        from reader.glossing.packs.terms import PackTerms

        return PackTerms(self._first_pass, self.uses, self._cache)

    def concerns(self, word: Word, profile: Profile) -> bool:
        """A quick test that most words fail."""
        return bool(
            (profile.corrections and self.corrector.related(word, profile))
            or (profile.packs and self.pack_terms.entries(word, profile.packs))
        )

    def alternatives(self, word: Word, text: str, asked: Span, profile: Profile) -> tuple[Alternative, ...]:
        return tuple(alternatives(word, text, asked, self._first_pass, profile))

    def phrase_at(self, text: str, asked: Span) -> Word | None:
        return phrase_at(text, asked, self._first_pass, self.uses)

    def __call__(
        self, word: Word, text: str, profile: Profile, source: str, asked: Span | None = None
    ) -> Word:
        """`text` is the word's paragraph, `source` its book's title, and `asked` what was pointed at."""
        if profile.packs:
            word = self.pack_terms(word, text, profile.packs)
        return self.corrector(word, text, profile, asked, source) if profile.corrections else word
