"""How soon `compare` decides, beside fastchess's method: python -m tests.benchmarks.verdicts DIR

Each pair of bots plays one long run by each method, which the ladders in DIR keep. Many comparisons
are then drawn from those deals, with replacement, and each is stopped at its verdict. The two runs
give leads that differ by luck, so the draws are weighted to give both the same, pooled lead.
"""

import sys
from collections import Counter
from functools import partial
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

DRAWS = 500
# The game with any rules, the bot, NEW's and OLD's parameters, and how many games are played.
PAIRS = {
    "level": ("euchre", "beginner", "LEAN_TO_NEXT=1.0", "", 4000),
    "level-unlike": ("euchre", "beginner", "ENOUGH_TO_CALL=1.88", "", 6000),
    "near": ("euchre", "beginner", "ENOUGH_TO_CALL=2.15", "", 6000),
    "apart": ("euchre", "beginner", "", "ENOUGH_TO_CALL=2.55", 4000),
    "far": ("euchre", "beginner", "", "ENOUGH_TO_CALL=2.8", 2000),
    "search": ("euchre", "search", "MOST_BATCHES=2", "MOST_BATCHES=1 BATCH=7", 1600),
    "holdem-limit": ("holdem limit", "equity", "EDGE_TO_RAISE=0.05", "", 600),
    "holdem-all-ins": ("holdem", "equity", "RAISE_SIZE=20", "", 600),
    "holdem-shoves": (
        "holdem",
        "equity",
        "RAISE_SIZE=500 RESPECT=0",
        "RAISE_SIZE=500 EDGE_TO_RAISE=-0.1 RESPECT=0",
        600,
    ),
    "holdem": ("holdem", "equity", "RESPECT=1.5", "", 600),
}


async def long_run(folder, pair, method):
    """NEW's mean worth in each deal, with what it is measured by, and the decisions in a deal."""
    title, bot, *parameters, games = pair
    game, *rules = title.split()
    folder.mkdir(parents=True, exist_ok=True)
    (script := folder / "bot.py").write_text(variant(bot, game=game))
    bots = []
    for name, values in zip(("new", "old"), parameters, strict=True):
        requested = RequestedSettings(
            game=game, rules=rules, seed=folder.name, parameters=values.split()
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
    return (np.array(worths), settings, measure), duel.evidence.decisions / len(worths)


def ours(settings, measure, worths):
    comparison = new_comparison(settings, None, measure.stretch)
    for worth in worths.tolist():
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


def lead_of(worths, settings, measure):
    """With its standard error."""
    mean, error = worths.mean(), worths.std() / len(worths) ** 0.5
    if settings.game.scoring:
        return mean, error
    unit = 2 * ELO_PER_LOG_ODDS * measure.stretch
    return unit * np.arctanh(mean), unit * error / (1 - mean**2)


def tilted(lead, worths, settings, measure):
    """The most even odds for drawing deals at which they have this lead."""
    unit = 2 * ELO_PER_LOG_ODDS * measure.stretch
    gaps, tilt = worths - (lead if settings.game.scoring else np.tanh(lead / unit)), 0
    for _ in range(20):
        odds = np.exp(tilt * gaps)
        tilt -= odds @ gaps / (odds @ gaps**2)
    return odds / odds.sum()


def drawn(rng, test, worths, odds, most):
    """The median deals, and the verdicts. A run that outlasts a few deals is given many."""
    runs = []
    for deals in (rng.choice(worths, most, p=odds) for _ in range(DRAWS)):
        first = test(deals[: most // 10])
        runs.append(test(deals) if first[1] == "undecided" else first)
    return median(deals for deals, _ in runs), dict(Counter(verdict for _, verdict in runs))


def main(folder, *names):
    rng = np.random.default_rng(0)
    for name in names or PAIRS:
        is_euchre = PAIRS[name][0] == "euchre"
        methods = "games", "hands" if is_euchre else "luck"
        runs = [trio.run(long_run, Path(folder, name), PAIRS[name], method) for method in methods]
        leads, errors = np.array([lead_of(*run) for run, _ in runs]).T
        lead, medians = np.average(leads, weights=errors**-2), []
        for method, (run, decisions), own, error in zip(methods, runs, leads, errors, strict=True):
            worths, settings, measure = run
            test = sprt if is_euchre and method == "games" else partial(ours, settings, measure)
            most = round(5000 * measure.deals_a_game)
            deals, verdicts = drawn(rng, test, worths, tilted(lead, *run), most)
            medians.append(deals * decisions)
            print(
                f"  {method}: {own:+.1f} ± {Z * error:.1f}, {medians[-1]:,.0f} decisions", verdicts
            )
        print(
            f"{name}, at {lead:+.0f}: {medians[1] / medians[0]:.2f} of the decisions to decide,",
            f"and {(errors[1] / errors[0]) ** 2:.2f} for the same precision",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
