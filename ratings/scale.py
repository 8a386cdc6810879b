"""The Elo scale, and the choices that standings and comparisons share."""

from math import exp, log
from statistics import NormalDist

ELO_PER_LOG_ODDS = 400 / log(10)
ORIGIN = 1500.0
# Stands for infinity at the open end of a comparison's interval, since JSON has none.
UNBOUNDED = 2000.0
# The chance that an interval misses the truth at one given end.
TAIL = 0.025
Z = NormalDist().inv_cdf(1 - TAIL)
# The part of a won and of a lost deal that is added to the results of two bots.
PADDING = 0.25


def expected_score(elo: float) -> float:
    """The share of the games that falls to a bot this far ahead."""
    return 1 / (1 + exp(-elo / ELO_PER_LOG_ODDS))
