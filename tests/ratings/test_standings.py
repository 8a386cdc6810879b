import json
import math
import random
from dataclasses import asdict
from itertools import combinations, pairwise

import choix
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from ratings import Deals, Meeting
from ratings.elo import fit
from ratings.scale import ELO_PER_LOG_ODDS
from tests.ratings.simulation import LOPSIDED, free_for_all, round_robin


def duplicates(first, second, *, won=0, split=0, lost=0):
    return [
        Deals((Meeting(first, second, score, 2),), times)
        for score, times in [(2, won), (1, split), (0, lost)]
    ]


def plain_strengths(wins):
    ratings = fit([Deals((Meeting(*win, 1, 1),), 1) for win in wins], padding=0)
    return [(ratings[bot].value - 1500) / ELO_PER_LOG_ODDS for bot in sorted(ratings)]


def ranks(ratings):
    return [(rating.best_rank, rating.worst_rank) for rating in ratings.values()]


def test_a_small_cycle_has_the_known_strengths():
    strengths = plain_strengths([(0, 1), (0, 1), (1, 2), (2, 0)])
    assert strengths == pytest.approx([0.4196, -0.4196, 0], abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_plain_fits_agree_with_choix(seed):
    rng = random.Random(seed)
    pairs = [rng.sample(range(8), 2) for _ in range(300)]
    wins = [sorted(pair) if rng.random() < 0.5 else pair for pair in pairs]
    assert plain_strengths(wins) == pytest.approx(choix.ilsr_pairwise(8, wins), abs=1e-5)


def test_a_plain_fit_of_two_bots_agrees_with_fastchess():
    counts = [34, 54, 63, 64, 75]
    deals = [Deals((Meeting(0, 1, half / 2, 2),), times) for half, times in enumerate(counts)]
    rating = fit(deals, anchor=1, padding=0)[0]
    assert rating.value - 1500 == pytest.approx(55.58, abs=0.005)
    assert (rating.high - rating.low) / 2 == pytest.approx(27.65, abs=0.05)


def test_neither_order_nor_tallying_nor_who_comes_first_matters():
    tallied = round_robin(np.random.default_rng(0), range(1200, 1800, 100), deals=200)
    singly = [
        Deals((Meeting(second, first, games - score, games),), 1)
        for ((first, second, score, games, _),), times in tallied
        for _ in range(times)
    ]
    random.Random(0).shuffle(singly)
    assert fit(iter(singly), anchor=2) == fit(tallied, anchor=2)


def test_meetings_that_repeat_each_other_within_a_deal_add_no_certainty():
    once = duplicates(0, 1, won=30, split=50, lost=20)
    thrice = [Deals(meetings * 3, times) for meetings, times in once]
    assert fit(thrice, padding=0) == fit(once, padding=0)


def test_the_anchor_is_exactly_1500():
    anchor = fit(duplicates(3, 7, won=30, lost=10), anchor=7)[7]
    assert (anchor.low, anchor.value, anchor.high) == (1500, 1500, 1500)


@pytest.mark.parametrize("anchor", [None, 99])
def test_the_mean_is_1500_if_no_anchor_has_played(anchor):
    ratings = fit(round_robin(np.random.default_rng(0), LOPSIDED, 50), anchor).values()
    assert np.mean([rating.value for rating in ratings]) == pytest.approx(1500)
    assert all(rating.low < rating.value < rating.high for rating in ratings)


def test_bots_in_no_meeting_are_absent():
    assert fit([]) == {}
    idle = [Deals((), 5), Deals((Meeting(4, 4, 1, 2), Meeting(5, 6, 0, 0)), 1), *duplicates(7, 8)]
    assert set(fit(idle + duplicates(1, 2, split=1), anchor=4)) == {1, 2}


def test_groups_that_never_met_are_rated_apart_with_the_anchors_first_and_then_the_largest():
    trio = duplicates(2, 9, won=40, lost=5) + duplicates(9, 4, won=40, lost=5)
    pair = duplicates(0, 1, won=40, lost=5)

    def groups(anchor):
        return {bot: rating.group for bot, rating in fit(pair + trio, anchor).items()}

    assert groups(None) == {2: 0, 4: 0, 9: 0, 0: 1, 1: 1}
    assert groups(1) == {0: 0, 1: 0, 2: 1, 4: 1, 9: 1}
    ratings = fit(pair + trio, anchor=1)
    assert ranks(ratings) == [(1, 1), (2, 2), (1, 1), (3, 3), (2, 2)]
    assert ratings[9].value == 1500


def test_ranks_come_from_differences_not_from_overlapping_intervals():
    ratings = fit(duplicates(0, 1, won=2, lost=2) + duplicates(1, 2, won=600, lost=400), anchor=0)
    assert ratings[1].low < ratings[2].high
    assert ranks(ratings) == [(1, 3), (1, 2), (2, 3)]


def test_twins_are_level_with_a_narrow_interval():
    twin = fit(duplicates(0, 1, split=200), anchor=0)[1]
    assert 1490 < twin.low < twin.value == 1500 < twin.high < 1510
    assert (twin.best_rank, twin.worst_rank, twin.bound) == (1, 2, None)


def test_lopsided_bots_end_with_their_intervals_apart():
    rng = np.random.default_rng(0)
    for _ in range(200):
        ratings = fit(round_robin(rng, LOPSIDED, 200), anchor=0)
        assert all(above.low > below.high for above, below in pairwise(ratings.values()))
        assert ranks(ratings) == [(1, 1), (2, 2), (3, 3)]


def test_perfect_scores_are_bounds():
    deals = duplicates(0, 1, won=20) + duplicates(1, 2, won=9, lost=9) + duplicates(2, 3, won=20)
    ratings = fit(deals, anchor=1)
    assert [rating.bound for rating in ratings.values()] == ["at least", None, None, "at most"]
    assert ratings[3].high < 1500 < ratings[0].low


def test_a_bound_rises_with_the_evidence():
    lows = [fit(duplicates(0, 1, won=deals), anchor=1)[0].low for deals in (2, 10, 200)]
    assert lows[0] < 1500 < lows[1] < lows[2]


@pytest.mark.parametrize(("anchor", "bounds"), [(0, [None, "at most"]), (1, ["at least", None])])
def test_an_anchors_perfect_score_bounds_the_others(anchor, bounds):
    assert [rating.bound for rating in fit(duplicates(0, 1, won=9), anchor).values()] == bounds


@pytest.mark.parametrize("pairings", [pairwise(range(100)), combinations(range(30), 2)])
def test_chains_of_perfect_scores_converge(pairings):
    ratings = fit([deals for pairing in pairings for deals in duplicates(*pairing, won=200)])
    gaps = [above.value - below.value for above, below in pairwise(ratings.values())]
    assert gaps == pytest.approx([400 * math.log10(400.5 / 0.5)] * len(gaps), rel=0.01)
    assert ranks(ratings) == [(rank, rank) for rank in range(1, len(ratings) + 1)]


def test_six_sides_are_ranked():
    ratings = fit(free_for_all(np.random.default_rng(0), range(2000, 800, -200), 300))
    assert ranks(ratings) == [(rank, rank) for rank in range(1, 7)]


@pytest.mark.parametrize(("score", "times"), [(3, 1), (-1, 1), (math.nan, 1), (1, -1)])
def test_impossible_results_are_refused(score, times):
    with pytest.raises(ValueError, match="is impossible"):
        fit([Deals((Meeting(0, 1, score, 2),), times)])


bots = st.integers(0, 7)
meetings = st.builds(Meeting, bots, bots, st.sampled_from([0, 0.5, 1, 2]), st.just(2), st.just(-1))
entries = st.builds(
    Deals, st.lists(meetings, max_size=3).map(tuple), st.sampled_from([1, 2, 200, 10**6])
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(entries, max_size=12), bots)
def test_any_results_give_finite_and_consistent_ratings(deals, anchor):
    ratings = fit(deals, anchor).values()
    for rating in ratings:
        json.dumps(asdict(rating), allow_nan=False)
        above = sum(other.group == rating.group and other.value > rating.value for other in ratings)
        assert rating.low <= rating.value <= rating.high
        assert rating.best_rank <= above + 1 <= rating.worst_rank
