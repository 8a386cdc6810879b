"""How many games duplicates save between near-identical bots: python -m tests.benchmarks.duplicates

The games needed for an interval of a given width go as the variance of the mean. Independent deals
are the same games paired with another deal's.
"""

import statistics
import tempfile
from pathlib import Path

from referee.games import load_game
from tests.conftest import Shell

GAMES = 6000

with tempfile.TemporaryDirectory() as work:
    shell, source = Shell(Path(work)), load_game("euchre").bots["beginner"].read_text()
    shell.write("bolder.py", source.replace("ENOUGH_TO_CALL = 2.3", "ENOUGH_TO_CALL = 2.15"))
    shell.run("ladder", "bolder.py", "beginner", "--games", GAMES, "--seed", "duplicates")
    won = [game["seats"][game["winner"]] == "bolder" for game in shell.games()]

duplicate = statistics.variance(map(sum, zip(won[::2], won[1::2], strict=True)))
independent = statistics.variance(map(sum, zip(won[::2], won[3::2], strict=False)))
print(
    f"Over {GAMES:,} games, independent deals would need {independent / duplicate:.1f} times as "
    "many."
)
