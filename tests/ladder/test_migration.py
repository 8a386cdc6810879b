"""Ladders that the release with format 1 really made. Its code is taken from git."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from referee.ladder.store.ladder import Ladder
from tests.conftest import Shell, need
from tests.ladder.test_interruptions import wait_for_more
from tests.ladder.test_store import read_only
from tests.web.contest import OTHER, PLAIN, QUICK, serving, until

pytestmark = pytest.mark.tools

RELEASE = "181d08d"
FLAKY = "import facedown\nfacedown.run(lambda view, turn: view.legal_moves[0 // (turn.seed % 60)])"
KILLED = ("ladder", "--game", "liars-dice", "--seed", "old", "--workers", 1)


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A shell in which `facedown` is that release."""
    code = tmp_path_factory.mktemp("release")
    archive = ["git", "archive", "--output", code / "code.tar", RELEASE]
    is_there = (
        shutil.which("git")
        and not subprocess.run(archive, cwd=Path(__file__).parent.parent.parent).returncode
    )
    need(is_there, "a git clone with its history")
    shutil.unpack_archive(code / "code.tar", code)
    shell = Shell(tmp_path_factory.mktemp("old"), {"PYTHONPATH": f"{code}:{code}/clients/python"})
    shell.write("flaky.py", FLAKY)
    return shell


@pytest.fixture(scope="module")
def euchre(old):
    options = ("--dir", "euchre", "--rule", "target=3", "--workers", 1, "--seed", 1)
    old.run("ladder", "flaky.py", "simple", *options, "--games", 40)
    old.run("compare", "flaky.py", "simple", *options, "--games", 20)
    return old.folder / "euchre"


def upgraded(old, shell, name):
    """Copy a ladder, and see that it opens with the games that the release shows."""
    for folder in (shell.folder / "ladder", shell.folder / "before"):
        shutil.copytree(old.folder / name, folder)
    before = ("--dir", shell.folder / "before")
    exported = shell.run("export")
    assert "Upgrading the ladder" in exported.stderr
    assert exported.stdout == old.run("export", *before).stdout != ""
    assert shell.json("verify")["ok"]
    for bot, same in zip(
        shell.json("standings")["bots"], old.json("standings", *before)["bots"], strict=True
    ):
        against = {rival: {**met, "score": None} for rival, met in same["against"].items()}
        assert bot == {**same, "score": None, "parameters": "", "against": against}
    return [*map(json.loads, exported.stdout.splitlines())]


def test_euchre_with_forfeits_and_a_comparison(old, euchre, shell):
    games = upgraded(old, shell, "euchre")
    forfeited = next(game["id"] for game in games if game["forfeit"])
    told = old.run("replay", forfeited, "--dir", "euchre").stdout
    assert shell.run("replay", forfeited).stdout == told.replace(" --dir euchre", "")
    forfeits = sum(bool(game["forfeit"]) for game in games if game["kind"] == "ladder")
    assert shell.json("logs", "flaky")["times"] == [forfeits]
    assert shell.json("compare", "flaky", "simple", "--games", 20, "--whole-games")["games"] <= 20
    assert shell.json("ladder", "--games", 44, "--workers", 1)["games"] == 44
    assert shell.json("games")["total"] == 44 + 20  # The comparison's stored games still count.

    def tables(folder):
        with Ladder.open(folder) as ladder:
            names = ladder.db.run("SELECT name FROM sqlite_schema WHERE type = 'table'")
            return {name: ladder.db.run(f"PRAGMA table_info({name})") for (name,) in names}

    shell.run("play", "odds", "odds", "--game", "liars-dice", "--dir", "new")
    assert tables(shell.folder / "ladder") == tables(shell.folder / "new")


def test_three_seats_of_liars_dice(old, shell):
    three = ("--game", "liars-dice", "--rule", "seats=3", "--workers", 1, "--seed", 1)
    old.run("ladder", "flaky.py", "odds", "random", *three, "--games", 30, "--dir", "dice")
    assert any(game["forfeit"] for game in upgraded(old, shell, "dice"))
    assert shell.json("ladder", "--games", 60, "--workers", 1)["games"] == 60
    assert shell.json("verify")["ok"]


def test_one_that_was_killed_resumes_to_the_games_of_an_unbroken_run(old, shell):
    with old.start(*KILLED, "--games", 10**6) as ladder:
        wait_for_more(old, ladder)
        ladder.kill()
    assert (old.folder / "ladder/ladder.sqlite-wal").stat().st_size
    enough = 2 * max(game["deal"] for game in upgraded(old, shell, "ladder")) + 20
    shell.run(*KILLED, "--games", enough)
    old.run(*KILLED, "--games", enough, "--dir", "unbroken")
    assert shell.run("export").stdout == old.run("export", "--dir", "unbroken").stdout


def test_a_contest_keeps_its_tokens_uploads_and_limits(old, shell):
    with serving(old, *QUICK, "--dir", "contest") as contest:
        token = old.json("invite", "Ada", "--dir", "contest")["token"]
        assert contest.upload(token, "adas.py", PLAIN)[-1]["bot"] == "adas@1"
        contest.played("adas", 8)
    upgraded(old, shell, "contest")
    with serving(shell, "--workers", 1) as contest:
        assert contest.get("logs/adas@1.json", token).status_code == 200
        assert contest.get("enter.json").json()["limits"]["game_time"] == 0
        assert contest.follow(token, 1)[-1]["bot"] == "adas@1"
        assert contest.upload(token, "next.py", OTHER)[-1]["bot"] == "adas@2"
        until(lambda: contest.standings()["adas"]["version"] == 2)


KILLS_ITSELF = """
import os, sqlite3, sys
from pathlib import Path
from referee.ladder.store.database import Database
from referee.ladder.store.ladder import Ladder
run = Database.run
def run_or_die(db, sql, *values):
    run(db, "PRAGMA cache_size = 1")  # So that changes reach the file, as a large ladder's do.
    if sys.argv[1] in sql:
        os.kill(os.getpid(), 9)
    return run(db, sql, *values)
Database.run = run_or_die
Ladder.open(Path("ladder"))
"""


def test_a_kill_at_any_stage_leaves_format_1_whole(old, euchre, shell):
    shutil.copytree(euchre, shell.folder / "ladder")
    before = old.run("export", "--dir", euchre).stdout
    for stage in ("RENAME COLUMN", "INSERT INTO results", "DROP TABLE old_deals"):
        killed = subprocess.run([sys.executable, "-c", KILLS_ITSELF, stage], cwd=shell.folder)
        assert killed.returncode == -signal.SIGKILL
        assert read_only(shell, "export").stdout == before
        assert old.run("export", "--dir", shell.folder / "ladder").stdout == before
    assert shell.run("export").stdout == before


def test_a_damaged_record_does_not_stop_it_and_keeps_its_places(old, euchre, shell):
    shutil.copytree(euchre, shell.folder / "ladder")
    with closing(sqlite3.connect(shell.folder / "ladder/ladder.sqlite")) as db, db:
        db.execute("UPDATE records SET duplicate = x'00' WHERE deal <= 5")
    ratings = [
        [bot["elo"] for bot in each["bots"]]
        for each in (shell.json("standings"), old.json("standings", "--dir", euchre))
    ]
    assert ratings[0] == ratings[1]
    assert len(shell.json("verify", status=1)["problems"]) == 5
