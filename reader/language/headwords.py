"""The one word under which all forms of a word are marked."""

from collections import Counter
from functools import lru_cache

from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import STOP_WORDS
from reader.language.tokens import plain_form
from reader.lexicon.lexicon import CACHED_WORDS
from reader.lexicon.sense import Sense

# A verb's form, such as "running", is a word of its own only if it is used as one at least this often.
OWN_USES = 1 / 12
AUXILIARIES = ("be", "have", "do")


@lru_cache(CACHED_WORDS)
def headword(lemmatizer: Lemmatizer, written: str) -> str:
    """For a word with no sentence around it: "Mice" gives "mouse", while "building" and "saw" stay."""
    form = " ".join(plain_form(written).split())
    if form in STOP_WORDS:
        return next((lemma for lemma, _, _ in lemmatizer.lexicon.bases(form) if lemma in AUXILIARIES), form)
    if form.endswith("'s") and lemmatizer.senses(form[:-2]) and not lemmatizer.senses(form):
        form = form[:-2]
    form = lemmatizer.modern(form)
    senses = [sense for sense in lemmatizer.senses(form) if not sense.proper]
    if " " in form and not senses:
        first, rest = form.split(" ", 1)
        uninflected = (f"{sense.lemma} {rest}" for sense in lemmatizer.senses(first))
        return next(filter(lemmatizer.lexicon.senses, uninflected), form)
    uses: Counter[str] = Counter()
    for sense in senses:
        if sense.lemma != form:
            uses[sense.lemma] += sense.count
    if not uses:
        return form
    base = max(uses, key=lambda lemma: (uses[lemma], lemmatizer.lexicon.facts(lemma).zipf))
    own, inflected = ([sense for sense in senses if sense.lemma == lemma] for lemma in (form, base))
    return form if own and _stands_alone(lemmatizer, own, inflected) else base


def _stands_alone(lemmatizer: Lemmatizer, own: list[Sense], inflected: list[Sense]) -> bool:
    """Whether a form that the dictionary also lists as a word is better taken as that word."""
    form, base = own[0].lemma, inflected[0].lemma
    if form[0] != base[0]:
        return True
    own_uses = sum(sense.count for sense in own)
    is_participle = all(lemmatizer.participle_of(sense) for sense in own)
    # A plural or a comparative keeps its part of speech.
    alike = [
        sense for sense in inflected if sense.pos != "verb" and {sense.pos} == {each.pos for each in own}
    ]
    if alike or is_participle:
        zipf = lemmatizer.lexicon.facts
        is_commoner = zipf(form).zipf > zipf(base).zipf + 1
        return is_commoner or own_uses > sum(sense.count for sense in alike or inflected)
    is_regular = form.endswith(("s", "ing", "ed", "en"))
    return not is_regular or own_uses >= OWN_USES * sum(sense.count for sense in inflected)


@lru_cache(CACHED_WORDS)
def other_names(lemmatizer: Lemmatizer, sense: Sense) -> tuple[str, ...]:
    """What else a mark on it may be under: its word's senses that have the same hint, then its headwords."""
    alike = (other.key for other in lemmatizer.lexicon.senses(sense.lemma) if other.hint == sense.hint)
    return (*alike, sense.lemma, headword(lemmatizer, sense.lemma), *lemmatizer.participle_of(sense))
