"""Decisions a second on one core: python -m tests.benchmarks.speed [ACPC folder]

Every figure is of a whole `facedown ladder` command, with start-up, the default sandbox, logging
and storing. A decision is a turn that a bot was sent and answered.
"""

import platform
import shutil
import sys
import tempfile

from referee.bots.run.sandbox import best_sandbox
from referee.games.game import RANDOM_BOT
from tests.benchmarks import acpc
from tests.benchmarks.runs import (
    FIRST_MOVE,
    FULL_HANDS,
    GAMES,
    copies,
    ladder,
    on_cores,
    processor,
    script,
    side_by_side,
    starter,
)


def main(acpc_folder=None):
    print(f"{processor()}, Python {platform.python_version()}, sandbox: {best_sandbox()}")
    with tempfile.TemporaryDirectory() as folder:
        contests = {
            "Python bots that take the first move": ([*copies(script(folder)), *FULL_HANDS], False),
            "Python bots that move at random": (copies(RANDOM_BOT), False),
        }
        if shutil.which("cargo"):
            contests["Compiled bots (the Rust starter)"] = (copies(starter("rust")), True)
        for title, (arguments, compiled) in contests.items():

            def ours(arguments=arguments):
                return ladder(*arguments, "--games", GAMES).rate

            def theirs(compiled=compiled):
                with on_cores(1):
                    return acpc.decisions_per_second(acpc_folder, compiled=compiled, hands=20_000)

            if acpc_folder:
                side_by_side(title, ours, theirs, ("Facedown", "ACPC"))
            else:
                print(f"{title}: {ours():,.0f}", flush=True)

        one_table = script(folder, FIRST_MOVE.replace("[0]", "[0], tables=1"), "single")
        rate = ladder(*copies(one_table), *FULL_HANDS, "--games", 100).rate
        print(
            f"Python bots at one table each: {rate:,.0f}. A gRPC round trip is slower than ACPC's "
            "plain socket."
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
