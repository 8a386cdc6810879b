import re

import pytest

from referee.arena import check, large_frames, trial
from referee.bots.run.limits import Limits
from tests.arena.matches import EUCHRE, FIRST_MOVE, ONE_HAND, program, raw_bot, sdk_bot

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

# A client on bare HTTP/2, which gives back the room that data took only if `{acknowledges}`.
BARE_HTTP2 = """
import os, socket
from h2.connection import H2Connection
from h2.events import DataReceived
from facedown.euchre import View
from facedown.v1.referee_pb2 import Answers, Hello, PlayRequest, PlayResponse

def send(**frame):
    encoded = PlayRequest(**frame).SerializeToString()
    http.send_data(1, len(encoded).to_bytes(5) + encoded)

(link := socket.socket(socket.AF_UNIX)).connect(os.environ["FACEDOWN_ADDRESS"][5:])
(http := H2Connection()).initiate_connection()
http.send_headers(1, [
    (":method", "POST"), (":scheme", "http"), (":authority", "localhost"),
    (":path", "/facedown.v1.RefereeService/Play"),
    ("content-type", "application/grpc"), ("te", "trailers"),
])
send(hello=Hello(token=os.environ["FACEDOWN_TOKEN"]))
unread = bytearray()
while True:
    link.sendall(http.data_to_send())
    for event in http.receive_data(link.recv(1 << 16) or exit()):
        if isinstance(event, DataReceived):
            unread += event.data
            if {acknowledges}:
                http.acknowledge_received_data(event.flow_controlled_length, 1)
    while len(unread) >= 5 and len(unread) >= (end := 5 + int.from_bytes(unread[:5])):
        turns = PlayResponse.FromString(bytes(unread[5:end])).turns
        del unread[:end]
        for turn_id, view in zip(turns.turn_ids, turns.views):
            move = View.FromString(view).legal_moves[0].SerializeToString()
            send(answers=Answers(turn_ids=[turn_id], moves=[move]))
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


async def last_finding(folder, source):
    bot, rival = await program(folder, "bot", source), await program(folder, "rival", FIRST_MOVE)
    findings = []
    await check.Check(trial.Trial(EUCHRE, ONE_HAND, Limits(), bot, rival), 1).passes(
        findings.append
    )
    return findings[-1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            BARE_HTTP2.format(acknowledges=False),
            ("frame of 3 MiB, it did not answer", "flow control"),
        ),
        (raw_bot("pass", tables=4096), ("larger than max", "lift gRPC's limit")),
    ],
    ids=["no flow control", "the default size limit"],
)
async def test_a_client_that_a_long_ladder_would_trip_fails(tmp_path, monkeypatch, source, words):
    monkeypatch.setattr(large_frames, "_SECONDS_TO_READ", 1)
    finding = await last_finding(tmp_path, source)
    assert (finding.step, finding.passed) == ("reads large frames", False)
    assert all(each in finding.text for each in words)


@pytest.mark.parametrize(
    "source",
    [
        BARE_HTTP2.format(acknowledges=True),
        raw_bot("pass", tables=1),
        sdk_bot("os._exit(1)", when="turn.table == 3"),
    ],
    ids=["flow control", "the default limit at one table", "a crash that is not for size"],
)
async def test_large_frames_are_not_blamed_without_cause(tmp_path, source):
    bot = await program(tmp_path, "bot", source)
    games = trial.Trial(EUCHRE, ONE_HAND, Limits(), bot, bot)
    assert await large_frames.try_large_frames(games, thinking=60) == ""


async def test_an_exception_in_observe_fails_with_its_traceback(tmp_path):
    finding = await last_finding(
        tmp_path, KEEPS_STATE_PER_TABLE.replace("self.hands += 1", "1 / 0")
    )
    assert (finding.step, finding.passed) == ("observes", False)
    assert "in observe\n    1 / 0" in finding.text
