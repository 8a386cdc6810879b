"""Elo ratings from all results at once: groups, the scale, intervals, ranks and bounds."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from ratings.intervals import reaches
from ratings.meetings import Floats, Meetings
from ratings.model import Model, leads
from ratings.places import EVERYONE, Deals
from ratings.ranks import rank_ranges
from ratings.results import Bound, Rating
from ratings.scale import ELO_PER_LOG_ODDS, ORIGIN, PADDING


def fit(
    deals: Iterable[Deals],
    anchor: int | None = None,
    *,
    ranked: Collection[int] | None = None,
    padding: float = PADDING,
) -> dict[int, Rating]:
    """Rate every bot that met another. The order of `deals` makes no difference.

    The anchor is exactly 1500, and its group is 0. The other groups follow, largest first, each
    with a mean of 1500. `padding=0` gives plain maximum likelihood, which has no meaningful
    answer for a perfect score. Only the `ranked` bots, by default all, take up a rank.
    """
    groups = sorted(
        Meetings.of(deals).groups(),
        key=lambda group: (anchor not in group.bots, -len(group.bots)),
    )
    return {
        bot: rating
        for number, group in enumerate(groups)
        for bot, rating in _rate(group, number, anchor, ranked, padding)
    }


def _rate(
    meetings: Meetings,
    group: int,
    anchor: int | None,
    ranked: Collection[int] | None,
    padding: float,
) -> Iterator[tuple[int, Rating]]:
    bots: list[int] = meetings.bots.tolist()
    origin = np.array([bot == anchor or anchor not in bots for bot in bots], float)
    points = np.column_stack([np.eye(len(bots)), origin / origin.sum()])

    def estimate(bot: int) -> tuple[Floats, Floats, Floats]:
        counted = meetings.counting_for(bot)
        model = Model.fitted(counted.wins(), padding * counted.games_per_meeting())
        return model.strengths, reaches(counted, model, points), model.wins

    as_played, reach, wins = estimate(EVERYONE)
    strengths, won, lost = as_played.copy(), wins.sum(axis=1), wins.sum(axis=0)
    for at in map(bots.index, meetings.forfeiters()):
        own, own_reach, wins = estimate(bots[at])
        strengths[at] = own[at] + np.delete(as_played - own, at).mean()
        reach[at], reach[:, at] = own_reach[at], own_reach[:, at]
        won[at], lost[at] = wins[at].sum(), wins[:, at].sum()

    lead = leads(strengths @ points)
    least = lead - reach
    ranks = rank_ranges(bots, least[:-1, :-1], ranked)
    bounds = _bounds(won, lost, bots.index(anchor) if anchor in bots else None)
    for at, bot in enumerate(bots):
        elo, low, high = map(_elo, (lead[at, -1], least[at, -1], -least[-1, at]))
        yield bot, Rating(elo, low, high, group, *ranks[at], bounds[at])


def _elo(lead: float) -> float:
    """Rounded, so that the order in which floats were summed leaves no trace."""
    return round(ORIGIN + ELO_PER_LOG_ODDS * float(lead), 4)


def _bounds(wins: Floats, losses: Floats, anchor: int | None) -> list[Bound | None]:
    bounds: list[Bound | None] = [
        "at least" if not lost else "at most" if not won else None
        for won, lost in zip(wins, losses, strict=True)
    ]
    if anchor is not None and bounds[anchor]:
        # The anchor cannot move, so its perfect score bounds the others instead.
        opposite: Bound = "at most" if bounds[anchor] == "at least" else "at least"
        bounds = [bound or opposite for bound in bounds]
        bounds[anchor] = None
    return bounds
