"""What a forfeit does to a game of several sides, and to one that is ranked by score."""

import shlex

import pytest

from tests.conftest import Shell

LATE_BUG = """
import facedown
from facedown.liars_dice.bots import odds

def choose(view):
    assert not ({} and 0 in view.dice_counts and view.dice_counts[view.seat] <= 3)
    return odds.choose(view)

facedown.run(choose)
"""
THREE = ("--game", "liars-dice", "--rule", "seats=3", "--games", 90, "--seed", 1, "--workers", 1)


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("three"))
    for folder, has_bug in (("sound", False), ("ladder", True)):
        shell.write("third.py", LATE_BUG.format(has_bug))
        shell.run("ladder", "odds", "random", "third.py", *THREE, "--dir", folder)
    return shell


def test_the_others_play_on_and_are_rated_as_beside_a_sound_bot(shell):
    sound, broken = (
        {bot["name"]: bot for bot in shell.json("standings", "--dir", folder)["bots"]}
        for folder in ("sound", "ladder")
    )
    assert broken["third"]["forfeits"] > 45
    assert broken["random"]["elo"] == sound["random"]["elo"]
    assert broken["third"]["high"] < sound["third"]["low"]
    for game in shell.games("--forfeit"):
        assert (game["places"][game["forfeit"]["seat"]], sorted(game["places"])) == (3, [1, 2, 3])


def test_such_a_game_is_verified_exported_told_and_asked(shell):
    assert shell.json("verify")["ok"]
    shell.run("export", "--forfeit", "--out", "games.jsonl")
    assert shell.json("verify", "games.jsonl")["ok"]
    game = shell.games("--forfeit")[0]
    step, told = game["forfeit"]["step"], shell.run("replay", game["id"]).stdout
    assert f"The referee moved for Seat {game['forfeit']['seat']} from step {step}." in told
    asked = shell.json(*shlex.split(told.rpartition("facedown ")[2]), status=1)
    assert (asked["last"]["step"], asked["last"]["played"]) == (step, None)
    views = [row for row in shell.games("--forfeit", "--views") if row["game"] == game["id"]]
    assert max(row["step"] for row in views if row["bot"] == "third@1") < step < views[-1]["step"]


def test_in_a_game_ranked_by_score_it_is_no_better_than_any_legal_move(tmp_path):
    shell = Shell(tmp_path)
    shell.write(
        "quits.py", "import facedown\nfacedown.run(lambda v: v.legal_moves[1 // (v.card > 1)])"
    )
    shell.run("ladder", "quits.py", "--game", "kuhn-poker", "--games", 40, "--workers", 1)
    games = shell.games("--forfeit")
    assert {(game["score"][game["forfeit"]["seat"]], sum(game["score"])) for game in games} == {
        (-2, 0)
    }
    assert shell.json("verify")["ok"]
