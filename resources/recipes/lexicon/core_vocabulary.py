"""Swaps words in and out of the core vocabulary, as the written hints show what is needed.

`python -m resources.recipes.lexicon.core_vocabulary` does one round, and lists the words that hints still use
from outside it. Reword those hints, rebuild the lexicon, and run it again.
"""

from collections import Counter

from reader.language.core_words import CORE_WORDS_FILE, core_words, headwords, outside_core, words_in
from reader.language.lemmas import Lemmatizer
from reader.language.stop_words import NUMBER_WORDS, STOP_WORDS
from reader.lexicon.lexicon import Lexicon
from resources.recipes.lexicon.hint_files import written_hints

CORE_SIZE = 2000
# A word comes in only if a beginner could know it: CEFR B1 at most, or as common as such words are.
HARDEST_LEVEL = 3
LEAST_ZIPF = 4.0
EVERYDAY_ZIPF = 5.3


def revised_core(lemmatizer: Lemmatizer) -> list[str]:
    lexicon = lemmatizer.lexicon

    def headword(word: str) -> str:
        return next(
            (known for known in headwords(word, lemmatizer) if known in core_words()), lemmatizer.lemma(word)
        )

    def is_plain(word: str) -> bool:
        levels = [sense.level for sense in lexicon.senses(word) if sense.level]
        return (
            min(levels, default=HARDEST_LEVEL + 1) <= HARDEST_LEVEL or lexicon.facts(word).zipf >= LEAST_ZIPF
        )

    def worth(word: str) -> tuple[bool, int, float, str]:
        zipf = lexicon.facts(word).zipf
        # Every beginner has "sister" and "breakfast", though few hints need them.
        is_first_word = any(sense.level == 1 and (sense.share or 0) >= 50 for sense in lexicon.senses(word))
        is_everyday = is_first_word or zipf >= EVERYDAY_ZIPF or word in STOP_WORDS | NUMBER_WORDS
        is_basic = word in core_words() and is_everyday
        return is_basic, uses[word], zipf, word

    uses = Counter(headword(word) for _, hint in written_hints() for word in words_in(hint))
    return sorted(sorted(core_words() | set(filter(is_plain, uses)), key=worth)[-CORE_SIZE:])


if __name__ == "__main__":
    shared_lemmatizer = Lemmatizer(Lexicon())
    CORE_WORDS_FILE.write_text("\n".join(revised_core(shared_lemmatizer)) + "\n", encoding="utf-8")
    core_words.cache_clear()
    outside = [outside_core(hint, shared_lemmatizer) for _, hint in written_hints()]
    print(
        f"{outside.count([]) / len(outside):.1%} of {len(outside)} hints use only core words. The others use:"
    )
    print(*(word for word, _ in Counter(word for words in outside for word in words).most_common(100)))
