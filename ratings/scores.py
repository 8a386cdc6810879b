"""Ratings by score: each bot's mean against a field, in which every rival weighs the same.

Scores have heavy tails. A bot may win a little in every deal so far, and lose it all in one that
has not come up yet. So each interval is as wide as it would be if a few more deals had gone as far
from the mean as any deal has, or as one hand could.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ratings.meetings import Floats
from ratings.model import lead_variances, leads
from ratings.ranks import rank_ranges
from ratings.results import Rating
from ratings.scale import Z
from ratings.score_sums import ScoreSums

# With Z² of them, an event that has not been seen gets its exact Poisson limit, or a little more.
UNSEEN_DEALS = Z**2


class Scored(NamedTuple):
    """A pairing's deals, each of which has as many games as it has bots."""

    bots: tuple[int, ...]
    sums: ScoreSums


class Means(NamedTuple):
    ratings: dict[int, Rating]
    against: dict[int, dict[int, float]]
    """By bot and then rival, the bot's mean in the pairings that had both."""


def mean_scores(pairings: Sequence[Scored], field: Collection[int], swing: float) -> Means:
    """In points a game. Every bot that met only bots of the `field` in some pairing is rated, and
    those of the field are ranked. `swing` is the most that one hand can cost."""
    if not pairings:
        return Means({}, {})
    bots, seated = np.unique([each.bots for each in pairings], return_inverse=True)
    means, covariances, unseen = _of_pairings([each.sums for each in pairings], swing)

    # Each array from here on is by pairing, then a bot's position in it, and then a rival's.
    ours, theirs = np.broadcast_arrays(seated[:, :, None], seated[:, None, :])
    copies = (ours == theirs).sum(axis=2)  # A bot that fills a table holds several positions.
    meets = (ours != theirs) / (copies[:, :, None] * copies[:, None, :])

    def by_bots(values: Floats) -> Floats:
        total = np.zeros((len(bots), len(bots)))
        np.add.at(total, (ours, theirs), values)
        return total

    met = by_bots(meets)
    against = by_bots(meets * means[:, :, None]) / np.maximum(met, 1)

    in_field = np.isin(bots, list(field))
    counts = meets * (in_field[theirs] | (ours == theirs)).all(axis=2, keepdims=True)
    pairings_with = by_bots(counts)
    rivals = (pairings_with > 0).sum(axis=1)
    weights = (counts / np.maximum(pairings_with * rivals[:, None], 1)[ours, theirs]).sum(axis=2)

    mean, doubt = np.zeros(len(bots)), np.zeros(len(bots))
    np.add.at(mean, seated, weights * means)
    np.maximum.at(doubt, seated, weights * copies * unseen[:, None])
    covariance = by_bots(weights[:, :, None] * weights[:, None, :] * covariances)
    reach = Z * np.sqrt(np.diag(covariance) + UNSEEN_DEALS * doubt**2)
    # What one of two bots loses in an unseen deal, the other may win.
    lead_doubt = np.add.outer(doubt, doubt)
    least = leads(mean) - Z * np.sqrt(lead_variances(covariance) + UNSEEN_DEALS * lead_doubt**2)

    names: list[int] = bots.tolist()
    ranks = rank_ranges(names, least, set(bots[in_field & (rivals > 0)].tolist()))
    ends = np.column_stack([mean, mean - reach, mean + reach]).tolist()
    return Means(
        {
            names[at]: Rating(value, low, high, 0, *ranks[at], None)
            for at, (value, low, high) in enumerate(ends)
            if rivals[at]
        },
        {
            bot: {names[rival]: float(against[at, rival]) for rival in np.flatnonzero(met[at])}
            for at, bot in enumerate(names)
        },
    )


def _of_pairings(sums: Sequence[ScoreSums], swing: float) -> tuple[Floats, Floats, Floats]:
    """Each pairing's means, their covariances, and how far one unseen deal could move them."""
    games = len(sums[0].totals)
    deals = np.array([each.deals for each in sums], float)
    means = np.array([each.totals for each in sums], float) / games / deals[:, None]
    squares = np.array([each.products for each in sums], float) / games**2 / deals[:, None, None]
    # A single deal has no spread about its own mean, so its distance from zero stands for that.
    centres = means * (deals > 1)[:, None]
    spread = squares - centres[:, :, None] * centres[:, None, :]
    widest = np.array([each.widest for each in sums], float) / games
    covariances = spread / np.maximum(deals - 1, 1)[:, None, None]
    return means, covariances, np.maximum(widest, swing) / deals
