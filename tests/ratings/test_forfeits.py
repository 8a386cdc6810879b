"""With more than two sides, a forfeit moves nobody else."""

import numpy as np
import pytest

from ratings import Alike, Finish
from ratings.elo import fit
from ratings.places import compared


def ratings(forfeits, anchor=0):
    """Of three bots 100 Elo apart. The middle one `forfeits`, given the place that it reached."""
    form = np.array([1, 0, -1]) * np.log(10) / 4 + np.random.default_rng(1).gumbel(size=(900, 3))
    rows = []
    for played in (1 + (-form).argsort().argsort()).tolist():
        game = [Finish(side, place) for side, place in enumerate(played)]
        if forfeits(played[1]):
            places = (1 + (played[0] > played[2]), 3, 1 + (played[2] > played[0]))
            game = [Finish(side, places[side], 0, side == 1, played[side]) for side in range(3)]
        rows.append(Alike((0, 1, 2), (tuple(game),), 1))
    return fit(compared(rows), anchor)


@pytest.mark.parametrize("anchor", [0, None])
@pytest.mark.parametrize("places", [{2}, {1, 2}, {1, 2, 3}])
def test_the_others_stay_as_far_apart_and_the_forfeiter_falls(places, anchor):
    sound, broken = ratings(lambda place: False, anchor), ratings(places.__contains__, anchor)
    gaps = [each[0].value - each[2].value for each in (sound, broken)]
    assert gaps[1] == pytest.approx(gaps[0], abs=0.01)
    assert broken[1].high - broken[0].value < sound[1].low - sound[0].value


def test_one_that_always_forfeits_is_last_with_a_bound():
    rating = ratings(lambda place: True)[1]
    assert (rating.best_rank, rating.bound) == (3, "at most")
