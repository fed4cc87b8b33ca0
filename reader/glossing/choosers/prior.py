"""How common a sense is, before any sentence is read."""

import math

from reader.lexicon.sense import Sense


def prior_features(sense: Sense) -> list[float]:
    has_share = sense.share is not None
    return [
        math.log1p(sense.count),
        math.log(sense.rank) * (not has_share),
        math.log((sense.share + 0.5) / 100) if sense.share is not None else 0,
        not has_share,
        sense.proper,
    ]
