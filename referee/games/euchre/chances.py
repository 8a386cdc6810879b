"""A side's chance of winning from each score, when both sides play alike.

It is worked out from how often the reference bot's hands end in each way, under the same rules.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown import euchre
from facedown.euchre import Rules
from facedown.euchre.bots import beginner
from referee.games.euchre.state import Euchre, Result
from referee.games.luck import Luck
from referee.games.position import Position
from referee.games.state import CHANCE, NOBODY

_HANDS_SAMPLED = 600
_MOST_CELLS = 4_000_000
MOST_POINTS = 8
_SPARE_POINTS = 16

Table = NDArray[np.float64]
"""By the hands that have been dealt, the side that deals next, and each side's score."""


class Ending(NamedTuple):
    points: int
    """The dealer's side's, or if negative the other's."""
    redeal: bool


class Chances:
    def __init__(self, rules: Rules) -> None:
        self._hands, self.goal = rules.max_hands, _goal(rules)
        self._endings = _endings(rules)
        self.wins = self._work_back()
        """Side 0's chance, of which a draw is half. Its scores run on past the goal."""
        self.stakes = self._stakes()
        """The standard deviation of what the next hand does to that chance."""
        self.visits = self._work_forward()
        """How often a game comes here."""

    def _next(self) -> Iterator[tuple[float, int, tuple[int, slice, slice]]]:
        """Each way for a hand to go: its share, who deals it, and where every score leads."""
        for (points, redeal), share in self._endings.items():
            for dealers in (0, 1):
                first = -points if dealers else points
                gains = max(first, 0), max(-first, 0)
                ours, theirs = (slice(gain, gain + self.goal) for gain in gains)
                yield share, dealers, (dealers if redeal else 1 - dealers, ours, theirs)

    def _work_back(self) -> Table:
        goal, scores = self.goal, np.arange(self.goal + MOST_POINTS)
        wins = np.empty((self._hands + 1, 2, len(scores), len(scores)))
        wins[:] = (1 + np.sign(scores[:, None] - scores)) / 2
        wins[:-1, :, :goal, :goal] = 0
        for hand in reversed(range(self._hands)):
            for share, dealers, after in self._next():
                wins[hand, dealers, :goal, :goal] += share * wins[hand + 1][after]
        return wins

    def _stakes(self) -> Table:
        before = self.wins[:-1, :, : self.goal, : self.goal]
        variance = np.zeros_like(before)
        for share, dealers, after in self._next():
            variance[:, dealers] += share * (self.wins[1:, *after] - before[:, dealers]) ** 2
        return np.sqrt(variance)

    def _work_forward(self) -> Table:
        goal, visits = self.goal, np.zeros_like(self.wins)
        visits[0, :, 0, 0] = 1 / 2
        for hand in range(self._hands):
            for share, dealers, after in self._next():
                visits[hand + 1][after] += share * visits[hand, dealers, :goal, :goal]
        return visits[:-1, :, :goal, :goal]


@lru_cache(maxsize=8)
def chances(encoded_rules: bytes) -> Chances | None:
    """None if games are so long that the table would be too large."""
    rules = Rules.FromString(encoded_rules)
    return Chances(rules) if 2 * rules.max_hands * _goal(rules) ** 2 <= _MOST_CELLS else None


def _goal(rules: Rules) -> int:
    """The target. If the hands run out first, a score that is as good as never reached."""
    out_of_reach = 2 * rules.max_hands + _SPARE_POINTS
    return min(rules.target or out_of_reach, out_of_reach)


def _endings(rules: Rules) -> dict[Ending, float]:
    endings: Counter[Ending] = Counter()
    for game in count():
        state, luck = Euchre(rules), Luck(game.to_bytes(4))
        position = Position(euchre, state)
        while position.mover != NOBODY:
            if position.mover == CHANCE:
                state.apply(state.draw(luck))
            else:
                position.apply(beginner.choose(position.view(position.mover)))
        endings.update(map(_ending, state.results))
        if endings.total() >= _HANDS_SAMPLED:
            break
    return {ending: times / endings.total() for ending, times in endings.items()}


def _ending(hand: Result) -> Ending:
    return Ending(hand.points * (-1) ** ((hand.maker - hand.dealer) % 2), hand.redeal)
