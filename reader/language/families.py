"""Words that are plainly made from one another, as "lazily" and "laziness" are from "lazy"."""

from collections.abc import Iterator

from reader.lexicon.lexicon import Lexicon
from reader.lexicon.sense import Sense

SUFFIXES = (
    # What the derived word ends in, what its base ends in, and their parts of speech.
    ("ly", ("", "le"), "adv", "adj"),
    ("ily", ("y",), "adv", "adj"),
    ("ically", ("ic",), "adv", "adj"),
    ("ness", ("",), "noun", "adj"),
    ("iness", ("y",), "noun", "adj"),
    ("ful", ("",), "adj", "noun"),
    ("less", ("",), "adj", "noun"),
    ("ish", ("",), "adj", "noun"),
    ("y", ("", "e"), "adj", "noun"),
    ("al", ("", "e"), "adj", "noun"),
    ("ous", ("", "e"), "adj", "noun"),
    ("er", ("", "e"), "noun", "verb"),
    ("or", ("", "e"), "noun", "verb"),
    ("ment", ("",), "noun", "verb"),
    ("ion", ("", "e"), "noun", "verb"),
    ("ation", ("", "e"), "noun", "verb"),
    ("ity", ("", "e"), "noun", "adj"),
    ("able", ("", "e"), "adj", "verb"),
    ("ing", ("", "e"), "noun", "verb"),
    ("ing", ("", "e"), "adj", "verb"),
    ("ed", ("", "e"), "adj", "verb"),
)
SHORTEST_BASE = 3
EVERYDAY_SHARE = 25
# WordNet gives no "derived" link for these, and they are seldom accidents of spelling.
UNLINKED_SUFFIXES = ("ly", "ily", "ically", "less", "ed", "ing", "ful")


def everyday_sense(lexicon: Lexicon, lemma: str, pos: str | None = None) -> Sense | None:
    senses = [sense for sense in lexicon.senses(lemma) if pos in (None, sense.pos)]
    return max(senses, key=lambda sense: (not sense.proper, sense.share or 0, sense.count), default=None)


def is_everyday(lexicon: Lexicon, sense: Sense) -> bool:
    return (sense.share or 0) >= EVERYDAY_SHARE or sense == everyday_sense(lexicon, sense.lemma)


def _linked(lexicon: Lexicon, sense: Sense, lemma: str, pos: str, suffix: str) -> Sense | None:
    """The sense of another word that goes with this one. "Corner" has none in "corn"."""
    derived = {synset for kind, synset in lexicon.related(sense.synset) if kind == "derived"}
    others = [other for other in lexicon.senses(lemma) if other.pos == pos and not other.proper]
    if linked := [other for other in others if other.synset in derived]:
        return max(linked, key=lambda other: (other.share or 0, other.count))
    is_plain = others and suffix in UNLINKED_SUFFIXES and is_everyday(lexicon, sense)
    return everyday_sense(lexicon, lemma, pos) if is_plain else None


def bases_of(lexicon: Lexicon, sense: Sense) -> Iterator[Sense]:
    """The senses from which this one is made."""
    lemma = sense.lemma
    candidates = [
        (lemma.removesuffix(suffix) + ending, base_pos, suffix)
        for suffix, endings, pos, base_pos in SUFFIXES
        if pos == sense.pos and lemma.endswith(suffix)
        for ending in endings
    ]
    if lemma.startswith("un") and sense.pos in ("adj", "adv"):
        candidates.append((lemma.removeprefix("un"), sense.pos, UNLINKED_SUFFIXES[0]))
    for base, pos, suffix in candidates:
        if len(base) >= SHORTEST_BASE and (found := _linked(lexicon, sense, base, pos, suffix)):
            yield found


def _derivatives_of(lexicon: Lexicon, sense: Sense) -> Iterator[Sense]:
    for suffix, endings, pos, base_pos in SUFFIXES:
        for ending in endings:
            if base_pos == sense.pos and sense.lemma.endswith(ending):
                lemma = sense.lemma.removesuffix(ending) + suffix
                if found := _linked(lexicon, sense, lemma, pos, suffix):
                    yield found


def family_of(lexicon: Lexicon, sense: Sense) -> list[Sense]:
    """Its bases, and what else is made from it or from them."""
    bases = list(bases_of(lexicon, sense))
    made = (each for base in (sense, *bases) for each in _derivatives_of(lexicon, base))
    return [each for each in dict.fromkeys((*bases, *made)) if each.lemma != sense.lemma]
