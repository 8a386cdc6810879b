import re

from referee.arena import check, trial
from referee.bots.run.limits import Limits
from tests.arena.matches import EUCHRE, FIRST_MOVE, ONE_HAND, program, sdk_bot

SHORT = ("--rule", "max_hands=3")

KEEPS_GLOBALS = """
import facedown

turns = 0

def choose(view):
    global turns
    turns += 1
    return view.legal_moves[turns % len(view.legal_moves)]

facedown.run(choose)
"""

KEEPS_STATE_PER_TABLE = """
import facedown

class Bot:
    turns = hands = 0

    def __call__(self, view):
        assert self.hands == view.hand_number - 1
        self.turns += 1
        return view.legal_moves[self.turns % len(view.legal_moves)]

    def observe(self, view):
        self.hands += 1

facedown.run(Bot)
"""


def steps(report):
    return {step["step"]: step["passed"] for step in report["steps"]}


def test_a_sound_bot_passes_every_step_in_every_phase_and_nothing_is_stored(shell):
    shell.write("mybot.py", f"print('hello from the bot')\n{FIRST_MOVE}")
    result = shell.run("check", "mybot.py", *SHORT, "--rule", "stick_the_dealer", "--rule", "benny")
    assert [line.split()[1] for line in result.stdout.splitlines()] == [
        "builds",
        "connects",
        "plays",
        "keeps",
        "time",
        "memory",
    ]
    assert "name benny, first round, " in result.stdout
    assert "discard, play" in result.stdout
    assert "hello from the bot" in result.stderr
    assert not (shell.folder / "ladder").exists()


async def test_a_bot_that_only_seemed_slow_at_one_table_plays_every_game(tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "SECONDS_OF_PLAY", 1e6)
    monkeypatch.setattr(check, "_ROUND_TRIP", -1e6)
    bot, findings = await program(tmp_path, "bot", FIRST_MOVE), []
    games = trial.Trial(EUCHRE, ONE_HAND, Limits(), bot, bot)
    assert await check.Check(games, 1).passes(findings.append)
    assert "in 400 games" in findings[1].text


async def test_a_slow_bots_games_are_cut_short_and_it_passes(tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "_PATIENCE", 0.05)
    slow, findings = await program(tmp_path, "slow", sdk_bot("time.sleep(0.3)", when="True")), []
    rival = await program(tmp_path, "rival", FIRST_MOVE)
    games = trial.Trial(EUCHRE, ONE_HAND, Limits(move_time=30), slow, rival)
    assert await check.Check(games, 400).passes(findings.append)
    assert "games that were cut short" in findings[1].text
    assert "not tried" in findings[2].text
    # A hand has some 23 turns, half of them its own, so 400 games take about 23 minutes.
    assert 12 < int(re.search(r"will take about (\d+) min", findings[3].text)[1]) < 46


def test_state_in_globals_is_noticed_and_the_cure_is_given(shell):
    shell.write("mybot.py", KEEPS_GLOBALS)
    last = shell.json("check", "mybot.py", *SHORT, status=1)["steps"][-1]
    assert (last["step"], last["passed"], "pass facedown.run a class" in last["text"]) == (
        "keeps tables apart",
        False,
        True,
    )


def test_a_class_keeps_state_per_table_and_observes_each_hand(shell):
    shell.write("mybot.py", KEEPS_STATE_PER_TABLE)
    assert shell.json("check", "mybot.py", *SHORT)["ok"]


def test_a_bot_that_is_simply_random_passes(shell):
    shell.write(
        "mybot.py",
        "import random, facedown\nfacedown.run(lambda view: random.choice(view.legal_moves))",
    )
    assert "at random" in shell.run("check", "mybot.py", *SHORT).stdout


def test_the_first_failure_comes_with_the_view_the_answer_and_the_reason(shell):
    shell.write("mybot.py", sdk_bot("return Move(action=4, card=view.hand[0])", when="view.trick"))
    report = shell.json("check", "mybot.py", *SHORT, status=1)
    assert steps(report) == {"builds": True, "connects": True, "plays legally": False}
    for words in ("illegal move, “play ", "does not follow", "Your hand: ", "Legal moves: play "):
        assert words in report["steps"][-1]["text"]
