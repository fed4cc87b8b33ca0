"""The one word under which all forms of a word are marked."""

from functools import lru_cache

from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import STOP_WORDS
from reader.language.tokens import plain_form
from reader.lexicon.lexicon import CACHED_WORDS

# A form such as "running" or "eyes" is a word of its own only if it is used as one at least this often.
OWN_USES = 1 / 15
AUXILIARIES = ("be", "have", "do")


@lru_cache(CACHED_WORDS)
def headword(lemmatizer: Lemmatizer, written: str) -> str:
    """For a word with no sentence around it: "Mice" gives "mouse", while "building" and "saw" stay."""
    form = " ".join(plain_form(written).split())
    if " " in form and not lemmatizer.senses(lemmatizer.modern(form)):
        first, rest = form.split(" ", 1)
        inflected = (f"{sense.lemma} {rest}" for sense in lemmatizer.senses(first))
        return next(filter(lemmatizer.lexicon.senses, inflected), form)
    if form in STOP_WORDS:
        return next((lemma for lemma, _, _ in lemmatizer.lexicon.bases(form) if lemma in AUXILIARIES), form)
    form = lemmatizer.modern(form.removesuffix("'s") if lemmatizer.senses(form.removesuffix("'s")) else form)
    senses = [sense for sense in lemmatizer.senses(form) if not sense.proper]
    own = [sense for sense in senses if sense.lemma == form]
    uses: dict[str, int] = {}
    for sense in senses:
        if sense.lemma != form:
            uses[sense.lemma] = uses.get(sense.lemma, 0) + sense.count
    if not uses:
        return form
    zipf = lemmatizer.lexicon.facts
    base = max(uses, key=lambda lemma: (uses[lemma], zipf(lemma).zipf))
    if not own:
        return base
    own_uses = sum(sense.count for sense in own)
    if all(lemmatizer.participle_of(sense) for sense in own):
        return base if own_uses <= uses[base] and zipf(form).zipf < zipf(base).zipf + 1 else form
    is_regular = form.endswith(("s", "ing", "ed")) and form[:2] == base[:2]
    return base if is_regular and own_uses < OWN_USES * uses[base] else form
