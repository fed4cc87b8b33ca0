"""From a word as written to the dictionary words that it may be a form of."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from reader.lexicon.lexicon import CACHED_WORDS, Lexicon
from reader.lexicon.sense import Sense

ENDINGS = {
    "noun": (("s", ""), ("ses", "s"), ("xes", "x"), ("hes", "h"), ("oes", "o"), ("ies", "y"), ("men", "man")),
    "verb": (
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ied", "y"),
        ("ing", "e"),
        ("ing", ""),
    ),
    "adj": (("er", "e"), ("er", ""), ("ier", "y"), ("est", "e"), ("est", ""), ("iest", "y")),
}
# Tried in turn on a word that the dictionary lacks.
RESPELLINGS = tuple(
    (re.compile(pattern), modern)
    for pattern, modern in (
        ("-", ""),
        ("-", " "),
        ("'d$", "ed"),
        ("y'd$", "ied"),
        ("in'$", "ing"),
        ("'", "e"),
        ("'", ""),
        ("(?<=...)eth$", "es"),
        ("(?<=...)e?(?:th|st)$", "s"),
        ("(?<=...)est$", "es"),
        (r"(?<=..)(.)\1e(?:th|st)$", r"\1s"),
        ("(?<=...)our", "or"),
        ("(?<=...)is(?=e|ing|ation)", "iz"),
        ("(?<=...)ick(?=s?$)", "ic"),
        ("(?<=...)full$", "ful"),
    )
)


class Derivation(NamedTuple):
    """A regular way to make a word, and how it changes the base word's hint."""

    pattern: str
    base: str
    base_pos: str
    pos: str
    wording: str
    """The hint goes between the braces, inflected if they name a Penn Treebank tag."""


DERIVATIONS = (
    Derivation("(.{3,})ily", r"\1y", "adj", "adv", "in a {} way"),
    Derivation("(.{3,})ly", r"\1", "adj", "adv", "in a {} way"),
    Derivation("(.{3,})iness(?:es)?", r"\1y", "adj", "noun", "being {}"),
    Derivation("(.{3,})ness(?:es)?", r"\1", "adj", "noun", "being {}"),
    Derivation("(.{3,})less", r"\1", "noun", "adj", "with no {}"),
    Derivation("(.{3,}?)-?like", r"\1", "noun", "adj", "like {}"),
    Derivation("(?:un|non)-?(.{4,})", r"\1", "adj", "adj", "not {}"),
    Derivation("un(.{4,}ly)", r"\1", "adv", "adv", "not {}"),
    Derivation("un(.{3,}(?:ed|en))", r"\1", "verb", "adj", "not {VBN}"),
    Derivation("un(.{3,}ing)", r"\1", "verb", "adj", "not {VBG}"),
    Derivation("over-?(.{4,})", r"\1", "adj", "adj", "too {}"),
    Derivation("re-?(.{4,})", r"\1", "verb", "verb", "{} again"),
    Derivation("(.{3,}ing)s", r"\1", "verb", "noun", "{VBG}"),
    Derivation("(.{3,}ing)ly", r"\1", "verb", "adv", "while {VBG}"),
)


def _without_accents(form: str) -> str:
    spelled_out = form.replace("æ", "ae").replace("œ", "oe")
    return "".join(c for c in unicodedata.normalize("NFD", spelled_out) if not unicodedata.combining(c))


class Lemmatizer:
    """Works on forms: words in lower case, with straight apostrophes and plain hyphens."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.senses = lru_cache(CACHED_WORDS)(self._senses)
        self.modern = lru_cache(CACHED_WORDS)(self._modern)

    def _senses(self, form: str) -> tuple[Sense, ...]:
        """The senses of every lemma that the form may stand for."""
        own = self.lexicon.senses(form)
        bases = dict.fromkeys((lemma, pos) for lemma, pos, _ in self.lexicon.bases(form))
        listed = {pos for _, pos in bases}
        for lemma, pos in self._regular_bases(form):
            # Listed forms are complete, except that they leave out the plurals of mass nouns.
            if pos not in listed and (pos == "noun" or not self.lexicon.inflections(lemma).keys() - {"NNS"}):
                bases[lemma, pos] = None
        inflected = (
            sense
            for lemma, pos in bases
            if lemma != form
            for sense in self.lexicon.senses(lemma)
            if sense.pos == pos
        )
        return (*own, *inflected)

    @staticmethod
    def _regular_bases(form: str) -> Iterator[tuple[str, str]]:
        for pos, endings in ENDINGS.items():
            for ending, replacement in endings:
                if form.endswith(ending) and len(form) > len(ending) + 2 and not form.endswith("ss"):
                    yield form.removesuffix(ending) + replacement, pos

    def _modern(self, form: str) -> str:
        """The dictionary's spelling of an old, elided, accented or hyphenated form."""
        if form in self.lexicon.modern_spellings:
            return self.lexicon.modern_spellings[form]
        if self.senses(form):
            return form
        plain = _without_accents(form)
        guesses = (plain, *(pattern.sub(modern, plain) for pattern, modern in RESPELLINGS))
        return next(
            (
                guess
                for guess in guesses
                if guess != form and not all(sense.proper for sense in self.senses(guess))
            ),
            form,
        )

    def derivation(self, form: str) -> tuple[Derivation, tuple[Sense, ...]] | None:
        """For a form that the dictionary lacks: how it is made, and its base's senses."""
        for rule in DERIVATIONS:
            if found := re.fullmatch(rule.pattern, form):
                base = self.senses(self.modern(found.expand(rule.base)))
                if senses := tuple(
                    sense for sense in base if sense.pos == rule.base_pos and not sense.proper
                ):
                    return rule, senses
        return None

    def lemma(self, form: str) -> str:
        """The likeliest lemma of a word with no sentence around it, as in a word list."""
        senses = self.senses(self.modern(form))
        own = [sense for sense in senses if sense.lemma == self.modern(form) and not sense.proper]
        if own and not all(self.participle_of(sense) for sense in own):
            return own[0].lemma
        bases = [sense for sense in senses if sense.lemma != self.modern(form)]
        return max(bases, key=lambda sense: sense.count).lemma if bases else form

    def inflected(self, verb: str, tag: str) -> str | None:
        forms = self.lexicon.inflections(verb)
        # The lexicon lists a past participle only where it differs from the past tense.
        return forms.get(tag) or (forms.get("VBD") if tag == "VBN" else None)

    def participle_of(self, sense: Sense) -> tuple[str, ...]:
        """The verb behind an adjective such as "abandoned", which to a reader is the same word."""
        if sense.pos != "adj" or not sense.lemma.endswith(("ed", "ing", "en")):
            return ()
        return tuple({other.lemma for other in self.senses(sense.lemma) if other.pos == "verb"})
