"""Times an ACPC poker dealer that has been built elsewhere."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

GAME = "holdem.limit.2p.reverse_blinds.game"


class Rates(NamedTuple):
    """Each a second."""

    hands: float
    decisions: float


def play(folder, *, compiled, hands=20_000):
    """Heads-up limit hold'em with the dealer's log on, from its start to its end."""
    folder = next(Path(folder).resolve().rglob("dealer")).parent
    caller = Path(__file__).with_name("acpc_caller.py")
    player = [folder / "example_player", folder / GAME] if compiled else [sys.executable, caller]
    with tempfile.TemporaryDirectory() as work:
        started = time.perf_counter()
        dealer = subprocess.Popen(
            [folder / "dealer", "match", folder / GAME, str(hands), "1", "a", "b", "-q"],
            cwd=work,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        ports = dealer.stdout.readline().split()
        players = [subprocess.Popen([*player, "127.0.0.1", port]) for port in ports]
        dealer.communicate()
        seconds = time.perf_counter() - started
        for process in players:
            process.wait()
        log = (Path(work) / "match.log").read_text().splitlines()
    bettings = [line.split(":")[2] for line in log if line.startswith("STATE")]
    assert len(bettings) == hands, "the dealer stopped early"
    decisions = sum(len(betting.replace("/", "")) for betting in bettings)
    return Rates(hands / seconds, decisions / seconds)
