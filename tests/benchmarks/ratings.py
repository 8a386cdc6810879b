"""The simulations behind docs/ratings.md. Run as `python -m tests.benchmarks.ratings`."""

from collections import Counter
from functools import partial
from itertools import combinations
from statistics import median
from timeit import repeat

import numpy as np

from ratings import Comparison, Deals, Meeting
from ratings.elo import fit
from tests.ratings.simulation import (
    EVEN,
    LOPSIDED,
    SCORES,
    accuracy,
    compared,
    free_for_all,
    round_robin,
    score_coverage,
    sequence_coverage,
)

LADDERS = [
    ("three even bots", round_robin, EVEN),
    ("1500, 870 and 270", round_robin, LOPSIDED),
    ("two even bots, the games of a deal alike", partial(round_robin, luck=-0.9), EVEN[:2]),
    ("two bots 630 apart", round_robin, LOPSIDED[:2]),
    ("ten bots 150 apart", round_robin, range(1500, 0, -150)),
    ("four bots at one table, 100 apart", free_for_all, range(1500, 1100, -100)),
    ("three bots 100 apart, independent deals", partial(round_robin, luck=0), (1500, 1400, 1300)),
]


def intervals(rng, runs=2000):
    print("coverage at 10, 50 and 500 deals, and width at 500")
    for name, play, elos in LADDERS:
        found = [
            accuracy((play(rng, elos, deals) for _ in range(runs)), elos) for deals in (10, 50, 500)
        ]
        print(name, *(f"{one.coverage:.1%}" for one in found), f"{found[-1].width:.2f}", sep=" | ")


def verdicts(rng, runs=1000):
    print("lead, median games and verdicts")
    for lead in (200, 50, 20, 0):
        comparisons = [compared(rng, lead) for _ in range(runs)]
        games = median(2 * comparison.deals for comparison in comparisons)
        print(lead, games, Counter(comparison.verdict for comparison in comparisons), sep=" | ")


def scores(rng, runs=2000):
    print("coverage at 20, 200 and 2,000 deals, width at 2,000, and a comparison's coverage")
    for shape in SCORES:
        found = [score_coverage(rng, shape, deals, runs) for deals in (20, 200, 2000)]
        always = sequence_coverage(rng, shape, 2000, runs // 2)
        cells = [f"{coverage:.1%}" for coverage, _ in found]
        print(shape, *cells, f"{found[-1][1]:.2f}", f"{always:.1%}", sep=" | ")


def speed(rng):
    deals = [
        Deals((Meeting(first, second, score, 2),), int(rng.integers(1, 50)))
        for first, second in combinations(range(100), 2)
        for score in (0, 0.5, 1, 2)
    ]
    seconds = median(repeat(lambda: fit(deals), number=1))
    print(f"fit of 100 bots and {len(deals):,} entries: {seconds * 1e3:.0f} ms")
    endless = Comparison(margin=0)
    seconds = median(repeat(lambda: endless.add(0.5), number=10_000)) / 10_000
    print(f"a deal added to a comparison: {seconds * 1e6:.0f} µs")


if __name__ == "__main__":
    for benchmark in (speed, scores, intervals, verdicts):
        benchmark(np.random.default_rng(0))
