"""Divides written words into syllables.

Hyphenation patterns won't do, because they leave out many breaks ("lugubri-ous", "about"). Spelling
proposes the syllables here, and the word's pronunciation, where there is one, settles their number.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from reader.language.pronunciation import vowel_sounds
from reader.lexicon.lexicon import Lexicon

Span = tuple[int, int]

_WORD = re.compile(r"(?<![^\W\d])[A-Za-z]{3,30}(?![^\W\d])")
_VOWEL_GROUP = re.compile(
    r"(?!(?<=q)u|(?<=g)u[aeioy])(?:[aeiou]+(?:y|w(?![aio]|e[^dlr]))?|(?<=[^aeiouy])y(?!a|o(?!ne$)))"
    r"|(?<=[aeiou]s|th)m(?=s?$)"
)
_ENDINGS = "ly|ment|ful|less|ness|ty|some|thing|what|where|one|body|time|fore|way|man|men|side|by|ward"
# Each is a pattern for an "e" that may be silent, and whether it usually is. The surest come first.
_SILENT_E = [
    (re.compile(pattern), usually)
    for pattern, usually in (
        (r"(?<![^aeiouylrw]l)(?<![bct]r)e$", True),
        (r"(?<![td])(?<![^aeiouylrw]l)(?<![bct]r)e(?=d$)", True),
        (r"(?<![scgxz])(?<![cs]h)(?<![^aeiouylrw]l)(?<![bct]r)e(?=s$)", True),
        (rf"(?:(?<=[aeiouy][^aeiouy])|(?<=[nr][cgs]))e(?=(?:{_ENDINGS})(?:s|ly|ness)?$)", True),
        (r"(?<=[aeiouy][^aeiouy])e(?=[^aeiouy])|(?<=ic)a(?=lly)", False),
        (r"e", False),
    )
]
# The same for a place between two vowels that may be sounded apart.
_VOWELS_APART = [
    (re.compile(pattern), usually)
    for pattern, usually in (
        (r"(?<=[aeiou])(?=ing|is[mt])", True),
        (r"(?<=[^ctsgx]i)(?=[aou])|(?<=[^qg]u)(?=[ao])|(?<=[^g]e)(?=ous|um|us$)", True),
        (r"(?<=i)(?=e(?:r|st|t|nt|nc)|at)|(?<=[^qg]u)(?=e[lnrt]|i[dnt]y?)", True),
        (r"(?<=[iu])(?=[aeiou])|(?<=e)(?=[ao])|(?<=[ao])(?=e)", False),
        (r"(?<=[aeiou])(?=[aeiou])", False),
    )
]
_ONE_SOUND = re.compile(r"tch|dg|ch|ck|gh|ph|sh|th|wh|qu|gu|.")
_OPENS = re.compile(r"[bcfgp][lr]|[dt]r|[cp]hr|thr|s(?:[cpt]r?|qu)|(?!x|ck|gh|tch|dg)(?:.|[cpstw]h|[gq]u)")
_SHORT_STRESSED = re.compile(r"(?:AE|EH|IH|AH|UH|AA|AO|ER)[12]")
_SUFFIX = re.compile(
    r"(?:ing(?:s|ly)?|ed|e?ness|less(?:ly|ness)?|ful(?:ly|ness)?|ments?|(?<=[ye])(?:thing|one|where|body))$"
)


def _nuclei(word: str, count: int | None) -> list[Span]:
    """The vowel letters at the heart of each syllable."""
    nuclei = [match.span() for match in _VOWEL_GROUP.finditer(word)]

    def silence(usual: bool) -> None:
        for pattern, usually in _SILENT_E:
            for match in reversed(list(pattern.finditer(word)) if usually == usual else []):
                if match.span() in nuclei[1:] and (usual or len(nuclei) > (count or len(nuclei))):
                    nuclei.remove(match.span())
                    silenced.append(match.span())

    def part(usual: bool) -> None:
        for pattern, usually in _VOWELS_APART:
            for at in (match.start() for match in pattern.finditer(word) if usually == usual):
                holder = next((span for span in nuclei if span[0] < at < span[1]), None)
                if holder and (len(nuclei) < count if count else usual):
                    nuclei.remove(holder)
                    nuclei.extend([(holder[0], at), (at, holder[1])])
                    nuclei.sort()

    silenced: list[Span] = []
    silence(usual=True)
    part(usual=True)
    part(usual=False)
    nuclei = sorted(nuclei + silenced[::-1][: max(0, (count or 0) - len(nuclei))])
    silence(usual=False)
    return nuclei


def _break_between(word: str, start: int, end: int, is_closed: bool) -> int:
    """Among the letters from `start` to `end`, which part two vowels. A short vowel keeps a consonant."""
    between = word[start:end]
    if (suffix := _SUFFIX.search(word)) and start <= suffix.start() <= end:
        is_doubled = re.fullmatch(r"([^lsfz])\1", between) and suffix.start() == end
        if not is_doubled and not re.search(r"[^aeiouylr]l$", word[: suffix.start()]):
            return suffix.start()
    if "e" in between:
        return start + between.index("e") + 1
    if re.fullmatch(r"[^aeiouylrw]l(?:e[sd]?|ing|y)", word[end - 2 :]) and len(between) > 1:
        keeps_consonant = between == "ckl" or (word[end:] == "y" and between[-2] != "b")
        return end - 1 if keeps_consonant else end - 2
    if re.match(r"[tsc]i[aeou]", word[end - 1 :]) and between:
        return end - 1
    sounds = [start + match.start() for match in _ONE_SOUND.finditer(between)]
    return next((at for at in sounds[is_closed:] if _OPENS.fullmatch(word[at:end])), end)


def syllable_breaks(word: str, arpabet: str | None = None) -> list[int]:
    """The offsets at which the syllables after the first begin."""
    word = word.lower()
    sounds = vowel_sounds(arpabet or "")
    nuclei = _nuclei(word, len(sounds) or None)
    breaks = []
    for number, ((_, start), (end, _)) in enumerate(pairwise(nuclei)):
        if len(sounds) == len(nuclei):
            is_closed = bool(_SHORT_STRESSED.match(sounds[number])) or (sounds[number] == "ER0" and start > 1)
        else:
            is_closed = word[start:end].startswith("s") and end - start > 1
        breaks.append(_break_between(word, start, end, is_closed))
    return breaks


def breaks_in(text: str, lexicon: Lexicon) -> Iterator[int]:
    """The syllable breaks of every word in a text."""
    for match in _WORD.finditer(text):
        for offset in syllable_breaks(match[0], lexicon.facts(match[0].lower()).pronunciation):
            yield match.start() + offset


def in_syllables(text: str, lexicon: Lexicon) -> str:
    return "·".join(text[start:end] for start, end in pairwise([0, *breaks_in(text, lexicon), None]))
