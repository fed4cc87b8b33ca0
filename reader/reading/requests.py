"""Questions about a word in a piece of text, as the commands and the service receive them."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from reader.books.book import Paragraph
from reader.errors import GlosslineError
from reader.glossing.corrections.places import LONGEST_SOURCE
from reader.glossing.gloss import Explanation
from reader.glossing.profile import Profile
from reader.reading.analysed_text import AnalysedText
from reader.reading.glosser import Glosser

LONGEST_TEXT = 1_000_000
TEXTS_KEPT = 8


class Request(NamedTuple):
    text: str
    start: int
    end: int
    source: str = ""
    """The title of the book or page, where that is known."""


def parse_json(line: str | bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise GlosslineError("The request is not valid JSON.") from error


def source_of(fields: dict[str, Any]) -> str:
    return source[:LONGEST_SOURCE] if isinstance(source := fields.get("source"), str) else ""


def parse_request(fields: Any) -> Request:
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise GlosslineError('The request must be a JSON object with "text", "start" and "end".')
    text, start, end = map(fields.get, ("text", "start", "end"))
    assert isinstance(text, str)
    if len(text) > LONGEST_TEXT:
        raise GlosslineError(f"The request's text is longer than {LONGEST_TEXT:,} characters.")
    if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
        raise GlosslineError('The request\'s "start" and "end" must mark a word inside its "text".')
    return Request(text, start, end, source_of(fields))


class Explainer:
    def __init__(self, glosser: Glosser) -> None:
        self._analysed = lru_cache(TEXTS_KEPT)(
            lambda text, source: AnalysedText([Paragraph(text)], glosser, source=source)
        )

    def locate(self, request: Request) -> tuple[AnalysedText, int]:
        """An analysis of the request's text, and the number that it has there."""
        return self._analysed(request.text, request.source), 0

    def explain(self, request: Request, profile: Profile) -> Explanation:
        """A number or a mark gets an answer too, with no senses."""
        text, start, end, _ = request
        analysed, paragraph = self.locate(request)
        found = analysed.explain(paragraph, start, end, profile)
        return found or Explanation(
            start, end, text[start:end], text[start:end], "other", "", 0, False, None, ()
        )
