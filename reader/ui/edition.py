"""A chapter's glosses for one profile, in the form that the page takes."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any

from reader.books.book import Chapter
from reader.glossing.profile import Profile
from reader.language.syllables import breaks_in
from reader.reading.position import paragraphs_from
from reader.ui.page_view import may_be_english
from reader.ui.session import OpenBook

LETTERS_A_STEP = 1000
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
        swaps = analysed.replacements(self.index, self.profile, paragraphs) if self.simpler else {}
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
                paragraph: [{"start": swap.start, "end": swap.end, "text": swap.text} for swap in found]
                for paragraph, found in swaps.items()
            },
            "breaks": {paragraph: self._breaks(paragraph) for paragraph in paragraphs if self.syllables},
        }

    def _breaks(self, number: int) -> list[int]:
        analysed, paragraph = self.open.analysed, self.chapter.paragraphs[number]
        if not analysed.is_english(self.index):
            return []
        breaks = breaks_in(paragraph.text, analysed.glosser.lexicon)
        return [at for at in breaks if not any(start <= at < end for start, end in paragraph.not_english)]

    def _gather(self, paragraphs: range) -> Generator[None, None, Delivery]:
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
        yield from self.open.analysed.analyse(self.index)
        whole = yield from self._gather(range(len(self.chapter.paragraphs)))
        seems_english = may_be_english(self.open.book) or any(whole["glosses"].values())
        yield whole | {"whole": True, "english": seems_english and self.open.analysed.is_english(self.index)}

    def prepare_opening(self) -> Iterator[None]:
        """Of the next chapter."""
        analysed, following = self.open.analysed, self.index + 1
        if following < len(analysed.book.chapter_titles):
            for number in paragraphs_from(analysed.book.chapter(following), 0):
                analysed.glosses(following, self.profile, range(number, number + 1))
                yield

    def prepare_next(self) -> Iterator[None]:
        analysed = self.open.analysed
        yield from self.prepare_opening()
        analysed.glosser.load_models()
        if self.index + 1 < len(analysed.book.chapter_titles):
            yield from analysed.analyse(self.index + 1)
