"""Ratings from all results at once: groups, the scale, intervals, ranks and bounds."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from ratings.intervals import least_leads
from ratings.meetings import Floats, Meetings
from ratings.model import Model
from ratings.results import Bound, Deals, Rating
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
    model = Model.fitted(meetings.wins(), padding * meetings.games_per_meeting())
    origin = np.array([bot == anchor or anchor not in bots for bot in bots], float)
    origin /= origin.sum()
    least = least_leads(meetings, model, np.column_stack([np.eye(len(bots)), origin]))
    ahead = least[:-1, :-1] > 0
    rivals = np.array([ranked is None or bot in ranked for bot in bots]) & ~np.eye(
        len(bots), dtype=bool
    )
    bounds = _bounds(model.wins, bots.index(anchor) if anchor in bots else None)
    for index, bot in enumerate(bots):
        yield (
            bot,
            Rating(
                elo=_elo(model.strengths[index] - model.strengths @ origin),
                low=_elo(least[index, -1]),
                high=_elo(-least[-1, index]),
                group=group,
                best_rank=1 + int((rivals[index] & ahead[:, index]).sum()),
                worst_rank=1 + int((rivals[index] & ~ahead[index]).sum()),
                bound=bounds[index],
            ),
        )


def _elo(lead: float) -> float:
    """Rounded, so that the order in which floats were summed leaves no trace."""
    return round(ORIGIN + ELO_PER_LOG_ODDS * float(lead), 4)


def _bounds(wins: Floats, anchor: int | None) -> list[Bound | None]:
    bounds: list[Bound | None] = [
        "at least" if not lost else "at most" if not won else None
        for won, lost in zip(wins.sum(axis=1), wins.sum(axis=0), strict=True)
    ]
    if anchor is not None and bounds[anchor]:
        # The anchor cannot move, so its perfect score bounds the others instead.
        opposite: Bound = "at most" if bounds[anchor] == "at least" else "at least"
        bounds = [bound or opposite for bound in bounds]
        bounds[anchor] = None
    return bounds
