"""A reader's level as a number, and how each sign of what they know moves it.

A reader at band 3 (B1) knows half of the senses at 3.5, where B1 meets B2; more of those below, fewer above.
"""

import math
from typing import NamedTuple

from reader.lexicon.sense import LEVELS

SLOPE = 1.7
"""Log-odds of knowing a sense, for each band that it is easier."""
LAPSE = 0.03
"""Anyone may know a very rare word, or click a very easy one. Such signs say little about their level."""
LOWEST, HIGHEST = 0.5, 6.5
LEAST_DOUBT = 0.2
"""People go on learning, so the estimate never sets hard."""


def chance_of_knowing(reader_band: float, sense_band: float) -> float:
    return 1 / (1 + math.exp(-SLOPE * (reader_band + 0.5 - sense_band)))


def level_name(band: float) -> str:
    return LEVELS[min(max(math.floor(band + 0.5), 1), len(LEVELS)) - 1]


class Estimate(NamedTuple):
    band: float
    doubt: float
    """Its standard deviation, in bands."""

    def after(self, sense_band: float, knows: bool, weight: float = 1) -> Estimate:
        """One step of a Gaussian filter: the more surprising the sign, the further the band moves."""
        plain = chance_of_knowing(self.band, sense_band)
        chance = LAPSE + (1 - 2 * LAPSE) * plain
        steepness = SLOPE * (1 - 2 * LAPSE) * plain * (1 - plain)
        spread = chance * (1 - chance)
        variance = max(1 / (self.doubt**-2 + weight * steepness**2 / spread), LEAST_DOUBT**2)
        band = self.band + variance * weight * (knows - chance) * steepness / spread
        return Estimate(min(max(band, LOWEST), HIGHEST), math.sqrt(variance))
