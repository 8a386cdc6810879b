"""Does NEW outscore OLD? Robbins's normal-mixture confidence sequence, read after every deal.

The variance is that of the deals so far. As in the standings it is padded for rare, wide deals that
have not come up yet, and so a run of small wins alone proves nothing.
"""

from math import log, sqrt

from ratings.comparison import Verdict, verdict_of
from ratings.scale import TAIL

UNSEEN_DEALS = 3


class ScoreComparison:
    """NEW's mean score against OLD, with a 95% interval that holds at all times at once.

    `swing` is the most that one hand can cost, and `most` the most that a game can.
    """

    def __init__(self, margin: float, swing: float, most: float) -> None:
        if not 0 <= margin <= most:
            raise ValueError(f"the margin is {margin:g}: give one from 0 to {most:g}")
        self.margin, self.deals = margin, 0
        self.verdict: Verdict = "undecided"
        self.lead, self.low, self.high = 0.0, -most, most
        self._swing, self._most, self._widest, self._squares = swing, most, swing, 0.0

    def add(self, score: float) -> None:
        """Take NEW's mean over the next deal in scheduled order. The first verdict stands."""
        self.deals += 1
        surprise = score - self.lead
        self.lead += surprise / self.deals
        self._squares += surprise * (score - self.lead)
        self._widest = max(self._widest, abs(score))

        prior = self._swing**2
        variance = prior + self._squares + UNSEEN_DEALS * self._widest**2
        reach = sqrt(variance * log(variance / prior / (2 * TAIL) ** 2)) / self.deals
        self.low = max(self.lead - reach, -self._most)
        self.high = min(self.lead + reach, self._most)
        if self.verdict == "undecided":
            self.verdict = verdict_of(self.low, self.high, self.margin)
