"""How a game that is played for its score, and not for first place, is measured."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """Each function takes the settled Rules. A point is one of `Outcome.score`."""

    unit: str
    """What a mean score is given in, such as "chips a game"."""
    most_lost: Callable[[Any], int]
    """The most points that a side can lose in a game. A forfeit costs that, unless the game has
    a `stand_in`."""
    most_in_a_hand: Callable[[Any], int] | None = None
    """For a game of many hands, the most that one can cost. Intervals leave room for a few such
    hands that have not come up yet."""
    point: Callable[[Any], float] = lambda rules: 1
    """What a point a game comes to in `unit`."""

    def swing(self, rules: Any) -> int:
        return (self.most_in_a_hand or self.most_lost)(rules)
