"""Is NEW better than OLD? A betting confidence sequence, which may be read after every deal.

To test "NEW leads by this much at most", a gambler backs NEW in every deal at the odds that would
be fair for that lead. If the claim is true the gambler's wealth is a supermartingale, so by Ville's
inequality the chance that it ever grows 1 / TAIL times is at most TAIL. The interval holds the
leads that no gambler has refuted, on NEW's side or on OLD's.
"""

from bisect import bisect_left
from math import exp, log, log1p
from typing import Literal

from ratings.scale import ELO_PER_LOG_ODDS, PADDING, TAIL, UNBOUNDED, expected_score

Verdict = Literal["better", "worse", "close", "undecided"]

# The best stake is the lead that is looked for, over the mean square of the deals' results. Most of
# the wealth looks for one of about this many Elo.
_SOUGHT = 18
# Each purse's stake as a multiple of that one, and its share of the wealth. Bold ones refute a
# claim that is far off quickly, and timid ones a near miss in the end.
_PURSES = {0.05: 0.02, 0.3: 0.05, 1: 0.75, 3: 0.1, 10: 0.05, 1000: 0.03}
_MOST_STAKED = 0.99
# The ends of the interval are found to within this many Elo.
RESOLUTION = 0.01


def verdict_of(low: float, high: float, margin: float) -> Verdict:
    """What an interval for NEW's lead says by itself."""
    if low > 0 or high < 0:
        return "better" if low > 0 else "worse"
    return "close" if -margin < low and high < margin else "undecided"


class Gambler:
    """Backs one bot at even odds, on results from -1 to 1.

    If their mean is m, a stake s multiplies a purse by 1 + sm on average. So the purses, divided by
    that at every deal, are those of a gambler who got fair odds for any m that we care to test.
    """

    def __init__(self) -> None:
        self._log_purses = [*map(log, _PURSES.values())]
        self._staked, self._deals = [0.0] * len(_PURSES), 0

    def settle(self, stakes: list[float], result: float) -> None:
        self._deals += 1
        for purse, stake in enumerate(stakes):
            self._log_purses[purse] += log1p(stake * result)
            self._staked[purse] += stake

    def refutes(self, mean: float) -> bool:
        """That the mean is no higher. Taking the stakes as equal errs on the safe side."""
        deals = self._deals
        purses = [
            purse - deals * log1p(staked / max(deals, 1) * mean)
            for purse, staked in zip(self._log_purses, self._staked, strict=True)
        ]
        # One purse that is rich enough by itself could overflow the sum.
        return max(purses) >= -log(TAIL) or sum(map(exp, purses)) >= 1 / TAIL


class Comparison:
    """NEW's lead over OLD in Elo, with a 95% interval that holds at all times at once.

    An end of the interval that the deals do not limit yet is ±`UNBOUNDED`.
    """

    def __init__(self, margin: float, stretch: float = 1) -> None:
        if not 0 <= margin <= UNBOUNDED:
            raise ValueError(f"the margin is {margin:g} Elo: give one from 0 to {UNBOUNDED:g}")
        self.deals = 0
        self.verdict: Verdict = "undecided"
        self.margin = margin
        self.stretch = stretch
        """How many times less a lead shows in these scores than in the share of games won.

        It may be revised between deals.
        """
        self._won, self._squares = 0.0, 1 / stretch
        self._for_new, self._for_old = Gambler(), Gambler()

    def add(self, score: float) -> None:
        """Take NEW's share of the next deal in scheduled order. The first verdict stands."""
        if not 0 <= score <= 1:
            raise ValueError(f"a deal's score is {score}: give NEW's share, from 0 to 1")
        self.deals += 1
        best, result = self._mean_at(_SOUGHT) * self.deals / self._squares, 2 * score - 1
        stakes = [min(best * multiple, _MOST_STAKED) for multiple in _PURSES]
        self._for_new.settle(stakes, result)
        self._for_old.settle(stakes, -result)
        self._won += score
        self._squares += result**2
        if self.verdict == "undecided":
            self.verdict = self._verdict()

    @property
    def lead(self) -> float:
        lead = ELO_PER_LOG_ODDS * log((self._won + PADDING) / (self.deals - self._won + PADDING))
        return max(-UNBOUNDED, min(lead * self.stretch, UNBOUNDED))

    @property
    def low(self) -> float:
        return self._least_lead(self._for_new)

    @property
    def high(self) -> float:
        return 0 - self._least_lead(self._for_old)

    def _verdict(self) -> Verdict:
        new, old, behind = self._for_new, self._for_old, self._mean_at(-self.margin)
        if new.refutes(0):
            return "better"
        if old.refutes(0):
            return "worse"
        return "close" if new.refutes(behind) and old.refutes(behind) else "undecided"

    def _mean_at(self, lead: float) -> float:
        return 2 * expected_score(lead / self.stretch) - 1

    def _least_lead(self, gambler: Gambler) -> float:
        """The lowest that it has not refuted."""

        def possible(step: int) -> bool:
            return not gambler.refutes(self._mean_at(step * RESOLUTION))

        last = round(UNBOUNDED / RESOLUTION)
        return round((bisect_left(range(-last, last), True, key=possible) - last) * RESOLUTION, 2)
