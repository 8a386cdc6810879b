"""Ladders and comparisons between imaginary bots, whose true ratings are known."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

import numpy as np

from ratings import Comparison, Deals, Meeting, ScoreComparison, ScoreSums
from ratings.elo import fit
from ratings.scale import Z, expected_score
from ratings.scores import Scored, mean_scores

EVEN = (1500, 1500, 1500)
LOPSIDED = (1500, 870, 270)


def duplicate_scores(rng, lead, deals, luck):
    """A bot's wins in each of some two-game deals.

    `luck` is the part of a game's variance that the cards decide. They favour the bot in one game
    and its rival in the other, or, if `luck` is negative, the same bot in both.
    """
    cards = np.sqrt(abs(luck)) * rng.normal(size=(deals, 1)) * [1, -np.sign(luck)]
    play = np.sqrt(1 - abs(luck)) * rng.normal(size=(deals, 2))
    return (cards + play < NormalDist().inv_cdf(expected_score(lead))).sum(axis=1)


def round_robin(rng, elos, deals, luck=0.6):
    return [
        Deals((Meeting(first, second, score, 2),), times)
        for first, second in combinations(range(len(elos)), 2)
        for score, times in Counter(
            duplicate_scores(rng, elos[first] - elos[second], deals, luck).tolist()
        ).items()
    ]


def free_for_all(rng, elos, deals):
    """Every bot at one table, a game per seat. The same bots do well in all games of a deal."""
    bots = len(elos)
    form = np.array(elos) * np.log(10) / 400 + rng.gumbel(size=(deals, bots))
    return [
        Deals(
            tuple(
                Meeting(first, second, bots * int(deal[first] > deal[second]), bots)
                for first, second in combinations(range(bots), 2)
            ),
            1,
        )
        for deal in form
    ]


@dataclass(frozen=True)
class Accuracy:
    """The worst figures among the bots other than the anchor."""

    coverage: float
    # The mean width, as a multiple of what the spread of the estimates calls for.
    width: float


def accuracy(ladders, elos, **options):
    """Fit each ladder, with bot 0 as the anchor, and hold the intervals against the truth."""
    fits = [fit(ladder, anchor=0, **options) for ladder in ladders]
    elo, low, high = np.array(
        [[(rated.value, rated.low, rated.high) for rated in list(one.values())[1:]] for one in fits]
    ).transpose(2, 0, 1)
    truth = np.array(elos[1:])
    needed = 2 * NormalDist().inv_cdf(0.975) * elo.std(axis=0)
    return Accuracy(
        coverage=((low <= truth) & (truth <= high)).mean(axis=0).min(),
        width=((high - low).mean(axis=0) / needed).max(),
    )


def compared(rng, lead, luck=0.3, margin=20, deals=5000):
    """A comparison, stopped at its verdict."""
    comparison = Comparison(margin)
    for score in (duplicate_scores(rng, lead, deals, luck) / 2).tolist():
        comparison.add(score)
        if comparison.verdict != "undecided":
            break
    return comparison


# A deal's mean score for a bot, the true mean of that, and the most that one hand can cost.
SCORES = {
    "even": (lambda rng, n: rng.normal(3, 40, n), 3, 100),
    "rare all-ins": (lambda rng, n: np.where(rng.random(n) < 0.01, -200, 2), -0.02, 200),
    "all-ins both ways": (
        lambda rng, n: rng.choice([-200, 1, 200], n, p=[0.03, 0.95, 0.02]),
        -1.05,
        200,
    ),
    "Student's t, 2.5": (lambda rng, n: 20 * rng.standard_t(2.5, n), 0, 20),
    "lognormal, up to a stack": (
        lambda rng, n: np.minimum(10 * rng.lognormal(0, 1.5, n), 1000),
        30.08,
        1000,
    ),
}


def score_coverage(rng, shape, deals, ladders):
    """For two bots: how often the interval holds the truth, and its width over that needed."""
    draw, truth, swing = SCORES[shape]
    found = []
    for _ in range(ladders):
        totals = 2 * draw(rng, deals)
        total, square = totals.sum(), totals @ totals
        products = [[square, -square], [-square, square]]
        sums = ScoreSums(deals, [total, -total], products, abs(totals).max())
        rating = mean_scores([Scored((0, 1), sums)], {0, 1}, swing).ratings[0]
        found.append((rating.value, rating.low, rating.high))
    mean, low, high = np.array(found).T
    return ((low <= truth) & (truth <= high)).mean(), (high - low).mean() / (2 * Z * mean.std())


def sequence_coverage(rng, shape, deals, comparisons):
    """How often a comparison's interval holds the truth after every one of its deals."""
    draw, truth, swing = SCORES[shape]

    def holds():
        comparison = ScoreComparison(0, swing, most=10**9)
        for score in draw(rng, deals).tolist():
            comparison.add(score)
            if not comparison.low <= truth <= comparison.high:
                return False
        return True

    return sum(holds() for _ in range(comparisons)) / comparisons
