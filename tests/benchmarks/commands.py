"""How long each command takes: python -m tests.benchmarks.commands [LARGE LADDER]

Make the large ladder, of 100 bots and a million games, with `python -m tests.benchmarks.large`.
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from tests.benchmarks.runs import ROUNDS, copies, script
from tests.conftest import COMMAND

READING = [
    "standings",
    "games",
    "games --bot beginner --swept",
    "games --forfeit",
    "replay 1-1a",
    "replay 1-1a --html {scratch}/page.html",
    "logs beginner",
    "ask beginner 1-1a --seat 0",
]


def seconds(words, folder):
    started = time.perf_counter()
    subprocess.run([COMMAND, *words.split()], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def median(words, folder=None):
    """With no folder, each try gets an empty one."""
    times = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as scratch:
            times.append(seconds(words.format(scratch=scratch), folder or scratch))
    return f"{statistics.median(times):6.2f} s"


def first_result():
    with tempfile.TemporaryDirectory() as work:
        started, stored = time.perf_counter(), None
        with subprocess.Popen(
            [COMMAND, "ladder", *copies(script(work)), "--rule=stick_the_dealer"],
            cwd=work,
            stderr=subprocess.DEVNULL,
        ) as process:
            while not stored:
                time.sleep(0.02)
                with (
                    suppress(sqlite3.Error),
                    closing(
                        sqlite3.connect(f"file:{work}/ladder/ladder.sqlite?mode=ro", uri=True)
                    ) as db,
                ):
                    stored = db.execute("SELECT 1 FROM deals").fetchone()
            elapsed = time.perf_counter() - started
            process.terminate()
    return elapsed


def export_memory(folder, lines):
    with subprocess.Popen([COMMAND, "export", "--dir", folder], stdout=subprocess.PIPE) as process:
        started = time.perf_counter()
        for _ in range(lines):
            process.stdout.readline()
        rate = lines / (time.perf_counter() - started)
        process.terminate()
        return rate, os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def main(large=None):
    for words in (
        "--help",
        "rules",
        "new mybot",
        "check simple",
        "compare beginner simple",
        "play simple random",
        "ladder",
    ):
        print(f"{words:<44}{median(words)}", flush=True)
    first = statistics.median(first_result() for _ in range(ROUNDS))
    print(f"{'first result of two Python bots':<44}{first:6.2f} s")
    with tempfile.TemporaryDirectory() as work:
        seconds("ladder --games 1000", work)
        for words in READING:
            on_large = median(f"{words} --dir {Path(large).resolve()}", work) if large else ""
            print(f"{words:<44}{median(words, work)}  {on_large}", flush=True)
        print(f"verify: {3000 / seconds('verify', work):,.0f} games a second")
    for lines in (2000, 10_000) if large else ():
        print(
            "export of {:,} games: {:,.0f} a second in {:.0f} MiB".format(
                lines, *export_memory(large, lines)
            )
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
