"""What goes into a rating, and what comes out."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Bound = Literal["at least", "at most"]


class Finish(NamedTuple):
    """How one bot did in one game. Places count from 1."""

    side: int
    place: int
    score: int = 0
    forfeited: bool = False
    played_place: int | None = None
    """If the game was played on after a forfeit, the place that its side reached in play."""


GameResult = tuple[Finish, ...]
"""A finish for each bot of the pairing, in the pairing's order."""

DealResult = tuple[GameResult, ...]


class Alike(NamedTuple):
    """Deals of one pairing that all came out so. One deal is one observation."""

    bots: tuple[int, ...]
    """The caller's index for each. One that is negative is left out of the ratings."""
    result: DealResult
    times: int


@dataclass(frozen=True)
class Rating:
    """A bot's Elo or mean score with its 95% interval, and the ranks that it may hold in its group.

    Bots that met, even through others, share a group. With a `bound`, the games limit the rating
    on one side only: read `low` for "at least" and `high` for "at most".
    """

    value: float
    low: float
    high: float
    group: int
    best_rank: int
    worst_rank: int
    bound: Bound | None
