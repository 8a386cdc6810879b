import signal
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from referee.errors import Refused
from referee.improve.tuning.space import assignments, read_space
from tests.arena.matches import sdk_bot

# It challenges any bid that is less likely than DOUBT, so far too readily as it stands.
DOUBTER = """
import os
import facedown
from facedown.liars_dice import odds

DOUBT = float(os.environ.get("DOUBT", 1.1))

def choose(view):
    bids = [move for move in view.legal_moves[:7] if not move.challenge]
    if view.bids and (odds(view.bids[-1], view) < DOUBT or not bids):
        return view.legal_moves[0]
    return max(bids, key=lambda move: odds(move, view))

facedown.run(choose)
"""
DICE = ("--game", "liars-dice", "--seed", 1, "--against", "odds")


def generations(shell):
    file = f"file:{shell.folder}/ladder/ladder.sqlite?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(file, uri=True)) as db:
        return db.execute("SELECT trials FROM generations ORDER BY number").fetchall()
    return []


def test_it_resumes_finds_a_better_value_and_names_an_idle_one(shell):
    shell.write("doubter.py", DOUBTER)
    search = ("tune", "doubter.py", "DOUBT=0.1..1.1", "MOOD=calm,wild", *DICE)
    with shell.start(*search) as stopped:
        while not (before := generations(shell)):
            assert stopped.poll() is None, stopped.stderr.read()
            time.sleep(0.05)
        stopped.send_signal(signal.SIGINT)
        assert (stopped.wait(), "carries on" in stopped.stderr.read()) == (130, True)
    found = shell.json(*search, "--minutes", 0.1)
    assert generations(shell)[: len(before)] == before != generations(shell)
    assert (found["elo"] > 0, found["new"], found["old"]) == (True, "doubter@2", "doubter@1")
    assert float(found["best"]["DOUBT"]) < 1
    doubt, mood = found["effects"]
    assert (doubt["is_idle"], mood["is_idle"], doubt["costs"][-1] > 0) == (False, True, True)


@pytest.mark.parametrize(
    ("bot", "deals", "words"),
    [
        (DOUBTER, "duplicate", "No value of X made a difference"),
        (DOUBTER, "independent", "No value of X made a difference"),
        ("import os; int(os.getenv('X', 1))" + DOUBTER, "duplicate", "X="),
        (sdk_bot("1 / 0", when="True"), "duplicate", "every game was forfeited"),
    ],
    ids=["deaf", "deaf on cards of its own", "failing", "broken"],
)
def test_a_bot_that_cannot_use_its_parameters_is_told(shell, bot, deals, words):
    shell.write("mine.py", bot)
    search = ("tune", "mine.py", "X=0.5..2", *DICE, "--deals", deals, "--minutes", 0.1)
    assert words in shell.run(*search, status=2).stderr


def test_values_that_the_bot_has_already_need_no_test(shell):
    shell.write("doubter.py", DOUBTER)
    search = ("tune", "doubter.py", "DOUBT=0.4,9", "--set", "DOUBT=0.4", *DICE, "--minutes", 0.1)
    assert "has those values already" in shell.run(*search).stdout


def test_the_shortest_search_takes_no_value_that_forfeits(shell):
    shell.write("mine.py", DOUBTER.replace("    bids =", "    assert DOUBT < 2\n    bids ="))
    run = shell.run("tune", "mine.py", "DOUBT=0.4,7,8,9", *DICE, "--minutes", 0.01)
    assert run.stdout.splitlines()[-1] == "--set DOUBT=0.4"
    assert "mine with DOUBT=" in run.stderr and "facedown ask" not in run.stderr


def test_ranges_and_lists():
    space = read_space(["C=1.5..3", "D=-5..200", "A= x, y z", "B=0..1"])
    assert assignments(space, [0, 0, 0, 0]) == ["A=x", "B=0", "C=1.5", "D=-5"]
    assert assignments(space, [1, 1 / 3, 1, 0.5]) == ["A=y z", "B=0.33", "C=3", "D=98"]


@pytest.mark.parametrize(
    "texts",
    [["A"], ["A=1"], ["A=3..1"], ["A=1..inf"], ["A=a..b"], ["1=1,2"], ["A=1,2", "A=3,4"], []],
)
def test_bad_values_are_refused(texts):
    with pytest.raises(Refused):
        read_space(texts)
