"""How the rate holds up: python -m tests.benchmarks.scale [NAME...]"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from referee.games.game import RANDOM_BOT
from referee.sizes import show_size
from tests.benchmarks.runs import (
    FULL_HANDS,
    copies,
    ladder,
    on_cores,
    script,
    side_by_side,
)

EVERY_RULE = """
    stick_the_dealer canadian_loner lead_left_of_loner discard_upcard deck=32 benny club_euchre
    blind_loner farmers_hand=swap many_farmers partners_best defend_alone no_ace_no_face
    super_euchre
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


def slow(folder):
    burner = (
        "import time, facedown\ndef choose(view):\n    until = time.process_time() + 0.002\n    "
        "while time.process_time() < until: pass\n    return view.legal_moves[0]\n"
        "facedown.run(choose)"
    )
    run = fast(folder, 60, script(folder, burner, "slow"), bots=4, cores=2)
    print(
        f"A slow bot among four fast ones: {run.busy_cores:.2f} of 2 cores busy for "
        f"{run.seconds:.0f} s"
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
        each.__name__: each for each in (workers, sandbox, games, forty, length, slow, cluster)
    }
    for name in sys.argv[1:] or every:
        with tempfile.TemporaryDirectory() as scratch:
            every[name](scratch)
