"""Is NEW better than OLD? A betting confidence sequence, which may be read after every deal.

To test "NEW leads by this much at most", a gambler backs NEW in every deal at the odds that would
be fair for that lead. If the claim is true the gambler's wealth is a supermartingale, so by Ville's
inequality the chance that it ever grows 1 / TAIL times is at most TAIL. The interval holds the
leads that no gambler has refuted, on NEW's side or on OLD's.
"""

from bisect import bisect_left
from collections import Counter
from functools import partial
from math import exp, log, log1p
from typing import Literal

from ratings.scale import ELO_PER_LOG_ODDS, PADDING, TAIL, UNBOUNDED, expected_score

Verdict = Literal["better", "worse", "close", "undecided"]

# The wealth is split into purses, each of which stakes a fixed part of itself on every deal. Bold
# ones refute a claim that is far off quickly, and timid ones a near miss in the end.
STAKES = [0.99 * 0.58**purse for purse in range(9)]
# The ends of the interval are found to within this many Elo.
RESOLUTION = 0.01
# A score is rounded to one of so many grades, which keeps the interval quick to work out. What is
# rounded away is carried to the next, so that none of a small lead is lost.
_GRADES = 128


def verdict_of(low: float, high: float, margin: float) -> Verdict:
    """What an interval for NEW's lead says by itself."""
    if low > 0 or high < 0:
        return "better" if low > 0 else "worse"
    return "close" if -margin < low and high < margin else "undecided"


class Gambler:
    """Bets that a mean score is above a fair one. The higher that is, the less a deal pays."""

    def __init__(self, stretch: float) -> None:
        """Scores in which a lead shows less also vary less, and so call for bolder stakes."""
        shares = [(0.7 / stretch ** (1 / 3)) ** purse for purse in range(len(STAKES))]
        self._log_purses = [log(share / sum(shares)) for share in shares]

    def settle(self, score: float, fair: float, times: int = 1) -> None:
        gain = score / fair - 1
        self._log_purses = [
            purse + times * log1p(stake * gain)
            for purse, stake in zip(self._log_purses, STAKES, strict=True)
        ]

    @property
    def proven(self) -> bool:
        # One purse that is rich enough by itself could overflow the sum.
        return max(self._log_purses) >= -log(TAIL) or sum(map(exp, self._log_purses)) >= 1 / TAIL


class Comparison:
    """NEW's lead over OLD in Elo, with a 95% interval that holds at all times at once.

    An end of the interval that the deals do not limit yet is ±`UNBOUNDED`.
    """

    def __init__(self, margin: float, stretch: float = 1) -> None:
        if not 0 <= margin <= UNBOUNDED:
            raise ValueError(f"the margin is {margin:g} Elo: give one from 0 to {UNBOUNDED:g}")
        self.deals = 0
        self.verdict: Verdict = "undecided"
        self._scores: Counter[float] = Counter()
        self._carried = 0.0
        self.margin = margin
        self.stretch = stretch
        """How many times less a lead shows in these scores than in the share of games won.

        It may be revised between deals.
        """
        self._gambler = gambler = partial(Gambler, stretch)
        self._new_ahead, self._new_near = gambler(), gambler()
        self._old_ahead, self._old_near = gambler(), gambler()

    def add(self, score: float) -> None:
        """Take NEW's share of the next deal in scheduled order. The first verdict stands."""
        if not 0 <= score <= 1:
            raise ValueError(f"a deal's score is {score}: give NEW's share, from 0 to 1")
        self.deals += 1
        exact = score + self._carried
        score = round(exact * _GRADES) / _GRADES
        self._carried = exact - score
        self._scores[score] += 1
        if self.verdict != "undecided":
            return
        behind = expected_score(-self.margin / self.stretch)
        self._new_ahead.settle(score, 1 / 2)
        self._new_near.settle(score, behind)
        self._old_ahead.settle(1 - score, 1 / 2)
        self._old_near.settle(1 - score, behind)
        if self._new_ahead.proven:
            self.verdict = "better"
        elif self._old_ahead.proven:
            self.verdict = "worse"
        elif self._new_near.proven and self._old_near.proven:
            self.verdict = "close"

    @property
    def lead(self) -> float:
        won = sum(score * times for score, times in self._scores.items())
        lead = ELO_PER_LOG_ODDS * log((won + PADDING) / (self.deals - won + PADDING))
        return max(-UNBOUNDED, min(lead * self.stretch, UNBOUNDED))

    @property
    def low(self) -> float:
        return self._least_lead(list(self._scores.items()))

    @property
    def high(self) -> float:
        return 0 - self._least_lead([(1 - score, times) for score, times in self._scores.items()])

    def _least_lead(self, scores: list[tuple[float, int]]) -> float:
        """The lowest lead that these scores, each with its count, have not refuted."""

        def possible(step: int) -> bool:
            gambler, fair = self._gambler(), expected_score(step * RESOLUTION / self.stretch)
            for score, times in scores:
                gambler.settle(score, fair, times)
            return not gambler.proven

        last = round(UNBOUNDED / RESOLUTION)
        return round((bisect_left(range(-last, last), True, key=possible) - last) * RESOLUTION, 2)
