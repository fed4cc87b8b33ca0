"""What the paste page and the extension ask about text that is from no book. It leaves no trace."""

from collections.abc import Callable
from typing import Any

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN, LEARNING, WHOLE_WORD, is_rare
from reader.glossing.selection import NEVER_GLOSSED, pool
from reader.reading import corrections
from reader.reading.glosser import Glosser
from reader.reading.live_profile import LiveProfile
from reader.reading.meeting import encounter_in
from reader.reading.reader import Reader
from reader.reading.requests import parse_request, source_of
from reader.reading.web_analyses import WebAnalyses

MOST_PARAGRAPHS = 5_000
MOST_CHARACTERS = 200_000
Answer = dict[str, Any]


class WebText:
    """Safe to share between threads."""

    def __init__(self, reader: Reader, glosser: Glosser, on_change: Callable[[], object]) -> None:
        self._reader = reader
        self._glosser = glosser
        self._on_change = on_change
        self._explainer = WebAnalyses(glosser)
        self._profile = LiveProfile(reader)

    def status(self) -> Answer:
        return {"reader": self._reader.person.name, "level": self._reader.level}

    def explain(self, fields: Any) -> Answer:
        return self._explainer.explain(parse_request(fields), self._profile()).as_json()

    def gloss(self, fields: Any) -> Answer:
        """With "check", also the spans of all words that could have meant something else."""
        texts = fields.get("paragraphs") if isinstance(fields, dict) else None
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise GlosslineError('The request must be a JSON object whose "paragraphs" is a list of texts.')
        if len(texts) > MOST_PARAGRAPHS or sum(map(len, texts)) > MOST_CHARACTERS:
            raise GlosslineError(
                f"A request can hold at most {MOST_PARAGRAPHS:,} paragraphs "
                f"and {MOST_CHARACTERS:,} characters."
            )
        places, profile = self._explainer.paragraphs(texts, source_of(fields)), self._profile()
        found = (analysed.glosses(profile, range(number, number + 1))[number] for analysed, number in places)
        answer = {
            "english": not places or any(analysed.is_english for analysed, _ in places),
            "glosses": [[each.as_json() for each in row] for row in found],
        }
        if fields.get("check"):
            answer["ambiguous"] = [
                [word.parts[0] for word in words if word.form not in NEVER_GLOSSED and len(pool(word)) > 1]
                for words in (
                    analysed.words(range(number, number + 1))[number] for analysed, number in places
                )
            ]
        return answer

    def mark(self, fields: Any) -> Answer:
        """As on the word card: a rare sense is marked by itself, and any other with its whole word."""
        request, status = parse_request(fields), fields.get("status")
        if status not in (KNOWN, LEARNING, None):
            raise GlosslineError(f'The request\'s "status" must be "{KNOWN}", "{LEARNING}" or null.')
        found = self._explainer.explain(request, self._profile())
        if not found.senses:
            raise GlosslineError("The dictionary has nothing on that word.")
        sense, source = found.senses[0].sense, request.source
        text, source = map(corrections.storable, (request.text, source))
        met = encounter_in(text, found.start, found.end, sense.lemma, sense.key, source)
        entry = sense.lemma, sense.key if is_rare(sense) else WHOLE_WORD
        before = self._profile().marks.get(entry)
        self._reader.change({entry: status}, met)
        self._on_change()
        return {"lemma": sense.lemma, "status": status, "before": before}

    def correct(self, fields: Any) -> Answer:
        drafted = corrections.draft_from_request(fields, self._explainer, self._glosser, self._profile())
        saved = corrections.record(self._reader.corrections, drafted)
        self._on_change()
        return saved.as_json()

    def list_corrections(self) -> Answer:
        return {"corrections": [each.as_json() for each in self._reader.corrections.all()]}

    def withdraw(self, number: int) -> Answer:
        (undone,) = corrections.withdraw(self._reader.corrections, [number])
        self._on_change()
        return undone.as_json()
