"""Making, undoing and exporting corrections, for the window, the commands and the service."""

import json
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from reader.errors import GlosslineError
from reader.glossing.corrections.names import name_sense
from reader.glossing.corrections.places import LONGEST_SOURCE, made_at
from reader.glossing.gloss import Alternative, Explanation
from reader.glossing.profile import Profile
from reader.language.quotes import quote
from reader.lexicon.sense import Sense
from reader.store.corrections import Correction, CorrectionStore
from reader.store.files import replacing

if TYPE_CHECKING:
    from reader.reading.glosser import Glosser
    from reader.reading.requests import Explainer, Request

# JSON can carry half a surrogate pair, which SQLite cannot store.
_SURROGATE = re.compile("[\ud800-\udfff]")


class Draft(NamedTuple):
    correction: Correction
    replaces: list[Correction]


def storable(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)


def corrections_at(text: str, start: int, end: int, profile: Profile) -> list[Correction]:
    """Those made on the word at this place of a paragraph."""
    groups = profile.corrections.values()
    initial = text[start].lower()
    alike = (each for group in groups for each in group if each.sentence[each.start].lower() == initial)
    return made_at(alike, text, start, end)


def draft(
    text: str, start: int, end: int, sense: Sense, shown: Explanation, profile: Profile, source: str = ""
) -> Draft:
    earlier = corrections_at(text, start, end, profile)
    if shown.start != start:
        # Joining words, or parting them, also replaces what was said of the word that was pointed at.
        others = corrections_at(text, shown.start, shown.end, profile)
        earlier += (each for each in others if shown.start < end and start < shown.start + len(each.word))
    rejected = earlier[0].rejected if earlier else shown.senses[0].sense.key if shown.senses else ""
    quoted = quote(text, start, end)
    correction = Correction(
        storable(quoted.sentence),
        quoted.start,
        quoted.end,
        sense.lemma,
        sense.key,
        sense.hint,
        sense.definition,
        "" if rejected == sense.key else rejected,
        storable(source[:LONGEST_SOURCE]),
        round(time.time(), 3),
    )
    return Draft(correction, earlier)


def _marked_sense(glosser: Glosser, request: Request, key: str) -> tuple[int, int, Sense] | None:
    """For a sense that the card does not offer here, as in corrections that were made with another model."""
    sense = glosser.lexicon.sense_by_key(key)
    offset = max(request.start - 100, 0)
    nearby = glosser.first_pass.tokenize(request.text[offset : request.end + 100], offset)
    tokens = [token for token in nearby if token.overlaps(request.start, request.end)]
    if tokens and (name := name_sense(" ".join(token.form for token in tokens))).key == key:
        return tokens[0].start, tokens[-1].end, name
    if not (sense and tokens):
        return None
    lemmas = {other.lemma for other in glosser.lemmatizer.senses(tokens[0].form)} | {tokens[0].form}
    if " " not in sense.lemma:
        return (tokens[0].start, tokens[0].end, sense) if sense.lemma in lemmas else None
    return (tokens[0].start, tokens[-1].end, sense) if sense.lemma.split()[0] in lemmas else None


def draft_from_request(fields: Any, explainer: Explainer, glosser: Glosser, profile: Profile) -> Draft:
    """From {"text", "start", "end", "sense"}, and perhaps "source"."""
    from reader.reading.requests import parse_request

    request = parse_request(fields)
    key = fields.get("sense")
    if not isinstance(key, str) or _SURROGATE.search(key):
        raise GlosslineError('The correction must have a "sense", as `glossline explain --json` gives it.')
    shown = explainer.explain(request, profile)
    offers: list[Explanation | Alternative] = [shown, *shown.alternatives]
    listed = (
        (offer.start, offer.end, ranked.sense)
        for offer in offers
        for ranked in offer.senses
        if ranked.sense.key == key
    )
    if not (found := next(listed, None) or _marked_sense(glosser, request, key)):
        raise GlosslineError(f"{key[:80]!r} is not one of the senses of {shown.word[:80]!r}.")
    return draft(request.text, *found, shown, profile, request.source)


def record(store: CorrectionStore, drafted: Draft) -> Correction:
    return store.change([drafted.correction], drafted.replaces)[0]


def withdraw(store: CorrectionStore, ids: Iterable[int]) -> list[Correction]:
    """All of them, or none if one is not there."""
    stored = {correction.id: correction for correction in store.all()}
    try:
        chosen = [stored[number] for number in ids]
    except KeyError as error:
        raise GlosslineError(f"There is no correction number {error.args[0]}.") from error
    store.change(remove=chosen)
    return chosen


def export(store: CorrectionStore, path: Path) -> int:
    """As JSON Lines that `glossline correct --json` reads back. Returns how many there are."""
    if path.suffix.lower() not in (".jsonl", ".json"):
        raise GlosslineError(
            f"{path.name} can't hold corrections; please give it a name that ends in .jsonl."
        )
    lines = [json.dumps(correction.as_json()) + "\n" for correction in store.all()]
    with replacing(path) as unfinished:
        unfinished.write_text("".join(lines), encoding="utf-8")
    return len(lines)
