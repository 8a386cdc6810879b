"""However a ladder is stopped, the same command finishes with the games of an unbroken run."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from random import Random

import psutil
import pytest

from tests.conftest import COMMAND, Shell, need
from tests.sandboxes import survivors

# Two seats, so that there are few processes to start after each kill.
LADDER = ("ladder", "--game", "liars-dice", "--seed", "kills", "--games", 6000, "--workers", 1)
KILLS = 12


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("unbroken"))
    shell.run(*LADDER)
    return shell.run("export").stdout


def stored(shell):
    with (
        suppress(sqlite3.Error),
        closing(
            sqlite3.connect(f"file:{shell.folder}/ladder/ladder.sqlite?mode=ro", uri=True)
        ) as db,
    ):
        return db.execute("SELECT count(*) FROM deals").fetchone()[0]
    return 0


def wait_for_more(shell, ladder):
    before = stored(shell)
    while stored(shell) == before and ladder.poll() is None:
        time.sleep(0.01)


def test_many_kills_of_a_worker_or_the_coordinator(shell):
    random, kills, everyone, counts = Random(5), 0, [], []
    while kills < KILLS:
        with shell.start(*LADDER, "--games", 10**6) as ladder:
            coordinator = psutil.Process(ladder.pid)
            for victim in [*["worker"] * random.randint(0, 3), "coordinator"]:
                if random.random() < 0.25:
                    wait_for_more(shell, ladder)
                time.sleep(random.random() * 0.7)
                assert ladder.poll() is None
                everyone += coordinator.children(recursive=True)
                for process in coordinator.children() if victim == "worker" else [coordinator]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                    kills += 1
        counts.append(stored(shell))
    assert survivors(everyone) == []
    assert counts == sorted(counts)
    enough = 2 * max(game["deal"] for game in shell.games()) + 200
    for folder in ("ladder", "unbroken"):
        shell.run(*LADDER, "--games", enough, "--dir", folder)
    assert shell.run("export").stdout == shell.run("export", "--dir", "unbroken").stdout
    assert shell.json("verify")["ok"]


def test_many_workers_lost_at_once_are_all_replaced(shell):
    with shell.start(*LADDER, "--games", 10**6, "--workers", 16) as ladder:
        coordinator, killed = psutil.Process(ladder.pid), set()
        for _ in range(2):
            while len(workers := set(coordinator.children()) - killed) < 16:
                assert ladder.poll() is None, ladder.stderr.read()
                time.sleep(0.01)
            for worker in workers:
                worker.kill()
            killed |= workers
        ladder.kill()


def stop_between_writes(shell, ladder):
    with closing(sqlite3.connect(shell.folder / "ladder" / "ladder.sqlite", timeout=60)) as db:
        db.execute("BEGIN EXCLUSIVE")
        ladder.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, ladder.pid, os.WSTOPPED)


def test_ctrl_c_and_a_second_ladder_meanwhile(shell, unbroken):
    with shell.start(*LADDER, start_new_session=True) as ladder:
        wait_for_more(shell, ladder)
        stop_between_writes(shell, ladder)
        assert "already being played" in shell.refusal(*LADDER)
        assert shell.json("standings")["games"] > 0
        family = psutil.Process(ladder.pid).children(recursive=True)
        os.killpg(ladder.pid, signal.SIGINT)
        ladder.send_signal(signal.SIGCONT)
        assert ladder.wait() == 130
        assert survivors(family, seconds=0) == []
        assert ladder.stderr.read().startswith("Stopped after")
    shell.run(*LADDER)
    assert shell.run("export").stdout == unbroken


def test_a_full_disk_gives_one_line_and_the_ladder_resumes_once_there_is_room(shell, unbroken):
    need(
        shutil.which("unshare") and not subprocess.run(["unshare", "-rm", "true"]).returncode,
        "user namespaces",
    )
    (shell.folder / "small").mkdir()
    ladder = f"{COMMAND} {' '.join(map(str, LADDER))} --dir small/ladder"
    script = (
        f"mount -t tmpfs -o size=1200k none small && {ladder}; echo $?; cp -r small/ladder ladder"
    )
    full = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script], cwd=shell.folder, capture_output=True, text=True
    )
    (line,) = full.stderr.splitlines()
    assert (full.stdout, line.startswith("The disk is full.")) == ("1\n", True)
    assert 0 < shell.json("verify")["games"] < 6000
    shell.run(*LADDER)
    assert shell.run("export").stdout == unbroken


BUGGY_GAME = """
import os
from dataclasses import replace
from referee.games.liars_dice import GAME as DICE
from referee.games.liars_dice.state import LiarsDice

class Buggy(LiarsDice):
    games = 0

    def outcome(self):
        Buggy.games += 1
        if Buggy.games > int(os.environ["GAMES_BEFORE_THE_BUG"]):
            raise KeyError("a planted bug")
        return super().outcome()

GAME = replace(DICE, name="buggy", state=Buggy)
"""


def test_a_bug_in_an_outside_game_stops_the_ladder_and_costs_no_bot_a_game(shell):
    shell.write("site/buggy.py", BUGGY_GAME)
    shell.write("site/buggy-1.dist-info/METADATA", "Name: buggy\nVersion: 1\n")
    shell.write("site/buggy-1.dist-info/entry_points.txt", "[facedown.games]\nbuggy = buggy:GAME\n")
    shell.environment["PYTHONPATH"] = str(shell.folder / "site")
    for games_before_the_bug, games, status in ((99, 6, 0), (0, 12, 1), (99, 12, 0)):
        shell.environment["GAMES_BEFORE_THE_BUG"] = str(games_before_the_bug)
        result = shell.run(
            "ladder", "--game", "buggy", "--games", games, "--workers", 1, status=status
        )
        if status:
            (line,) = result.stderr.splitlines()
            assert "KeyError('a planted bug')" in line
    assert [game["forfeit"] for game in shell.games()] == [None] * 12
