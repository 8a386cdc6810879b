"""A C bot on lines, beside a gRPC client at one table: python -m tests.benchmarks.lines

Both play by the turn's seed, against a copy of themselves, on one core.
"""

import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.runs import copies, ladder, script, side_by_side

IN_C = Path(__file__).parents[2] / "docs/examples/lines/c"
AT_ONE_TABLE = """
import facedown
from facedown.bots.random import choose

facedown.run(choose, tables=1)
"""
# Enough games for some ten seconds each, so that starting counts for little.
GAMES = {"euchre": (600, 120), "holdem": (150, 30)}


def rate(bot, game, games):
    return ladder(*copies(bot), "--game", game, "--games", games).rate


def main():
    rate(IN_C, "euchre", 2)  # This builds it.
    with tempfile.TemporaryDirectory() as folder:
        one_table = script(folder, AT_ONE_TABLE)
        for game, (ours, theirs) in GAMES.items():
            side_by_side(
                f"{game}, decisions a second",
                partial(rate, IN_C, game, ours),
                partial(rate, one_table, game, theirs),
                ("C on lines", "gRPC at one table"),
            )


if __name__ == "__main__":
    main()
