"""The mean of any amount that games have, with an interval that is padded as a score's is."""

from collections.abc import Sequence
from math import hypot, sqrt

from ratings.scale import Z
from ratings.scores import UNSEEN_DEALS


def mean_a_game(deals: Sequence[tuple[float, int]], widest: float) -> tuple[float, float, float]:
    """With its 95% interval, given each deal's total and its number of games.

    `widest` is how great an amount may be that has not come up yet.
    """
    total, games = map(sum, zip(*deals, strict=True))
    mean = total / games
    surprises = (amount - mean * count for amount, count in deals)
    reach = Z * hypot(*surprises, sqrt(UNSEEN_DEALS) * widest) / games
    return mean, mean - reach, mean + reach
