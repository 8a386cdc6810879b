import numpy as np
import pytest

from tests.ratings.simulation import EVEN, LOPSIDED, accuracy, free_for_all, round_robin


@pytest.mark.parametrize("elos", [EVEN, LOPSIDED], ids=["even", "lopsided"])
@pytest.mark.parametrize(("deals", "coverage"), [(10, 0.90), (50, 0.93), (500, 0.93)])
def test_intervals_cover_the_truth_and_are_not_too_wide(elos, deals, coverage):
    rng = np.random.default_rng(0)
    found = accuracy((round_robin(rng, elos, deals) for _ in range(400)), elos)
    assert found.coverage >= coverage
    assert deals < 500 or found.width <= 1.15


@pytest.mark.parametrize("luck", [0.95, -0.95], ids=["cancelling", "repeating"])
def test_intervals_follow_the_correlation_within_a_deal(luck):
    rng = np.random.default_rng(0)
    found = accuracy((round_robin(rng, EVEN, 500, luck) for _ in range(300)), EVEN)
    assert found.coverage >= 0.92
    assert found.width <= 1.15


def test_all_meetings_at_a_table_of_four_are_one_observation():
    rng = np.random.default_rng(0)
    elos = (1500, 1450, 1400, 1300)
    found = accuracy((free_for_all(rng, elos, 50) for _ in range(500)), elos)
    assert found.coverage >= 0.92
    assert found.width <= 1.15


def test_independent_deals_are_covered_too():
    rng, elos = np.random.default_rng(0), (1500, 1400, 1300)
    found = accuracy((round_robin(rng, elos, 100, luck=0) for _ in range(500)), elos)
    assert found.coverage >= 0.93 and found.width < 1.15
