"""Ratings and verdicts by score, where the true means are known."""

import numpy as np
import pytest

from ratings import Finish, ScoreComparison, ScoreSums
from ratings.scores import Scored, mean_scores
from tests.ratings.simulation import SCORES, score_coverage, sequence_coverage


def scored(bots, *deals):
    """Each deal is every bot's mean over its games."""
    sums = ScoreSums.empty(len(bots))
    for deal in deals:
        sums.add((tuple(Finish(0, 1, score) for score in deal),) * len(bots))
    return Scored(bots, sums)


def test_every_rival_weighs_the_same_however_many_games_it_has_played():
    pairings = [scored((0, 1), *[(4, -4)] * 900), scored((0, 2), *[(-2, 2)] * 100)]
    ratings, against = mean_scores(pairings, {0, 1, 2}, swing=4)
    assert [ratings[bot].value for bot in range(3)] == [1, -4, 2]
    assert against == {0: {1: 4, 2: -2}, 1: {0: -4}, 2: {0: 2}}
    assert [(ratings[bot].best_rank, ratings[bot].worst_rank) for bot in range(3)] == [
        (2, 2),
        (3, 3),
        (1, 1),
    ]


def test_a_bot_that_has_left_the_field_moves_nobody_and_takes_no_rank():
    pairings = [scored((0, 1), *[(1, -1)] * 500), scored((0, 2), *[(-9, 9)] * 500)]
    ratings, _ = mean_scores(pairings, {0, 1}, swing=1)
    assert (ratings[0].value, ratings[0].worst_rank, ratings[2].value) == (1, 1, 9)


def test_a_bot_that_fills_the_table_is_rated_by_the_mean_of_its_seats():
    ratings, against = mean_scores([scored((0, 1, 1), *[(6, -2, -4)] * 9)], {0, 1}, swing=6)
    assert (ratings[0].value, ratings[1].value, against[1][0]) == (6, -3, -3)


@pytest.mark.parametrize("shape", SCORES)
@pytest.mark.parametrize("deals", [20, 400])
def test_intervals_cover_the_true_mean_of_heavy_tailed_scores(shape, deals):
    coverage, width = score_coverage(np.random.default_rng(deals), shape, deals, 300)
    assert coverage >= 0.94
    assert shape != "even" or deals < 400 or width < 1.2


@pytest.mark.parametrize("shape", SCORES)
def test_a_comparisons_interval_holds_at_every_deal(shape):
    assert sequence_coverage(np.random.default_rng(1), shape, 600, 200) >= 0.95


def test_verdicts():
    def verdict(*scores):
        comparison = ScoreComparison(margin=0.05, swing=2, most=2)
        while comparison.verdict == "undecided":
            comparison.add(scores[comparison.deals % len(scores)])
        return comparison.verdict

    # It wins two deals in three, and loses chips.
    assert [verdict(0.5, 0.5, -2), verdict(-0.5, -0.5, 2), verdict(0)] == [
        "worse",
        "better",
        "close",
    ]
