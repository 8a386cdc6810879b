import json
import signal
from collections import Counter

import pytest

from referee.games import load_game
from referee.games.game import RANDOM_BOT
from tests.arena.matches import FIRST_MOVE, sdk_bot
from tests.improve.variants import variant
from tests.ladder.test_interruptions import wait_for_more

SHORT = ("--workers", 1, "--rule", "target=3")
DICE = ("--workers", 1, "--game", "liars-dice", "--seed", 1)
LAST_MOVE = FIRST_MOVE.replace("[0]", "[-1]")


def test_it_needs_no_set_up_stops_when_it_knows_and_rates_nothing(shell):
    answer = shell.json("compare", "beginner", "simple", "--workers", 1, "--seed", 1)
    assert (answer["verdict"], 0 < answer["low"] < answer["elo"], answer["games"] < 100) == (
        "better",
        True,
        True,
    )
    stored = shell.json("games")["total"]
    assert shell.json("compare", "beginner", "simple") == answer
    assert shell.json("compare", "simple@1", "beginner")["verdict"] == "worse"
    assert (shell.json("games")["total"], shell.json("standings")["games"]) == (stored, 0)
    assert answer["contrast"]["figures"] and answer["contrast"]["partings"]
    parting = answer["contrast"]["partings"][0]
    asked = ("ask", "simple", parting["game"], "--step", parting["step"])
    assert shell.json(*asked)["last"]["differs"]
    told = shell.run("replay", f"{answer['pairing']}-1a").stdout
    assert "The score is North–South" in told and "in a single hand" in told
    assert answer["method"] == "hands" and shell.json("verify")["ok"]
    whole = shell.json("compare", "beginner", "simple", "--whole-games", "--workers", 1)
    assert (whole["method"], whole["hands"], whole["verdict"]) == ("games", None, "better")
    assert whole["pairing"] != answer["pairing"]


def test_a_copy_is_close_and_never_differed(shell):
    shell.write("mybot.py", LAST_MOVE)
    assert "first version" in shell.refusal("compare", "mybot.py", *SHORT)
    shell.write("mybot.py", f"{LAST_MOVE}\n# the same play")
    answer = shell.json("compare", "mybot.py", "--workers", 1)
    assert (answer["verdict"], answer["new"], answer["old"], answer["elo"]) == (
        "close",
        "mybot@2",
        "mybot@1",
        0,
    )
    assert ["never differed" in remark for remark in answer["remarks"]] == [True]
    assert answer["contrast"] == {"figures": [], "partings": []}


def test_the_default_rival_is_the_best_version_so_far(shell):
    def draft(text):
        shell.write("mybot.py", text)
        answer = shell.json("compare", "mybot.py", *DICE)
        return answer["verdict"], answer["old"], answer["remarks"]

    shell.write("mybot.py", RANDOM_BOT.read_text())
    shell.refusal("compare", "mybot.py", *DICE)
    assert draft(load_game("liars-dice").bots["odds"].read_text()) == ("better", "mybot@1", [])
    assert draft(LAST_MOVE) == ("worse", "mybot@2", [])
    assert draft(RANDOM_BOT.read_text() + "# again") == ("worse", "mybot@2", [])
    shell.run("ladder", "mybot@3", "--games", 2, *DICE)  # Entering it does not make it the best.
    assert shell.json("compare", "mybot@1", *DICE)["old"] == "mybot@2"


def test_two_broken_bots_are_not_close(shell):
    bots = [shell.write(f"{name}.py", sdk_bot("1 / 0", when="True")) for name in ("one", "two")]
    text = shell.run("compare", *bots, *DICE).stdout
    assert "is undecided" in text and "Most games were forfeited" in text


def test_two_bots_that_always_pass_are_said_to_draw(shell):
    bots = [shell.write(f"{name}.py", FIRST_MOVE) for name in ("one", "two")]
    assert "Most hands were drawn." in shell.json("compare", *bots, *SHORT, "--games", 4)["remarks"]


def test_forfeits_stand_beside_the_verdict(shell):
    shell.write("broken.py", sdk_bot("1 / 0", when="True"))
    lines = shell.run("compare", "random", "broken.py", *SHORT).stdout.splitlines()
    assert lines[0].startswith("random@1 is better than broken@1")
    assert lines[1].startswith("Forfeits: 0 by random@1, ")
    assert lines[3].startswith("Whole games were played, because hands were forfeited")


def test_the_answer_does_not_depend_on_the_workers_or_on_an_interruption(shell):
    shell.write(
        "mybot.py",
        "import facedown\nfacedown.run(lambda view, turn: turn.random.choice(view.legal_moves))",
    )
    duel = (
        "compare",
        "mybot.py",
        "random",
        "--seed",
        "x",
        "--margin",
        1,
        "--games",
        1500,
        "--game",
        "liars-dice",
    )
    whole = shell.json(*duel, "--workers", 1, "--dir", "whole")
    assert (whole["verdict"], whole["games"]) == ("undecided", 1500)

    with shell.start(*duel, "--workers", 2, "--games", 10**6) as stopped:
        wait_for_more(shell, stopped)
        stopped.send_signal(signal.SIGINT)
        assert (stopped.wait(), "is undecided" in stopped.stdout.read()) == (130, True)
    assert shell.json(*duel, "--workers", 2) == whole


OBSERVER = """
import facedown

class Bot:
    def __call__(self, view):
        return view.legal_moves[-1]

    def observe(self, view):
        pass

facedown.run(Bot)
"""


def test_a_bot_that_observes_or_has_a_game_time_plays_whole_games(shell):
    shell.write("watchful.py", OBSERVER)
    answer = shell.json("compare", "beginner", "watchful.py", *SHORT)
    assert answer["method"] == "games" and "watchful@1 observes" in answer["remarks"][-1]
    assert {game["id"].split("-")[0] for game in shell.games()} == {str(answer["pairing"])}
    timed = ("--game-time", 5, "--dir", "timed", "--games", 2)
    assert shell.json("compare", "beginner", "simple", *SHORT, *timed)["method"] == "games"


def test_a_change_that_gives_up_points_to_win_games_is_better(shell):
    shell.write("shrewd.py", variant(change="plays to the score"))
    shell.write("greedy.py", variant(change="greedy"))
    options = ("--rule", "target=2", "--seed", 1, "--margin", 0, "--workers", 1)
    answer = shell.json("compare", "shrewd.py", "greedy.py", *options)
    points = sum(
        (-1) ** game["seats"].index("shrewd") * (game["score"][0] - game["score"][1])
        for game in shell.games()
    )
    assert (answer["verdict"], answer["method"], points < 0) == ("better", "hands", True)


REMEMBERS = """
import facedown

seen = set()

def choose(view, turn):
    assert turn.seed not in seen
    seen.add(turn.seed)
    return view.legal_moves[0]

facedown.run(choose)
"""


@pytest.mark.parametrize("seats", [2, 3])
def test_rivals_meet_both_bots_on_the_same_cards_and_no_process_sees_them_twice(shell, seats):
    shell.write("rival.py", REMEMBERS)
    against = ("--against", "rival.py", "--against", "random", "--rule", f"seats={seats}")
    answer = shell.json("compare", "odds", "random", *against, *DICE)
    assert (answer["verdict"], answer["against"]) == ("better", ["random@1", "rival@1"])
    games = shell.games()
    assert not any(game["forfeit"] for game in games) and shell.json("verify")["ok"]
    rolls = Counter(json.dumps(game["steps"][0]) for game in games if game["deal"] == 1)
    assert set(rolls.values()) == {2 * seats}


def test_holdem_is_compared_less_its_luck_and_with_more_seats_against_the_reference(shell):
    shell.write("folder.py", "import facedown.holdem\nfacedown.run(facedown.holdem.check_or_fold)")
    short = (
        "--game",
        "holdem",
        "--rule",
        "hands=20",
        "--rule",
        "limit",
        "--workers",
        1,
        "--seed",
        1,
    )
    less, plain = (
        shell.json("compare", "equity", "caller", *short, *way) for way in ((), ("--whole-games",))
    )
    assert (less["method"], plain["method"]) == ("luck", "games")
    assert less["verdict"] == plain["verdict"] == "better"
    three = ("--rule", "seats=3", "--dir", "three", "--games", 12)
    assert shell.json("compare", "folder.py", "caller", *short, *three)["against"] == ["equity@1"]
