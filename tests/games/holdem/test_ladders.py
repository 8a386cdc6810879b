"""Hold'em through the real commands."""

import re
from itertools import chain, repeat
from pathlib import Path

from pokerkit import HandHistory

from tests.cli.test_play import at_a_terminal

QUITTER = """
    import facedown

    def choose(view):
        assert view.hand_number < 3
        return view.legal_moves[0]

    facedown.run(choose)
"""
MANUAL = Path(__file__).parents[3] / "docs/holdem.md"


def test_a_seat_that_forfeits_gives_up_every_later_hand(shell):
    shell.write("quitter.py", QUITTER)
    shell.run("play", "quitter.py", "caller", "--game", "holdem", "--rule", "hands=12")
    (game,) = shell.games()
    seat, start = game["forfeit"]["seat"], game["forfeit"]["step"] - 1
    later = {step["move"]["action"] for step in game["steps"][start:] if step.get("seat") == seat}
    assert later == {"ACTION_CHECK", "ACTION_FOLD"}

    shell.run("export", "--format", "phh", "--out", "hands")
    (text,) = [path.read_text() for path in shell.folder.glob("hands/*.phhs")]
    hands = list(HandHistory.loads_all(text))
    assert ["forfeited" in str(hand.actions) for hand in hands].index(True) == 2
    won = [hand.finishing_stacks[hand.seats.index(seat + 1)] - 20_000 for hand in hands]
    assert (len(won), sum(won)) == (12, game["score"][seat])


def test_the_manuals_bot_plays_alone_at_a_filled_table(shell):
    shell.write("mybot.py", re.search("```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1])
    rules = ("--game", "holdem", "--rule", "seats=6", "--rule", "hands=4")
    shell.run("ladder", "mybot.py", *rules, "--games", 6, "--workers", 1)
    games = shell.games("--bot", "mybot")
    assert len(games) == 6
    assert all(game["seats"].count("equity") > 1 for game in games)
    assert not any(game["forfeit"] for game in games)


def test_a_person_raises_by_any_amount_in_the_range(shell):
    keys = chain([b"raise 99999\n", b"raise 777\n"], repeat(b"1\n"))
    play = ("play", "human", "caller", "--game", "holdem", "--rule", "hands=1")
    status, screen = at_a_terminal(shell, play, keys)
    assert (status, screen.count("Type a number from 1 to")) == (0, 1)
    (game,) = shell.games()
    assert abs(game["score"][0]) in (0, 777) and "777" in str(game["steps"])
