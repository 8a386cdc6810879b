"""The six starter kits, built by their real toolchains.

A language's projects are all written at one path, so they share a build cache: dependencies are
fetched and compiled once, and a project that has been built is not built again.
"""

import dataclasses
import importlib
import math
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest
import trio

from facedown.liars_dice import Bid, Move, View
from facedown.running import OBSERVE_FAILED
from facedown.v1.referee_pb2 import LastView
from referee.bots.build.network import network_environment
from referee.bots.run.sandbox import Sandbox
from referee.bots.source.snapshot import take_snapshot
from referee.bots.source.starter import write_starter
from referee.games import load_game
from tests.clients.kits import PATIENCE, TOOLCHAINS, built, conversation, missing_tools, start
from tests.conftest import Shell, need
from tests.sandboxes import need_sandbox

pytestmark = pytest.mark.tools

PROBES = Path(__file__).with_name("probes")
"""Bots for Liar's Dice that count their turns in a long note, spin for ever on a seed of 0, and
print and raise an exception after two bids. Observing a view adds its seat to the count, or
raises if it has two bids.
In a seat other than 0 they first sleep for that many milliseconds, and then note the time left
and bid seven sixes."""
DICE = load_game("liars-dice")
MOVES = [Move(count=1, face=2), Move(count=1, face=3)]
HOUSE_RULES = ("benny", "partners_best", "stick_the_dealer", "farmers_hand=swap", "deck=32")
BY_HAND = {
    "python": f"{sys.executable} -m compileall -q .",
    "typescript": "npm install --prefer-offline --no-audit && npm run build",
    "go": "go run -trimpath ./facedown/generate && go build -trimpath -o build/bot .",
    "rust": "cargo fetch",  # All that Cargo writes outside target/, without minutes of compiling.
    "java": "mvn --batch-mode --quiet package",
    "cpp": "cmake -B build && cmake --build build --parallel 2",
}


def view(bids=0, **fields):
    return View(legal_moves=MOVES, bids=[Bid()] * bids, **fields).SerializeToString()


@dataclasses.dataclass
class Kit:
    language: str
    folder: Path

    def __post_init__(self):
        need(not (missing := missing_tools(self.language)), missing)
        self.project = self.folder / f"{self.language} é" / "starter"

    def new(self, game):
        shutil.rmtree(self.project, ignore_errors=True)
        written = Shell(self.folder).json(
            "new", self.project, "--lang", self.language, "--game", game
        )
        return Path(written["edit"])

    def new_probe(self):
        (probe,) = PROBES.glob(f"{self.language}.*")
        shutil.copyfile(probe, self.new(DICE.name))


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    return tmp_path_factory.mktemp("kits")


@pytest.fixture(scope="module", params=TOOLCHAINS)
def kit(request, projects):
    return Kit(request.param, projects)


@pytest.fixture(scope="module")
def probe(kit, tmp_path_factory):
    kit.new_probe()
    return built(kit.project, tmp_path_factory.mktemp("staging"))


def confined(folder, sandbox):
    need_sandbox(sandbox)
    return Shell(folder, {"FACEDOWN_SANDBOX": sandbox})


def ladder(shell, project, *options):
    options = ("--games", 20, "--seed", "kits", "--workers", 1, "--move-time", 20, *options)
    shell.run("ladder", project, "random", *options)
    games = shell.games()
    assert len(games) == 20
    assert [game["forfeit"] for game in games if game["forfeit"]] == []
    return sorted(((game["deal"], game["seats"]), game["steps"]) for game in games)


@pytest.fixture(scope="module")
def python_games(tmp_path_factory):
    """What the Python starter plays, in the same ladders as the others."""

    def play(game, *options):
        shell = Shell(tmp_path_factory.mktemp("python"))
        shell.run("new", "starter", "--game", game)
        return ladder(shell, "starter", "--game", game, *options)

    return play


def test_under_landlock_it_is_built_and_passes_its_check(kit, tmp_path):
    kit.new("euchre")
    shell = confined(tmp_path, Sandbox.LANDLOCK)
    report = shell.run("check", kit.project, "--move-time", 20).stdout
    assert "sandbox: landlock" in report
    assert "the same moves at one table and at many" in report


def test_every_euchre_starter_plays_the_same_games_with_notes(kit, python_games, shell):
    kit.new("euchre")
    rules = [f"--rule={rule}" for rule in HOUSE_RULES]
    games = ladder(shell, kit.project, *rules)
    assert games == python_games("euchre", *rules)
    assert "3 trumps" in [step.get("note") for _, steps in games for step in steps]


def test_every_holdem_starter_plays_the_same_games_with_notes(kit, python_games, shell):
    kit.new("holdem")
    rules = ("--rule", "hands=30", "--rule", "stack=900")
    games = ladder(shell, kit.project, "--game", "holdem", *rules)
    assert games == python_games("holdem", *rules)
    assert "for value" in [step.get("note") for _, steps in games for step in steps]


def test_under_bubblewrap_it_is_built_for_another_game_and_plays(kit, python_games, tmp_path):
    kit.new(DICE.name)
    games = ladder(confined(tmp_path, Sandbox.BUBBLEWRAP), kit.project, "--game", DICE.name)
    assert games == python_games(DICE.name)


async def test_each_table_has_state_until_it_closes(probe):
    async with conversation(probe, DICE) as bot:
        assert (bot.hello.tables, bot.hello.observes) == (4096, True)
        bot.ask([1, 2, 3], [view()] * 3, [1, 1, 1])
        await bot.answers(3)
        seen = [LastView(table_id=2, view=view(seat=5))]
        ids = bot.ask([1, 2, 3], [view()] * 3, [2**64 - 1] * 3, last_views=seen, closed_tables=[3])
        notes = (await bot.answers(3)).notes
    assert [notes[id].split()[:3] for id in ids] == [
        [count, str(2**64 - 1), table] for count, table in ("21", "72", "13")
    ]


async def test_an_exception_costs_only_its_turn(probe):
    async with conversation(probe, DICE) as bot:
        ids = bot.ask([1, 2, 3], [view(0), view(2), view(1)], [1, 1, 1])
        answers = await bot.answers(3)
        bot.ask([2], [view(1)], [1])
        later = await bot.answers(1)
    assert answers.turn_ids == ids
    assert list(answers.failures) == [ids[1]]
    assert "two bids are too many" in answers.failures[ids[1]].message
    moves = [*answers.moves[::2], *later.moves]
    assert [Move.FromString(move) for move in moves] == [*MOVES, MOVES[1]]


async def test_an_exception_in_observe_is_printed_and_marked_and_costs_nothing(probe, capfd):
    async with conversation(probe, DICE) as bot:
        bot.ask([1], [view()], [1], last_views=[LastView(table_id=1, view=view(2))])
        assert not (await bot.answers(1)).failures
    error, marked, _ = capfd.readouterr().err.partition(f"\n{OBSERVE_FAILED}\n")
    assert marked
    assert "two bids are too many" in error


async def test_what_it_printed_outlasts_a_kill(probe, capfd):
    async with conversation(probe, DICE) as bot:
        bot.ask([1], [view(2)], [1])
        await bot.answers(1)
    assert "giving up" in capfd.readouterr().out


async def test_a_finished_answer_is_sent_while_the_next_turn_is_thought_about(probe):
    async with conversation(probe, DICE) as bot:
        for move_time in (1, 0, 3600):
            # The first turn outlasts any wait that began under the previous move time.
            ids = bot.ask([1, 2, 3], [view(seat=100), view(), view(seat=700)], [1] * 3, move_time)
            assert (await bot.answers(2)).turn_ids == ids[:2]
            await bot.answers(1)
        ids = bot.ask([1, 2], [view()] * 2, [1, 0])
        assert (await bot.answers(1)).turn_ids == ids[:1]


async def test_it_passes_on_the_time_left_and_an_unlisted_move_and_states_slow_turns(probe):
    views = [view(seat=30), view(2, seat=90), view(seat=60), *[view()] * 97]
    tables = range(1, 101)
    async with conversation(probe, DICE) as bot:
        untimed_ids = bot.ask(tables, views, tables)
        untimed = await bot.answers(100)
        await trio.sleep(0.2)  # Time between frames belongs to no turn.
        began = time.monotonic()
        ids = bot.ask(tables, views, tables, time_left=[table / 4 for table in tables])
        timed = await bot.answers(100)
        elapsed = time.monotonic() - began
    assert Move.FromString(untimed.moves[0]) == Move(count=7, face=6)
    assert float(untimed.notes[untimed_ids[0]]) == math.inf
    assert not untimed.seconds

    assert [float(timed.notes[id]) for id in (ids[0], ids[2])] == [0.25, 0.75]
    assert list(timed.failures) == [ids[1]]
    for id, slept in zip(ids, (0.03, 0.09, 0.06), strict=False):
        assert timed.seconds.get(id, 0) > 0.9 * slept
    assert sum(timed.seconds.values()) < elapsed
    # A busy machine can make a few of the quick turns slow.
    assert len(timed.seconds) < 20
    assert min(timed.seconds.values()) > 0.001


async def test_a_python_batch_is_told_the_time_left_and_states_no_seconds(shell):
    script = shell.write(
        "bot.py",
        """
        import time
        import facedown

        def choose(views, turns):
            time.sleep(0.01)
            for turn in turns:
                turn.note = str(turn.time_left)
            return [view.legal_moves[len(view.bids)] for view in views]

        facedown.run_batch(choose)
        """,
    )
    program = SimpleNamespace(command=[sys.executable, script], folder=shell.folder, environment={})
    async with conversation(program, DICE) as bot:
        bot.ask([1], [view()], [1])
        assert (await bot.answers(1)).notes == {1: "inf"}
        bot.ask([1, 2, 3], [view(), view(2), view()], [1] * 3, time_left=[0.5, 1, 8])
        answers = await bot.answers(3)
    assert answers.notes == {2: "0.5", 4: "8.0"}
    assert list(answers.failures) == [3]
    assert not answers.seconds


async def test_large_frames_are_read_and_long_notes_are_cut(probe):
    tables = range(1, 4097)
    async with conversation(probe, DICE) as bot:
        ids = bot.ask(tables, [view(dice=[6] * 1200)] * len(tables), tables)
        answers = await bot.answers(len(tables))
    assert answers.turn_ids == ids
    assert [answers.notes[id][:200] for id in ids] == [
        f"1 {table} {table} ".ljust(200, "é") for table in tables
    ]


async def test_it_trusts_the_named_certificate(probe, tmp_path):
    need(shutil.which("openssl"), "openssl")
    await trio.run_process(
        shlex.split(
            "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem "
            "-subj /CN=referee -addext subjectAltName=IP:127.0.0.1 "
            "-addext basicConstraints=critical,CA:FALSE"
        ),
        cwd=tmp_path,
    )
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    tls = grpc.ssl_server_credentials([(key.read_bytes(), certificate.read_bytes())])
    async with conversation(
        probe, DICE, "127.0.0.1", tls, FACEDOWN_CERTIFICATE=str(certificate)
    ) as bot:
        bot.ask([1], [view()], [1], move_time=0)
        assert Move.FromString((await bot.answers(1)).moves[0]) == MOVES[0]


async def test_it_exits_when_the_stream_ends(probe):
    async with conversation(probe, DICE) as bot:
        bot.stream.finish()
        assert await trio.to_thread.run_sync(bot.process.wait, PATIENCE) == 0


def test_started_by_hand_it_exits_when_the_referee_is_killed(probe, shell):
    with shell.start(
        "play", "remote", "human", "--game", DICE.name, stdin=subprocess.PIPE
    ) as referee:
        invitation = next(line for line in referee.stderr if "FACEDOWN_TOKEN" in line)
        with start(probe, **dict(re.findall(r"(FACEDOWN_\w+)=(\S+)", invitation))) as bot:
            try:
                # The person is offered a challenge, so the bot has made its bid.
                next(line for line in referee.stderr if "challenge" in line.lower())
                referee.kill()
                assert bot.wait(PATIENCE) == 0
            finally:
                referee.kill()
                bot.kill()


def test_with_no_referee_it_says_so(probe, tmp_path, capfd):
    assert start(probe).wait(PATIENCE) == 1
    assert "started by the referee" in capfd.readouterr().err
    assert start(probe, FACEDOWN_ADDRESS=f"unix:{tmp_path}/nobody").wait(PATIENCE) == 1
    assert "Cannot join the referee" in capfd.readouterr().err


@pytest.fixture(scope="module")
def outside_game(tmp_path_factory):
    """Its file has no package or options, is not where its import path says, and has imports."""
    shell = Shell(tmp_path_factory.mktemp("outside"))
    shell.write(
        "tile_parts/tile.proto", 'syntax = "proto3"; package game; message Tile { int32 pips = 1; }'
    )
    proto = shell.write(
        "tile_games/tiles.proto",
        """
        syntax = "proto3";
        import "google/protobuf/duration.proto";
        import "tile_parts/tile.proto";
        message Move { game.Tile tile = 1; }
        message View { repeated Move legal_moves = 1; google.protobuf.Duration clock = 2; }
        """,
    )
    protoc = "-m grpc_tools.protoc -I. --python_out=. tile_games/tiles.proto tile_parts/tile.proto"
    subprocess.run([sys.executable, *protoc.split()], cwd=shell.folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(shell.folder)
        messages = importlib.import_module("tile_games.tiles_pb2")
    moved = proto.rename(shell.folder / "rules.proto")
    return dataclasses.replace(DICE, name="tiles", proto=moved, messages=messages)


def test_it_plays_an_outside_game(kit, outside_game, tmp_path):
    shutil.rmtree(kit.project, ignore_errors=True)
    write_starter(kit.project, kit.language, outside_game)
    program = built(kit.project, tmp_path)
    moves = [{"tile": {"pips": pips}} for pips in (3, 4, 5)]
    shown = outside_game.messages.View(legal_moves=moves, clock={"seconds": 1})

    async def answer():
        async with conversation(program, outside_game) as bot:
            bot.ask([1], [shown.SerializeToString()], [7])
            return (await bot.answers(1)).moves[0]

    assert outside_game.messages.Move.FromString(trio.run(answer)).tile.pips == 4


def test_building_by_hand_leaves_the_snapshot_as_it_was(kit, tmp_path):
    kit.new("euchre")
    before = take_snapshot(kit.project, tmp_path / "before", "")
    program = built(kit.project, tmp_path)
    home = program.folder.with_name("home")  # The build's, where the dependencies already are.
    environment = {"HOME": str(home), "MAVEN_OPTS": f"-Duser.home={home}"}
    subprocess.run(
        BY_HAND[kit.language],
        shell=True,
        check=True,
        cwd=kit.project,
        env={**program.environment, **network_environment(), **environment},
    )
    assert take_snapshot(kit.project, tmp_path / "after", "").digest == before.digest


def test_a_forfeit_prints_the_command_that_repeats_a_compiled_bots_crash(projects, shell):
    kit = Kit("go", projects)
    strategy = kit.new(DICE.name)
    crash = 'if len(view.Bids) == 1 {\nprintln("one bid is too many")\nos.Exit(3)\n}\nmoves :='
    text = strategy.read_text().replace("moves :=", crash).replace("import (", 'import (\n"os"')
    strategy.write_text(text)
    shell.run("ladder", kit.project, "random", "--game", DICE.name, "--games", 2, "--workers", 1)
    forfeit = next(game["forfeit"] for game in shell.games() if game["forfeit"])
    assert forfeit["fault"] == "crash"
    asked = shell.run(*shlex.split(re.search("facedown (ask .*)", forfeit["message"])[1]), status=1)
    assert "exited with status 3" in asked.stdout
    assert "one bid is too many" in asked.stdout + asked.stderr
