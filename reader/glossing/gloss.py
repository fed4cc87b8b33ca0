"""What analysis hands to the window, the commands and the service."""

from dataclasses import dataclass

from reader.lexicon.articles import article_url
from reader.lexicon.sense import Sense

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Gloss:
    """A hint placed on a word. Offsets count code points into the paragraph."""

    start: int
    end: int
    parts: tuple[Span, ...]
    """The words themselves: two spans for "gave the plan up"."""
    lemma: str
    pos: str
    sense: str
    hint: str
    """Ready to show, in at most 32 characters. In doubt it reads "one / other" or ends in "?"."""
    confidence: float
    difficulty: float
    doubtful: bool = False
    written: bool = False
    learning: bool = False

    def as_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True, slots=True)
class RankedSense:
    sense: Sense
    hint: str
    probability: float

    def as_json(self) -> dict[str, object]:
        sense = self.sense
        return {
            "sense": sense.key,
            "definition": sense.definition,
            "hint": self.hint,
            "probability": self.probability,
            **({"url": url} if (url := article_url(sense.key)) else {}),
        }


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another way to take a place: as no name, or with other words or fewer."""

    start: int
    end: int
    title: str
    senses: tuple[RankedSense, ...]

    def as_json(self) -> dict[str, object]:
        senses = [sense.as_json() for sense in self.senses]
        return {"start": self.start, "end": self.end, "title": self.title, "senses": senses}


@dataclass(frozen=True, slots=True)
class Explanation:
    """What a click on a word gives. A name, or a word that no dictionary has, has no senses."""

    start: int
    end: int
    word: str
    lemma: str
    pos: str
    """"noun", "verb", "adj", "adv", "name" or "other"."""
    sentence: str
    difficulty: float
    glossed: bool
    hint: str | None
    senses: tuple[RankedSense, ...]
    alternatives: tuple[Alternative, ...] = ()

    def as_json(self) -> dict[str, object]:
        fields = ("start", "end", "lemma", "pos", "difficulty", "glossed", "hint")
        return {name: getattr(self, name) for name in fields} | {
            "senses": [sense.as_json() for sense in self.senses],
            "alternatives": [alternative.as_json() for alternative in self.alternatives],
        }
