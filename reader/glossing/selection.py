"""Decides, for one reader, whether a word is glossed and with which hint."""

import re
from collections.abc import Iterable

from reader.glossing.difficulty import Difficulty
from reader.glossing.gloss import Gloss, RankedSense
from reader.glossing.meanings import Meaning, pool, wordings
from reader.glossing.profile import LEARNING, Profile
from reader.glossing.word import AS_IS, Word
from reader.language.headwords import other_names
from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import NUMBER_WORDS, STOP_WORDS
from reader.lexicon.sense import BANDS, LONGEST_HINT, Sense

CONFIDENT = 0.55
"""Below this, the page shows two hints or a question mark."""
TWO_HINTS_COVER = 0.65
SECOND_HINT_LEAST = 0.15
# A needless hint on a familiar word misleads more than a missing one, so it takes more certainty.
FAMILIAR_WORD_CONFIDENT = 0.7
DERIVATION_STEP = 0.5 / len(BANDS)
NEVER_GLOSSED = STOP_WORDS | NUMBER_WORDS


def _fitted(wording: str, hint: str) -> str:
    """The hint in the wording, dropping whole words from its end until that fits."""
    text = hint if wording == AS_IS or len(wording.format(hint)) <= LONGEST_HINT else wordings(hint)[0]
    while len(wording.format(text)) > LONGEST_HINT and " " in text:
        text = text.rpartition(" ")[0].rstrip(",")
    return wording.format(text)


class Selector:
    def __init__(self, lemmatizer: Lemmatizer, difficulty: Difficulty) -> None:
        self._lemmatizer = lemmatizer
        self._difficulty = difficulty

    def difficulty(self, word: Word) -> float:
        """Of this use of the word, averaged over what it may mean."""
        total = sum(probability for _, probability in word.odds)
        return (
            sum(self._sense_difficulty(word, sense) * probability for sense, probability in word.odds) / total
        )

    def _sense_difficulty(self, word: Word, sense: Sense) -> float:
        if word.wording == AS_IS:
            return self._difficulty(sense, word.form)
        return min(self._difficulty(sense) + DERIVATION_STEP, 1)

    def _other_names(self, word: Word, sense: Sense) -> tuple[str, ...]:
        return (*other_names(self._lemmatizer, sense), word.form)

    def _needs_hint(self, word: Word, sense: Sense, profile: Profile) -> bool:
        names = self._other_names(word, sense) if profile.marks or profile.listed else ()
        difficulty = 1 if word.corrected else self._sense_difficulty(word, sense)
        return profile.needs_hint(sense, difficulty, names)

    def may_gloss(self, word: Word, profile: Profile) -> bool:
        """A quick test that most words fail."""
        if word.form in NEVER_GLOSSED or len(word.form) < 3:
            return False
        return any(self._needs_hint(word, sense, profile) for sense, odds in word.odds[:2] if odds > 0.1)

    def _is_familiar(self, sense: Sense, profile: Profile) -> bool:
        """Whether the reader knows the word in its everyday sense."""
        senses = [other for other in self._lemmatizer.lexicon.senses(sense.lemma) if not other.proper]
        everyday = max(senses, key=lambda other: (other.share or 0, other.count), default=sense)
        return not profile.needs_hint(everyday, self._difficulty(everyday))

    def gloss(self, word: Word, profile: Profile) -> Gloss | None:
        if not self.may_gloss(word, profile):
            return None
        meanings = pool(word)
        sense, confidence = meanings[0]
        need = sum(odds for other, odds in word.odds if self._needs_hint(word, other, profile))
        if sense.proper or not sense.hint or need < 0.5 or not self._needs_hint(word, sense, profile):
            return None
        if min(confidence, need) < FAMILIAR_WORD_CONFIDENT and self._is_familiar(sense, profile):
            return None
        is_doubtful = confidence < CONFIDENT
        return Gloss(
            word.start,
            word.end,
            word.parts,
            sense.lemma,
            word.pos_in(sense),
            sense.key,
            self._doubtful_hint(word, meanings, profile) if is_doubtful else self._hint(word, sense, profile),
            round(min(confidence, 1), 3),
            round(self.difficulty(word), 3),
            doubtful=is_doubtful,
            written=bool(sense.written),
            learning=profile.mark(sense, self._other_names(word, sense)) == LEARNING,
        )

    def _hint(self, word: Word, sense: Sense, profile: Profile) -> str:
        if word.wording == AS_IS:
            return profile.hint(sense)
        before, tag, after = re.split("[{}]", word.wording)
        head, *rest = wordings(profile.wording.english(sense))[0].split()
        head = (tag and self._lemmatizer.inflected(head, tag)) or head
        return _fitted(f"{before}{{}}{after}", " ".join([head, *rest]))

    def _doubtful_hint(self, word: Word, meanings: list[Meaning], profile: Profile) -> str:
        first = self._hint(word, meanings[0].sense, profile)
        if len(meanings) > 1 and meanings[1].probability >= SECOND_HINT_LEAST:
            both = f"{wordings(first)[0]} / {wordings(self._hint(word, meanings[1].sense, profile))[0]}"
            if (
                meanings[0].probability + meanings[1].probability >= TWO_HINTS_COVER
                and len(both) <= LONGEST_HINT
            ):
                return both
        return _fitted("{}?", first)

    def ranked_senses(
        self, word: Word, candidates: Iterable[Sense], profile: Profile
    ) -> tuple[RankedSense, ...]:
        """Every candidate. The sense that the page would show leads, even where a rival is likelier alone."""
        leader = pool(word)[0].sense
        odds = {leader: 0.0} | dict(word.odds)
        odds |= {
            sense: 0.0
            for sense in sorted(candidates, key=lambda sense: sense.pos != leader.pos)
            if sense not in odds
        }
        return tuple(
            RankedSense(sense, self._hint(word, sense, profile), round(value, 3))
            for sense, value in odds.items()
        )
