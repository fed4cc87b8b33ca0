"""Before a chapter: how much of it a reader knows, and which words are best learned first."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reader.glossing.gloss import Gloss
from reader.glossing.profile import Profile
from reader.glossing.word import NAME
from reader.reading.analysed_book import AnalysedBook
from reader.reading.meeting import encounter_in
from reader.store.encounters import Encounter

WORDS_SHOWN = 10
LATER_USE = 0.5
"""What the rest of the book counts for, beside this chapter."""


class UsefulWord(NamedTuple):
    met: Encounter
    hint: str
    uses: int


class Preview(NamedTuple):
    words: int
    """Running words, without names and numbers."""
    unknown: int
    useful: list[UsefulWord]

    @property
    def known_share(self) -> float:
        return 1 - self.unknown / self.words if self.words else 1

    @property
    def known_percent(self) -> int:
        """Rounded down, so that 100 means every word."""
        return math.floor(100 * self.known_share)


def preview_steps(analysed: AnalysedBook, index: int, profile: Profile) -> Iterator[Preview | None]:
    """Works in short steps, and ends with the preview.

    A word is useful when it comes up often in this chapter, in the book, and in English at large.
    """
    chapter, lexicon = analysed.chapter(index), analysed.glosser.lexicon
    prose = [number for number, paragraph in enumerate(chapter.paragraphs) if not paragraph.boilerplate]
    yield from chapter.analyse()
    words = chapter.words()
    total = sum(word.pos != NAME and word.form[:1].isalpha() for number in prose for word in words[number])
    uses: dict[str, list[tuple[str, Gloss]]] = defaultdict(list)
    for number in prose:
        for gloss in chapter.glosses(profile, range(number, number + 1))[number]:
            uses[gloss.lemma].append((chapter.paragraphs[number].text, gloss))
        yield None

    def usefulness(lemma: str) -> float:
        here = len(uses[lemma])
        forms = {text[gloss.start : gloss.end].lower() for text, gloss in uses[lemma]}
        in_book = sum(analysed.spellings[form] for form in forms)
        sense = lexicon.sense_by_key(uses[lemma][0][1].sense)
        # A common word's count is mostly that of senses which the reader knows.
        share = max(sense.share, 1) / 100 if sense and sense.share is not None else 0.5
        in_english = max(lexicon.facts(lemma).zipf, 2) + math.log10(share)
        return here + LATER_USE * math.log2(1 + max(in_book - here, 0) * share) + in_english / 2

    useful = []
    for lemma in sorted(uses, key=usefulness, reverse=True)[:WORDS_SHOWN]:
        senses = [gloss.sense for _, gloss in uses[lemma]]
        text, gloss = max(
            uses[lemma], key=lambda use: (senses.count(use[1].sense), len(use[0]) > 40, use[1].confidence)
        )
        met = encounter_in(text, gloss.start, gloss.end, lemma, gloss.sense, analysed.book.title)
        useful.append(UsefulWord(met, gloss.hint, len(senses)))
    yield Preview(total, sum(map(len, uses.values())), useful)
