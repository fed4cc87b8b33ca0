"""Decides whether words that could be an expression are one here, or only its literal look-alike."""

import math

from reader.glossing.choosers.chooser import Context
from reader.glossing.choosers.neural import NeuralChooser, word_vector
from reader.language.expressions import Match
from reader.language.pieces import ROLES, TAGS
from reader.lexicon.sense import Sense

ALONE, OPENS, CONTINUES = map(ROLES.index, ("alone", "opens", "continues"))


def join_features(
    match: Match, context: Context, head_senses: tuple[Sense, ...], chooser: NeuralChooser
) -> list[float]:
    vectors, tags, roles = context.encoding
    first, last = match.parts[0], match.parts[-1]
    joined_fit = (chooser.sense_vectors(match.senses) @ word_vector(context)).max()
    separate_fit = (chooser.sense_vectors(head_senses) @ vectors[first]).max() if head_senses else 0
    kinds = {sense.pos for sense in match.senses}
    is_verb = kinds == {"verb"}
    is_noun = kinds == {"noun"}
    gap = range(first + 1, match.parts[1])
    return [
        1,
        roles[first, OPENS] - roles[first, ALONE],
        roles[last, CONTINUES] - roles[last, ALONE],
        joined_fit,
        separate_fit,
        0 if match.literal is None else math.log((103 - match.literal) / (3 + match.literal)),
        match.literal is None,
        math.log1p(sum(sense.count for sense in match.senses)),
        len(match.parts) > 2,
        is_verb,
        is_noun,
        is_verb * tags[first, TAGS.index("verb")] + is_noun * tags[last, TAGS.index("noun")],
        bool(gap),
        len(gap),
        sum(math.exp(tags[number, TAGS.index("verb")]) for number in gap),
    ]


def join_odds(
    match: Match, context: Context, head_senses: tuple[Sense, ...], chooser: NeuralChooser
) -> float:
    """Log odds that the match is the expression."""
    features = join_features(match, context, head_senses, chooser)
    return sum(weight * feature for weight, feature in zip(chooser.weights["join"], features, strict=True))
