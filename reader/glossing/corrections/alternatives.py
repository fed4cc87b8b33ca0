"""Other ways to take a place than analysis did: for the reader to choose from when it was wrong."""

from collections.abc import Iterable, Iterator

from reader.glossing.corrections.names import name_sense
from reader.glossing.first_pass import FirstPass
from reader.glossing.gloss import Alternative, RankedSense, Span
from reader.glossing.profile import Profile
from reader.glossing.word import Word
from reader.language.quotes import quote
from reader.language.stop_words import STOP_WORDS
from reader.language.tokens import Shape
from reader.lexicon.sense import Sense


def alternatives(
    word: Word, text: str, asked: Span, first_pass: FirstPass, profile: Profile
) -> Iterator[Alternative]:
    """A name as a word or a word as a name; an expression's words singly, or a word in an expression."""
    quoted = quote(text, word.start, word.end)
    tokens = first_pass.tokenize(quoted.sentence, word.start - quoted.start)
    own = [token for token in tokens if word.touches([token[:2]]) and token.shape != Shape.NOT_A_WORD]

    def offer(start: int, end: int, title: str, senses: Iterable[Sense]) -> Alternative:
        ranked = (RankedSense(sense, profile.hint(sense), 0.0) for sense in senses)
        return Alternative(start, end, title, tuple(ranked))

    def commonest_first(senses: tuple[Sense, ...]) -> list[Sense]:
        priors = dict(zip(senses, first_pass.neural.candidates(senses).priors, strict=True))
        return sorted(senses, key=lambda sense: (sense.pos != word.pos, -priors[sense]))

    if word.odds and (written := text[word.start : word.end])[0].isupper():
        yield offer(word.start, word.end, f"“{written}” as a name", [name_sense(word.form)])
    if len(own) > 1 or not word.odds:
        pointed = [token for token in own if token.overlaps(*asked)][:1]
        # The senses of "up" are no use to someone who clicked on "gave".
        for token in dict.fromkeys(pointed + [token for token in own if token.form not in STOP_WORDS]):
            if senses := first_pass.candidates(token.form, True):
                how = "by itself" if len(own) > 1 else "as an ordinary word"
                title = f"“{text[token.start : token.end]}” {how}"
                yield offer(token.start, token.end, title, commonest_first(senses))
    for match in first_pass.find_expressions(tokens, range(len(tokens))):
        parts = [tokens[number] for number in match.parts]
        if not set(parts).isdisjoint(own) and not (word.odds and match.lemma == word.lemma):
            title = f"The expression “{match.lemma}”"
            yield offer(parts[0].start, parts[-1].end, title, commonest_first(match.senses))
