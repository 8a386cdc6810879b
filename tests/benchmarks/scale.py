"""How the rate holds up: python -m tests.benchmarks.scale [NAME...]"""

import json
import math
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

from referee.games.game import RANDOM_BOT
from referee.ladder.store.deals import tallied
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import all_pairings
from referee.sizes import show_size
from tests.benchmarks.runs import (
    FULL_HANDS,
    copies,
    idle_seconds,
    ladder,
    on_cores,
    script,
    side_by_side,
)
from tests.conftest import COMMAND

EVERY_RULE = """
    stick_the_dealer canadian_loner lead_left_of_loner discard_upcard deck=32 benny club_euchre
    blind_loner farmers_hand=swap many_farmers partners_best defend_alone no_ace_no_face
    super_euchre
"""
SLEEPER = """import time, facedown
def choose(view):
    time.sleep(0.9)
    return view.legal_moves[0]
facedown.run(choose)
"""
THINKER = """import time, facedown
def choose(view, turn):
    until = time.process_time() + turn.time_left / 12
    while time.process_time() < until:
        pass
    return view.legal_moves[0]
facedown.run(choose)
"""


def fast(folder, games, *arguments, bots=2, **options):
    return ladder(
        *copies(script(folder), bots), *FULL_HANDS, "--games", games, *arguments, **options
    )


def workers(folder):
    side_by_side(
        "Workers",
        lambda: fast(folder, 16_000, cores=2).rate,
        lambda: fast(folder, 8000).rate,
        ("two", "one"),
    )


def sandbox(folder):
    for name in ("bubblewrap", "landlock"):
        side_by_side(
            "Sandbox",
            lambda name=name: fast(folder, 4000, FACEDOWN_SANDBOX=name).rate,
            lambda: fast(folder, 4000, "--trust").rate,
            (name, "none"),
        )


def games(folder):
    def rate(*arguments):
        return lambda: ladder(*copies(RANDOM_BOT), *arguments).rate

    euchre = rate("--games", 6000)
    side_by_side(
        "Random bots",
        rate("--game", "liars-dice", "--games", 40_000),
        euchre,
        ("Liar's Dice", "Euchre"),
    )
    every_rule = [f"--rule={rule}" for rule in EVERY_RULE.split()]
    side_by_side(
        "Random bots", rate(*every_rule, "--games", 6000), euchre, ("every house rule", "none")
    )


def forty(folder):
    side_by_side(
        "Bots",
        lambda: fast(folder, 100, bots=40, cores=2).rate,
        lambda: fast(folder, 16_000, cores=2).rate,
        ("forty", "two"),
    )


def length(folder):
    for games in (100, 1000):
        run = fast(folder, games, bots=40, cores=2, weigh=True)
        print(
            f"Forty bots, {run.games:,} games: {run.seconds:.0f} s, in {show_size(run.memory)}, "
            f"{run.stored_bytes / run.games:.0f} bytes a game",
            flush=True,
        )


def until_quick_pairings_end(quick, more, games, cores):
    """Play a ladder until the `quick` copies have all their games with each other."""
    due = math.comb(len(quick), 2) * games
    command = [COMMAND, "ladder", *map(str, (*quick, *more, *FULL_HANDS, "--games", games))]
    with tempfile.TemporaryDirectory() as work, on_cores(cores):
        started, idle = time.perf_counter(), idle_seconds(cores)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=work, **quiet) as process:
            while (played := games_by_speed(Path(work, "ladder")))[True] < due:
                assert not process.poll()
                time.sleep(0.1 + due / 30_000)
            seconds = time.perf_counter() - started
            busy = cores - (idle_seconds(cores) - idle) / seconds
            process.send_signal(signal.SIGINT)
    return SimpleNamespace(seconds=seconds, busy_cores=busy, other_games=played[False])


def games_by_speed(folder):
    """The stored games, by whether both of their bots are quick ones."""
    games = Counter()
    if ladder := Ladder.find(folder):
        with ladder, ladder.reading():
            pairings = all_pairings(ladder.db)
            for each in tallied(ladder.db, pairings):
                is_quick = all(bot.startswith("bot") for bot in pairings[each.pairing].bots)
                games[is_quick] += 2 * each.deals
    return games


def budget(folder):
    side_by_side(
        "Game time",
        lambda: fast(folder, 6000, "--game-time", 5).rate,
        lambda: fast(folder, 6000).rate,
        ("5 s", "none"),
    )


def slow(folder):
    """Three quick bots on one worker, with and without one that sleeps for 0.9 s a move."""
    quick, sleeper = copies(script(folder), 3), script(folder, SLEEPER, "slow")
    alone = until_quick_pairings_end(quick, [], 400, cores=1)
    beside = until_quick_pairings_end(quick, [sleeper], 400, cores=1)
    print(
        f"Three quick bots: {alone.seconds:.1f} s alone, and {beside.seconds:.1f} s beside a slow "
        f"one: {beside.seconds / alone.seconds:.2f}×"
    )


def classroom(folder):
    """Thirty bots, of which five think for nearly all of their game time."""
    thinker = script(folder, THINKER, "thinker")
    thinkers = [f"thinker{number}={thinker}" for number in range(5)]
    run = until_quick_pairings_end(
        copies(script(folder), 25), [*thinkers, "--game-time", 5], 100, cores=2
    )
    print(
        f"A class: the 25 quick bots' games end in {run.seconds:.0f} s, with {run.busy_cores:.2f} "
        f"of 2 cores busy. The five slow bots have then played {run.other_games} of their 13,500."
    )


def cluster(folder):
    file = Path(folder, "scheduler.json")
    common = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    ]
    worker = ["worker", "--no-nanny", "--nthreads", "1", "--local-directory", folder]
    with ExitStack() as stack, on_cores(2):
        for role in (["scheduler", "--port", "0"], worker, worker):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *role, *common], stderr=subprocess.DEVNULL
            )
            stack.callback(stack.enter_context(process).terminate)
        time.sleep(10)
        address = json.loads(file.read_text())["address"]
        side_by_side(
            "Two cores",
            lambda: fast(folder, 40_000, "--cluster", address, cores=2).rate,
            lambda: fast(folder, 40_000, cores=2).rate,
            ("Dask", "local"),
        )


if __name__ == "__main__":
    every = {
        each.__name__: each
        for each in (workers, sandbox, games, forty, length, budget, slow, classroom, cluster)
    }
    for name in sys.argv[1:] or every:
        with tempfile.TemporaryDirectory() as scratch:
            every[name](scratch)
