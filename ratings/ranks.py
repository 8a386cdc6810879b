"""The ranks that a bot may hold."""

from collections.abc import Collection, Sequence

import numpy as np

from ratings.meetings import Floats


def rank_ranges(
    bots: Sequence[int], least_leads: Floats, ranked: Collection[int] | None
) -> list[tuple[int, int]]:
    """Each bot's best and worst rank, given the low end of each one's lead over each other.

    Only the `ranked` bots, by default all, take up a rank.
    """
    ahead = least_leads > 0
    is_ranked = np.array([ranked is None or bot in ranked for bot in bots])
    rivals = is_ranked & ~np.eye(len(bots), dtype=bool)
    best, worst = 1 + (rivals & ahead.T).sum(axis=1), 1 + (rivals & ~ahead).sum(axis=1)
    return list(zip(best.tolist(), worst.tolist(), strict=True))
