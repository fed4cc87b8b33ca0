"""A chapter's glosses for one profile, in the form that the page takes."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import Any

from reader.books.book import Chapter
from reader.glossing.gloss import Gloss
from reader.glossing.profile import Profile
from reader.language.syllables import breaks_in
from reader.reading.position import LETTERS_A_PAGE, paragraphs_from
from reader.ui.open_book import OpenBook
from reader.ui.page_view import may_be_english

LETTERS_A_STEP = 1000
FORETASTE = -1
"""The number of no real edition, so that any replaces it."""
Delivery = dict[str, Any]
BY_PARAGRAPH = ("glosses", "replacements", "breaks")


@dataclass(frozen=True)
class Edition:
    """Its methods run in the background."""

    number: int
    open: OpenBook
    index: int
    chapter: Chapter
    profile: Profile
    simpler: bool
    syllables: bool

    def of(self, paragraphs: range) -> Delivery:
        analysed = self.open.analysed
        glosses = analysed.glosses(self.index, self.profile, paragraphs)
        return {
            "edition": self.number,
            "glosses": {
                paragraph: [
                    {
                        name: getattr(gloss, name)
                        for name in ("start", "end", "parts", "hint", "difficulty", "learning", "doubtful")
                    }
                    for gloss in glosses.get(paragraph, ())
                ]
                for paragraph in paragraphs
            },
            "replacements": {
                paragraph: self._replacements(paragraph, found)
                for paragraph, found in glosses.items()
                if self.simpler
            },
            "breaks": {paragraph: self._breaks(paragraph) for paragraph in paragraphs if self.syllables},
        }

    def _replacements(self, number: int, glosses: list[Gloss]) -> list[dict[str, Any]]:
        simplify, text = self.open.analysed.glosser.simplify, self.chapter.paragraphs[number].text
        swaps = simplify(text, glosses, self.profile.wording)
        return [{"start": swap.start, "end": swap.end, "text": swap.text} for swap in swaps]

    def _breaks(self, number: int) -> list[int]:
        analysed, paragraph = self.open.analysed, self.chapter.paragraphs[number]
        if not analysed.is_english(self.index):
            return []
        breaks = breaks_in(paragraph.text, analysed.glosser.lexicon)
        return [at for at in breaks if not any(start <= at < end for start, end in paragraph.not_english)]

    def _gather(self, paragraphs: range) -> Generator[None, None, Delivery]:
        yield from self.open.analysed.chapter(self.index).analyse(paragraphs)
        gathered, start = self.of(range(0)), paragraphs.start
        while start < paragraphs.stop:
            stop = min(paragraphs_from(self.chapter, start, LETTERS_A_STEP).stop, paragraphs.stop)
            part, start = self.of(range(start, stop)), stop
            for name in BY_PARAGRAPH:
                gathered[name] |= part[name]
            yield
        return gathered

    def in_steps(self, paragraphs: range) -> Iterator[Delivery | None]:
        if paragraphs:
            yield (yield from self._gather(paragraphs))

    def whole(self) -> Iterator[Delivery | None]:
        whole = yield from self._gather(range(len(self.chapter.paragraphs)))
        seems_english = may_be_english(self.open.book) or any(whole["glosses"].values())
        yield whole | {"whole": True, "english": seems_english and self.open.analysed.is_english(self.index)}

    @property
    def _is_last(self) -> bool:
        return self.index + 1 == len(self.open.book.chapter_titles)

    def next_opening(self, letters: int) -> Iterator[Delivery | None]:
        """The first page of the next chapter, to show until that has an edition of its own."""
        if not self._is_last:
            chapter = self.open.book.chapter(self.index + 1)
            following = replace(self, number=FORETASTE, index=self.index + 1, chapter=chapter)
            yield (yield from following._gather(paragraphs_from(chapter, 0, letters)))

    def prepare_next(self) -> Iterator[Delivery | None]:
        analysed = self.open.analysed
        yield from self.next_opening(LETTERS_A_PAGE)
        analysed.glosser.load_models()
        if not self._is_last:
            yield from analysed.analyse(self.index + 1)
