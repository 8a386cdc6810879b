import json
import math
import subprocess
import sys
from collections import Counter
from statistics import median

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from ratings import UNBOUNDED, Comparison
from tests.ratings.simulation import compared, duplicate_scores


def after(scores, margin=20):
    comparison = Comparison(margin)
    for score in scores:
        comparison.add(score)
    return comparison


def test_nothing_is_known_before_the_first_deal():
    fresh = Comparison(20)
    assert (fresh.deals, fresh.verdict) == (0, "undecided")
    assert (fresh.low, fresh.lead, fresh.high) == (-UNBOUNDED, 0, UNBOUNDED)


def test_twins_are_close():
    twins = after([0.5] * 100)
    assert twins.verdict == "close"
    assert -20 < twins.low < twins.lead == 0 < twins.high < 20


@pytest.mark.parametrize(("score", "verdict"), [(1, "better"), (0, "worse")])
def test_a_perfect_score_decides_quickly_and_stays_finite(score, verdict):
    assert after([score] * 3).verdict == "undecided"
    assert after([score] * 12).verdict == verdict
    long = after([score] * 100_000)
    assert -UNBOUNDED <= long.low <= long.lead <= long.high <= UNBOUNDED


def test_the_first_verdict_stands_while_the_interval_moves_on():
    comparison = after([1] * 12 + [0] * 98)
    assert (comparison.verdict, comparison.deals) == ("better", 110)
    assert comparison.high < 0


def test_equal_bots_are_rarely_told_apart():
    # A wide margin ends each run sooner, which pays for enough runs to tell 3% from 5%.
    rng = np.random.default_rng(0)
    verdicts = Counter(compared(rng, lead=0, margin=60, deals=1000).verdict for _ in range(1500))
    assert verdicts["better"] + verdicts["worse"] <= 0.05 * 1500
    assert verdicts["close"] >= 0.9 * 1500


@pytest.mark.parametrize(("lead", "games"), [(200, 45), (50, 450)])
def test_a_real_lead_is_found_soon(lead, games):
    rng = np.random.default_rng(0)
    comparisons = [compared(rng, lead) for _ in range(100)]
    assert {comparison.verdict for comparison in comparisons} == {"better"}
    assert 2 * median(comparison.deals for comparison in comparisons) <= games


def test_the_interval_holds_the_truth_at_every_look():
    rng = np.random.default_rng(0)

    def ever_misses(lead):
        comparison = Comparison(20)
        for scores in (duplicate_scores(rng, lead, 200, luck=0.3) / 2).reshape(10, -1).tolist():
            for score in scores:
                comparison.add(score)
            if not comparison.low <= lead <= comparison.high:
                return True
        return False

    assert sum(ever_misses(lead) for lead in range(-600, 600, 10)) <= 0.05 * 120


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from([0, 0.25, 0.5, 0.75, 1]), min_size=1, max_size=5))
def test_the_verdict_is_what_the_interval_shows_and_swapping_the_bots_mirrors_it(pattern):
    comparison, swapped = Comparison(150), Comparison(150)
    for score in pattern * 10:
        comparison.add(score)
        swapped.add(1 - score)
        low, elo, high = comparison.low, comparison.lead, comparison.high
        json.dumps([low, elo, high], allow_nan=False)
        assert low <= elo <= high
        assert (-swapped.high, -swapped.lead, -swapped.low) == pytest.approx((low, elo, high))
        shown = {"better": low > 0, "worse": high < 0, "close": low > -150 and high < 150}
        assert comparison.verdict == next(filter(shown.get, shown), "undecided")
        if comparison.verdict != "undecided":
            break


@pytest.mark.parametrize("bad", [-1, 1e9, math.nan])
def test_impossible_scores_and_margins_are_refused(bad):
    with pytest.raises(ValueError, match="margin"):
        Comparison(bad)
    with pytest.raises(ValueError, match="from 0 to 1"):
        Comparison(20).add(bad)


def test_comparing_does_not_import_numpy(pytestconfig):
    code = "import sys, ratings; ratings.Comparison(20).low; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath).returncode == 0


def test_stretched_scores_rarely_tell_equal_bots_apart_and_give_the_lead_in_full():
    rng = np.random.default_rng(0)

    def verdict(scores):
        comparison = Comparison(60, stretch=8)
        for score in scores.tolist():
            comparison.add(score)
            if comparison.verdict != "undecided":
                return comparison.verdict
        return "undecided"

    runs = (rng.choice([0.3, 0.5, 0.7], 2000, p=[0.1, 0.8, 0.1]) for _ in range(400))
    verdicts = Counter(map(verdict, runs))
    assert verdicts["better"] + verdicts["worse"] <= 0.05 * 400 and verdicts["close"] > 350
    plain, stretched = Comparison(20), Comparison(20, stretch=8)
    for comparison in (plain, stretched):
        for score in [0.5, 0.5, 0.5, 0.625] * 50:
            comparison.add(score)
    assert stretched.lead == pytest.approx(8 * plain.lead)
