"""Several words that a reader asks about together, and that analysis left apart."""

from reader.glossing.choosers.chooser import Context
from reader.glossing.first_pass import FirstPass
from reader.glossing.gloss import Span
from reader.glossing.uses import Uses
from reader.glossing.word import Word
from reader.language.quotes import quote
from reader.language.stop_words import STOP_WORDS

LONGEST_PHRASE = 60


def phrase_at(text: str, asked: Span, first_pass: FirstPass, uses: Uses) -> Word | None:
    """If the dictionary has just these words, apart, hyphened or as one: "club foot" is "clubfoot"."""
    if asked[1] - asked[0] > LONGEST_PHRASE:
        return None
    quoted = quote(text, *asked)
    tokens = first_pass.tokenize(quoted.sentence)
    sentence = range(len(tokens))
    parts = tuple(n for n in sentence if tokens[n].overlaps(quoted.start, quoted.end))
    if len(parts) < 2:
        return None
    forms = [tokens[number].form for number in parts]
    # Closed up, "a head" would be "ahead".
    joiners = (" ", "-") if forms[0] in STOP_WORDS else (" ", "-", "")
    readings = [
        *(match.senses for match in first_pass.find_expressions(tokens, sentence) if match.parts == parts),
        *(first_pass.lemmatizer.senses(joiner.join(forms)) for joiner in joiners),
    ]
    senses = tuple(dict.fromkeys(sense for senses in readings for sense in senses if not sense.proper))
    if not senses:
        return None
    _, encoding = uses.encoded(quoted.sentence)
    [odds] = first_pass.odds([(Context(tokens, sentence, parts, encoding), senses)])
    shift = asked[0] - quoted.start
    span = shift + tokens[parts[0]].start, shift + tokens[parts[-1]].end
    return Word((span,), odds[0][0].lemma, odds[0][0].pos, odds)
