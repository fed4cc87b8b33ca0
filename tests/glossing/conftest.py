import pytest

from reader.books.book import Paragraph
from reader.glossing.profile import Profile, level_threshold
from reader.reading.analysed_text import AnalysedText


@pytest.fixture
def glosses(shared_glosser):
    """The first paragraph's glosses, by the words under them."""

    def find(text, *more, level="B1", marks=None):
        analysed = AnalysedText([Paragraph(each) for each in (text, *more)], shared_glosser)
        found = analysed.glosses(Profile(level_threshold(level), marks or {}))[0]
        return {text[gloss.start : gloss.end]: gloss for gloss in found}

    return find
