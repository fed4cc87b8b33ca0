"""Decides which articles a term stands for, and which of them the dictionary lacks."""

import re
from dataclasses import dataclass, field

from reader.glossing.first_pass import FirstPass
from reader.glossing.packs.chooser import defining, typical_words, wordnet_nouns
from reader.glossing.packs.mine import Mine
from reader.glossing.packs.naming import base_title
from reader.glossing.packs.openings import definition_in, hint_from, shortened, with_subject
from reader.glossing.uses import Uses
from reader.language.quotes import Quote
from reader.language.stop_words import word_set
from reader.lexicon.pack import MOST_ARTICLES, Article
from reader.lexicon.sense import Sense

EXAMPLES_KEPT = 60
# Writers link a word to all sorts of things: "capital" to Paris, "war" to one war.
FEWEST_LINKS = 3
LEAST_LINK_SHARE = 0.03
FEWEST_NAME_EXAMPLES = 3
SHARED_WITH_KNOWN_SENSE = 2
_KINDS_OF_NAME = word_set(
    """
    album band book brand character comics company duo episode film franchise journal label magazine
    manufacturer musician name novel opera rapper restaurant retailer series singer song soundtrack surname
    """
)


@dataclass
class _Candidate:
    title: str
    links: int = 0
    named: bool = False
    description: str = ""
    is_work: bool = False
    spellings: list[str] = field(default_factory=list)
    """The titles by which it was mentioned."""


def _has_name_for_title(title: str) -> bool:
    qualifier = title[len(base_title(title)) :].strip(" ()").split()
    return bool(re.search(r".[A-Z]|^\d|,", title)) or not _KINDS_OF_NAME.isdisjoint(qualifier[-1:])


class ArticleFinder:
    def __init__(self, mine: Mine, first_pass: FirstPass, uses: Uses) -> None:
        self._mine = mine
        self._first_pass = first_pass
        self._lexicon = first_pass.lemmatizer.lexicon
        self._uses = uses

    def __call__(self, term: str) -> list[Article]:
        """Empty unless one of them is new."""
        found: list[Article] = []
        for candidate in self._candidates(term):
            if len(found) < MOST_ARTICLES and (article := self._article(term, candidate)):
                found.append(article)
        # A name that stands for only one thing is neither ambiguous nor a hard word.
        is_wanted = any(
            each.new and (not each.proper or len(found) > 1 or self._nouns(term)) for each in found
        )
        return [self._with_topic(term, article) for article in found] if is_wanted else []

    def _candidates(self, term: str) -> list[_Candidate]:
        merged: dict[str, _Candidate] = {}
        for target, links, named, description, is_work in self._mine.mentions(term):
            if title := self._mine.resolve(target):
                candidate = merged.setdefault(title, _Candidate(title, spellings=[title]))
                candidate.links += links
                candidate.named |= bool(named)
                candidate.is_work |= bool(is_work)
                candidate.description = candidate.description or description
                candidate.spellings += [target] * (target != title)
        enough = max(FEWEST_LINKS, LEAST_LINK_SHARE * sum(each.links for each in merged.values()))
        likely = [each for each in merged.values() if each.named or each.links >= enough]
        likely.sort(key=lambda each: -each.links)
        is_described = any(each.description or self._mine.opening(each.title) for each in likely)
        return likely if is_described else []

    def _article(self, term: str, candidate: _Candidate) -> Article | None:
        title = candidate.title
        found = (quoted for spelling in candidate.spellings for quoted in self._mine.examples(term, spelling))
        examples = list({quoted.sentence: quoted for quoted in found}.values())[:EXAMPLES_KEPT]
        proper = self._is_proper(term, candidate, examples)
        is_instance = not proper and _has_name_for_title(title) and not title.lower().startswith(term)
        if is_instance or (proper and len(examples) < FEWEST_NAME_EXAMPLES):
            return None
        definition = definition_in(self._mine.opening(title) or "") or shortened(candidate.description)
        hint = definition and with_subject(hint_from(definition, term, self._first_pass), term, title)
        if definition:
            examples.append(defining(term.capitalize() if proper else term, definition))
        new = bool(hint) and not self._is_known(term, title, definition, proper)
        article = Article(title, hint, definition, proper, new, [], list(examples), candidate.links)
        return article if examples else None

    def _is_proper(self, term: str, candidate: _Candidate, examples: list[Quote]) -> bool:
        if initials := [sentence[start] for sentence, start, _ in examples if start]:
            return sum(map(str.isupper, initials)) > len(initials) / 2
        only_a_name = all(sense.proper for sense in self._lexicon.senses(term)) and not examples
        described = candidate.description.split()[:8]
        is_described_as_one = any(word in _KINDS_OF_NAME or word[:4].isdigit() for word in described)
        return candidate.is_work or _has_name_for_title(candidate.title) or only_a_name or is_described_as_one

    def _nouns(self, lemma: str) -> list[Sense]:
        return wordnet_nouns(lemma, self._lexicon)

    def _words(self, text: str) -> frozenset[str]:
        return self._uses.content_words(self._first_pass.tokenize(text))

    def _words_about(self, sense: Sense) -> frozenset[str]:
        wider = (target for kind, target in self._lexicon.related(sense.synset) if kind == "hypernym")
        synonyms = (
            other.lemma for synset in (sense.synset, *wider) for other in self._lexicon.synonyms(synset)
        )
        return self._words(" , ".join((sense.definition, sense.hint, *synonyms)))

    def _is_known(self, term: str, title: str, definition: str, proper: bool) -> bool:
        """Whether the dictionary has this sense, as the term's own or under a name of its own."""
        own = [sense for sense in self._nouns(term) if sense.proper == proper]
        if any(sense.proper == proper for sense in self._nouns(title.lower())) and self._nouns(term):
            return True
        said = self._words(f"{title} , {definition}") - set(term.split())
        shared = (said & self._words_about(sense) for sense in own)
        return any(sum(map(self._is_mostly_noun, words)) >= SHARED_WITH_KNOWN_SENSE for words in shared)

    def _is_mostly_noun(self, lemma: str) -> bool:
        """Two definitions that share "thin" and "flat" need not be of the same thing."""
        senses = self._lexicon.senses(lemma)
        return not senses or max(senses, key=lambda sense: (sense.share or 0, sense.count)).pos == "noun"

    def _with_topic(self, term: str, article: Article) -> Article:
        texts = [article.title, *(sentence for sentence, _, _ in article.examples)]
        sentences = (self._words(text) - set(term.split()) for text in texts)
        return article._replace(topic=typical_words(sentences, self._lexicon))
