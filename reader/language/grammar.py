"""Fits a hint into a sentence in another word's place, or declines when it might not be grammatical."""

from reader.language.expressions import OBJECT_PRONOUNS, PARTICLES
from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import STOP_WORDS, word_set
from reader.lexicon.sense import Sense

PREPOSITIONS = PARTICLES | word_set("against at by for from into like of to upon with without")
DEGREE_WORDS = word_set("very more most less least so too as how quite rather extremely much")
PERFECT_OR_PASSIVE = word_set("have has had having 've 'd am is are was were be been being")
BETWEEN_VERBS = word_set("not never already just always also so all then now thus long once")
INDEFINITE = word_set("a an one each every another")
# Core nouns that take neither "a" nor a plural.
MASS_NOUNS = word_set(
    """
    advice air anger behaviour blood bread care cloth clothing courage damage dirt dust earth equipment
    evidence food fun furniture gold grass ground hair happiness harm hate health help homework ice
    information knowledge land luck meat metal money mud music news nonsense pain peace praise pride
    progress proof rain respect rubbish sand skill smoke snow strength stuff talk trouble trust
    understanding water wealth weather wood work writing
    """
)


class Grammar:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer
        self._lexicon = lemmatizer.lexicon

    def article(self, word: str) -> str:
        sounds = self._lexicon.facts(word).pronunciation or word.upper()
        return "an" if sounds[0] in "AEIOU" else "a"

    def fit(self, wording: str, form: str, sense: Sense, before: list[str], after: str) -> str | None:
        """`form` is the word that goes; `before` and `after` are the forms around it."""
        words = wording.split()
        previous = before[-1] if before else ""
        if sense.pos == "verb":
            fitted = self._verb(words, form, sense.lemma.split()[0], before, after)
        elif sense.pos == "noun":
            fitted = self._noun(words, form != sense.lemma or self._is_plural(form), before, after)
        elif sense.pos in ("adj", "adv") and form == sense.lemma:
            is_graded = len(words) == 2 and words[0] == "very" and previous not in DEGREE_WORDS
            # "More sad" would need to be "sadder".
            needs_ending = previous in ("more", "most") and "JJR" in self._lexicon.inflections(words[-1])
            is_plain = (len(words) == 1 or is_graded) and self._can_be(words[-1], sense.pos)
            fitted = words if is_plain and not needs_ending and after not in PREPOSITIONS else None
        else:
            fitted = words if len(words) == 1 and sense.pos == "other" else None
        return " ".join(fitted) if fitted and previous != fitted[0] and after != fitted[-1] else None

    def _can_be(self, word: str, pos: str) -> bool:
        return any(sense.pos == pos for sense in self._lexicon.senses(word))

    def _is_plural(self, word: str) -> bool:
        return word == "people" or any(
            tag == "NNS" and lemma != word for lemma, _, tag in self._lexicon.bases(word)
        )

    def _noun(self, words: list[str], is_plural: bool, before: list[str], after: str) -> list[str] | None:
        *modifiers, head = words
        if not STOP_WORDS.isdisjoint(words) or not all(self._can_be(word, "adj") for word in modifiers):
            return None
        if after in PREPOSITIONS - {"of", "in"} or head.endswith("ing"):
            return None
        if self._is_plural(head):
            return words if is_plural else None
        if not self._can_be(head, "noun"):
            return None
        is_mass = head in MASS_NOUNS or head.endswith("ness")
        if is_plural:
            plural = self._lexicon.inflections(head).get("NNS")
            return [*modifiers, plural] if plural and not is_mass else None
        # With no word such as "the" before it, the noun that goes was a mass noun.
        is_bare = not before or before[-1] in PREPOSITIONS | {"and", "or", ",", "much", "little"}
        is_counted = not INDEFINITE.isdisjoint(before[-3:])
        return None if (is_counted if is_mass else is_bare) else words

    def _verb(
        self, words: list[str], form: str, lemma: str, before: list[str], after: str
    ) -> list[str] | None:
        head, *rest = words
        if (
            head in STOP_WORDS
            or not self._can_be(head, "verb")
            or len(rest) > 1
            or not PREPOSITIONS.issuperset(rest)
        ):
            return None
        # Verbs differ in the words that they take after them, and "give up it" is not English.
        if (
            after in (PREPOSITIONS - {"by"}) | {"that"}
            or after.endswith(("self", "selves"))
            or (rest and after in OBJECT_PRONOUNS)
        ):
            return None
        tags = {tag for base, pos, tag in self._lexicon.bases(form) if (base, pos) == (lemma, "verb")}
        if form == lemma:
            return None if tags else words
        if self._lemmatizer.inflected(lemma, "VBN") == form:
            tags.add("VBN")
        helper = next(
            (word for word in reversed(before) if word not in BETWEEN_VERBS and not word.endswith("ly")), ""
        )
        if "VBN" in tags and helper in PERFECT_OR_PASSIVE:
            tags = {"VBN"}
        elif "VBD" in tags and helper in ("i", "he", "she", "we", "they", "who"):
            tags = {"VBD"}
        choices = {self._lemmatizer.inflected(head, tag) for tag in tags}
        inflected = choices.pop() if len(choices) == 1 else None
        return [inflected, *rest] if inflected else None
