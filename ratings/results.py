"""What goes into a fit, and what comes out."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Bound = Literal["at least", "at most"]


class Meeting(NamedTuple):
    """Two bots, by index, within one deal. `score` is the first's wins, a draw counting half."""

    first: int
    second: int
    score: float
    games: int


class Deals(NamedTuple):
    """Deals that all came out alike. One deal is one observation, however many meetings it has."""

    meetings: tuple[Meeting, ...]
    times: int


@dataclass(frozen=True)
class Rating:
    """A bot's Elo with its 95% interval, and the ranks, from 1, that it may hold in its group.

    Bots that met, even through others, share a group. With a `bound`, the games limit the rating
    on one side only: read `low` for "at least" and `high` for "at most".
    """

    elo: float
    low: float
    high: float
    group: int
    best_rank: int
    worst_rank: int
    bound: Bound | None
