"""Timing the real command, from its start to its end."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from referee.bots.build.building import cache_folder
from referee.bots.source.starter import write_starter
from referee.games import load_game
from tests.conftest import COMMAND

FIRST_MOVE = "import facedown\n\nfacedown.run(lambda view: view.legal_moves[0])\n"
# A bot that always passes would otherwise never play a card.
FULL_HANDS = ("--rule", "stick_the_dealer")
GAMES = 10_000
ROUNDS = int(os.environ.get("ROUNDS", "3"))
CORES = sorted(os.sched_getaffinity(0))


@dataclass
class Run:
    seconds: float
    games: int
    decisions: int
    stored_bytes: int
    memory: int
    busy_cores: float

    @property
    def rate(self):
        return self.decisions / self.seconds


@contextmanager
def on_cores(count):
    os.sched_setaffinity(0, CORES[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, CORES)


def copies(source, count=2):
    """Arguments that enter one bot under several names."""
    return [f"bot{number}={source}" for number in range(count)]


def script(folder, text=FIRST_MOVE, name="first"):
    (path := Path(folder) / f"{name}.py").write_text(text)
    return path


def starter(language, game="euchre", strategy=None):
    """A new project, already built. `strategy` is a file to take the place of the starter's."""
    project = cache_folder() / "benchmark" / language  # A lasting path keeps its build.
    shutil.rmtree(project, ignore_errors=True)
    written = write_starter(project, language, load_game(game))
    if strategy:
        shutil.copyfile(strategy, written)
    ladder(project, "--game", game, "--games", 2, cores=len(CORES))
    return project


def ladder(*arguments, cores=1, weigh=False, **variables):
    """A new ladder. `weigh` samples memory, which costs some of the speed."""
    with tempfile.TemporaryDirectory() as work, on_cores(cores):
        started, idle = time.perf_counter(), idle_seconds(cores)
        command = [COMMAND, "ladder", *map(str, arguments)]
        process = psutil.Popen(
            command,
            cwd=work,
            env={**os.environ, **variables},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        memory = 0
        while weigh and process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                memory = max(memory, sum(each.memory_full_info().pss for each in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(3)
        assert process.wait() == 0, process.stderr.read()
        seconds = time.perf_counter() - started
        events = [
            json.loads(line)
            for line in Path(work, "ladder/logs/referee.jsonl").read_text().splitlines()
        ]
        names = [event["event"] for event in events if event["event"] != "slow"]
        assert names == ["started", "stopped"], events
        size = Path(work, "ladder/ladder.sqlite").stat().st_size
        busy = cores - (idle_seconds(cores) - idle) / seconds
    return Run(seconds, events[-1]["games"], events[-1]["decisions"], size, memory, busy)


def idle_seconds(cores):
    times = psutil.cpu_times(percpu=True)
    return sum(times[core].idle for core in CORES[:cores])


def side_by_side(title, ours, theirs, names):
    """Alternate two measurements of a rate, since the machine's speed drifts."""
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    ratios = sorted(first / second for first, second in pairs)
    first, second = map(statistics.median, zip(*pairs, strict=True))
    spread = f"{statistics.median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{title}: {names[0]} {first:,.0f}, {names[1]} {second:,.0f}: {spread}", flush=True)


def processor():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next(line.partition(": ")[2] for line in lines if line.startswith("model name"))
