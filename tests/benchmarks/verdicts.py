"""How soon `compare` decides, beside fastchess's method: python -m tests.benchmarks.verdicts DIR

Each pair of bots plays one long run by each method, which the ladders in DIR keep. Many comparisons
are then drawn from those deals, with replacement, and each is stopped at its verdict.
"""

import sys
from collections import Counter
from math import log
from pathlib import Path
from statistics import median

import numpy as np
import trio

from ratings.scale import ELO_PER_LOG_ODDS, Z, expected_score
from referee.improve.cast import make_cast, save_bots
from referee.improve.duel import Duel
from referee.improve.evidence import new_comparison
from referee.improve.method import measure_for
from referee.ladder.play.pool import LocalPool
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from referee.ladder.watcher import Watcher
from referee.ladder.worths import worth_to
from tests.improve.variants import variant

DRAWS = 300
# The game with any rules, the bot, NEW's and OLD's parameters, and how many games are played.
PAIRS = {
    "level": ("euchre", "beginner", "UPCARD_WITH_RIVAL=-0.05", "", 8000),
    "near": ("euchre", "beginner", "ENOUGH_TO_CALL=2.15", "", 8000),
    "apart": ("euchre", "beginner", "", "ENOUGH_TO_CALL=2.55", 4000),
    "far": ("euchre", "beginner", "", "ENOUGH_TO_CALL=2.8", 2000),
    "search": ("euchre", "search", "MOST_BATCHES=2", "MOST_BATCHES=1 BATCH=3", 800),
    "holdem-limit": ("holdem limit", "equity", "EDGE_TO_RAISE=0.05", "", 600),
    "holdem-all-ins": ("holdem", "equity", "RAISE_SIZE=20", "", 600),
    "holdem": ("holdem", "equity", "RESPECT=1.5", "", 600),
}


async def long_run(folder, pair, method):
    """NEW's mean worth in each deal, the decisions in one, and a way to start a comparison."""
    title, bot, *parameters, games = pair
    game, *rules = title.split()
    folder.mkdir(parents=True, exist_ok=True)
    (script := folder / "bot.py").write_text(variant(bot, game=game))
    bots = []
    for name, values in zip(("new", "old"), parameters, strict=True):
        requested = RequestedSettings(
            game=game, rules=rules, seed="verdicts", parameters=values.split()
        )
        with open_staging(folder / "ladder", requested) as staging:
            bots += (await save_bots(staging, [f"{name}={script}"], (), Watcher()))[0]
    with open_staging(folder / "ladder", RequestedSettings()) as staging:
        settings, cast = staging.settings, await make_cast(staging, *bots, (), Watcher())
        measure = measure_for(settings, method)
        duel = Duel(cast, measure, LocalPool(), Watcher(), games=games, plays_all=True)
        await duel.run()
        worths = [
            np.mean(
                [worth_to("new@1", each, settings.game, settings.settled_rules) for each in both]
            )
            for (both,) in duel.evidence.pairs()
        ]
    return np.array(worths), duel.evidence.decisions / len(worths), settings, measure


def ours(worths, settings, measure):
    comparison = new_comparison(settings, None)
    comparison.stretch = measure.stretch
    for worth in worths:
        comparison.add(worth if settings.game.scoring else (1 + worth) / 2)
        if comparison.verdict != "undecided":
            break
    return comparison.deals, comparison.verdict


def sprt(worths, elo=20, alpha=0.025, beta=0.05):
    """The generalised sequential probability ratio test of 0 against `elo`, on five outcomes."""
    scores = np.linspace(0, 1, 5)
    counts = np.maximum((((1 + worths) / 2)[:, None] == scores).cumsum(axis=0), 1e-3)
    ratios = likelihoods(counts, scores - expected_score(elo)) - likelihoods(counts, scores - 0.5)
    ended = (ratios > log((1 - beta) / alpha)) | (ratios < log(beta / (1 - alpha)))
    if not ended.any():
        return len(worths), "undecided"
    return ended.argmax() + 1, "better" if ratios[ended.argmax()] > 0 else "not better"


def likelihoods(counts, gaps):
    """For each row, the greatest log-likelihood at which the gaps' mean is 0, less a constant."""
    low, high = np.full((2, len(counts), 1), [[[-1 / gaps.max()]], [[-1 / gaps.min()]]])
    for _ in range(24):
        tilt = (low + high) / 2
        is_short = (counts * gaps / (1 + tilt * gaps)).sum(axis=1, keepdims=True) > 0
        low, high = np.where(is_short, tilt, low), np.where(is_short, high, tilt)
    return -(counts * np.log1p(tilt * gaps)).sum(axis=1)


def lead_text(worths, settings, measure):
    mean, reach = worths.mean(), Z * worths.std() / len(worths) ** 0.5
    if not settings.game.scoring:
        unit = 2 * ELO_PER_LOG_ODDS * measure.stretch
        mean, reach = unit * np.arctanh(mean), unit * reach / (1 - mean**2)
    return f"{mean:+.1f} ± {reach:.1f}"


def drawn(rng, test, worths, most):
    """The median deals, and the verdicts. A run that outlasts a few deals is given many."""
    runs = []
    for _ in range(DRAWS):
        deals = rng.choice(worths, most)
        first = test(deals[: most // 10])
        runs.append(test(deals) if first[1] == "undecided" else first)
    return median(deals for deals, _ in runs), dict(Counter(verdict for _, verdict in runs))


def main(folder, *names):
    rng = np.random.default_rng(0)
    for name in names or PAIRS:
        pair, medians, variances = PAIRS[name], [], []
        for method in ("games", "hands" if pair[0] == "euchre" else "luck"):
            worths, decisions, *setting = trio.run(long_run, Path(folder, name), pair, method)
            is_peer = pair[0] == "euchre" and method == "games"
            test = (
                sprt if is_peer else lambda deals, setting=setting: ours(deals.tolist(), *setting)
            )
            deals, verdicts = drawn(rng, test, worths, round(5000 * setting[1].deals_a_game))
            medians.append(deals * decisions)
            variances.append(worths.var() * setting[1].stretch ** 2 * decisions)
            print(
                name, method, lead_text(worths, *setting), f"{medians[-1]:,.0f} decisions", verdicts
            )
        print(
            f"{name}: {medians[1] / medians[0]:.2f} of the decisions for a verdict, and "
            f"{variances[1] / variances[0]:.2f} for the same precision",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
