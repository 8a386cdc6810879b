"""Bots that read and write lines, behind the real bridge and in the sandbox."""

import json
import shutil
import socket
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

from facedown.holdem import ACTION_RAISE, Move
from facedown.lines.reading import WrongLine, read_answer
from facedown.lines.writing import turn_line
from facedown.v1.referee_pb2 import Failure, LastView
from referee.bots.run.sandbox import Sandbox
from referee.games import load_game
from tests.arena.matches import EUCHRE, FIRST_MOVE, chosen_seed, play
from tests.bots.running import SANDBOXES, built, snapshot_of
from tests.clients.kits import conversation
from tests.conftest import Shell, need
from tests.sandboxes import need_sandbox
from tests.web.contest import QUICK, serving

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples/lines"
FIRST = (EXAMPLES / "first.sh").read_text()
MOVES = [Move(action=1), Move(action=2)]


def doing(deed):
    """A bot that does `deed` on one turn of one game, in place of its answer."""
    chosen = f"""*'"seed":{chosen_seed() % 2**53},'*"""
    return FIRST.replace("echo 0", f"case $turn in {chosen}) {deed};; *) echo 0;; esac")


@pytest.mark.parametrize(
    ("deed", "fault", "words"),
    [
        ("exec sleep 3600", "timeout", "did not answer within 0.4 s"),
        ("echo goodbye >&2; exit 3", "crash", "exited with status 3.\ngoodbye"),
        ("kill -SEGV $$", "crash", "killed by SIGSEGV"),
        ("exit", "crash", "must answer line after line"),
        ("echo thinking; echo 0", "protocol", "“thinking”, which is not an index"),
        (r"printf '0\n1\n'", "protocol", "“1”, after its answer"),
        (r"yes | tr -d '\n'", "protocol", "over 64 KiB with no end of line"),
        ("echo 99", "illegal", "“99”, but the indices of its legal_moves go from 0 to"),
        ("""echo '{"move":{"action":"ACTION_GIVE"}}'""", "illegal", "an illegal move, “give”"),
    ],
)
async def test_a_fault_gets_the_usual_ruling_and_costs_one_game(tmp_path, deed, fault, words):
    match = await play(tmp_path, doing(deed), deals=3, move_time=0.4)
    ((culprit, ruled, message),) = match.forfeits
    assert (culprit, ruled, len(match.tables)) == ("bot@1", fault, 6)
    assert message.startswith("bot@1 forfeits game 1-1")
    assert words in message
    assert ("to standard error" in message, "flush" in message) == (fault == "protocol", False)


@pytest.mark.parametrize(
    ("deed", "words"),
    [("held=0", "flush standard output"), ("printf 0", "End each answer with a newline")],
)
async def test_an_answer_that_is_held_back_is_explained(tmp_path, deed, words):
    ((_, fault, message),) = (await play(tmp_path, doing(deed), move_time=2)).forfeits
    assert (fault, words in message) == ("timeout", True)


async def test_loading_belongs_to_its_start_and_it_plays_as_any_bot_would(tmp_path):
    slow = FIRST.replace("while", "sleep 1\nwhile")
    match = await play(tmp_path, slow, deals=3, move_time=0.5)
    assert (match.forfeits, match.games) == ([], (await play(tmp_path, FIRST_MOVE, deals=3)).games)


@pytest.mark.parametrize("sandbox", SANDBOXES)
async def test_it_is_confined_as_a_bot_and_not_as_a_build(tmp_path, sandbox):
    need_sandbox(sandbox)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        call = f"import socket; socket.create_connection({listener.getsockname()})"
        deed = f'python -c "{call}" 2> /dev/null || echo unconnected >&2; touch a || echo 0'
        match = await play(tmp_path, doing(deed), sandbox=sandbox, move_time=20)
    assert (match.forfeits, b"unconnected" in match.output) == ([], True)


async def test_it_is_sent_the_envelope_and_the_last_views_that_it_asks_for(tmp_path, capfd):
    files = {
        "bot.toml": 'protocol = "lines"\nobserves = true\ntables = 7',
        "json.py": "raise SystemExit('The bridge must not import this.')",
        "bot.sh": """\
            #!/bin/sh
            while read -r line; do
                printf '%s\\n' "$line" >&2
                case $line in *'"view":'*) sleep 0.01; echo '{"move": 1, "note": "é"}';; esac
            done
            """,
    }
    program, _ = await built(snapshot_of(tmp_path, files), Sandbox.NONE)
    moves = [EUCHRE.messages.Move(action=action) for action in (1, 2)]
    view = EUCHRE.messages.View(legal_moves=moves, seat=2).SerializeToString()
    async with conversation(program, EUCHRE) as bot:
        assert (bot.hello.tables, bot.hello.observes) == (7, True)
        news = {"last_views": [LastView(table_id=4)], "closed_tables": [4]}
        bot.ask([5], [view], [2**64 - 1], move_time=0, time_left=[2.5], **news)
        answers = await bot.answers(1)
    assert (answers.moves, answers.notes) == ([moves[1].SerializeToString()], {1: "é"})
    assert answers.seconds[1] >= 0.01
    last, closed, turn = map(json.loads, capfd.readouterr().err.splitlines())
    assert (last["table"], last["last_view"]["legal_moves"]) == (4, [])
    assert closed == {"table": 4, "closed": True}
    assert turn.pop("view")["seat"] == 2
    assert turn == {"table": 5, "seed": 2**53 - 1, "move_time": 0, "time_left": 2.5}


@pytest.mark.parametrize("name", ["euchre", "holdem", "liars-dice"])
def test_every_view_is_in_protobufs_own_json(shell, name):
    lines = shell.run("lines", "--game", name).stdout.splitlines()
    assert len(lines) > 2
    for line in lines:
        shown = json.loads(line)["view"]
        view = ParseDict(shown, load_game(name).messages.View())
        assert view.legal_moves
        assert shown == MessageToDict(view, True, preserving_proto_field_name=True)


def test_maps_and_well_known_types_keep_their_json():
    from google.protobuf.struct_pb2 import ListValue
    from google.protobuf.type_pb2 import Option

    from facedown.v1.referee_pb2 import Answers

    option = Option()
    option.value.Pack(ListValue(values=[{"number_value": 1}]))
    for view in (Answers(failures={3: Failure(message="a")}), option):
        shown = json.loads(turn_line(view, 1, 1, 1, None))["view"]
        assert shown == MessageToDict(view, True, preserving_proto_field_name=True)


def test_a_recorded_turn_is_printed_as_the_bot_read_it(shell):
    shell.write("echo.sh", FIRST.replace("echo 0", """printf '%s\\n' "$turn" >&2; echo 0"""))
    shell.run("ladder", "echo.sh", "random", "--game", "liars-dice", "--games", 2, "--workers", 1)

    def without_tables(text):
        return {line.partition(",")[2] for line in text.splitlines()}

    sent = without_tables(shell.run("logs", "echo").stdout)
    both = [shell.run("lines", game).stdout for game in ("1-1a", "1-1b")]
    assert sent and sent < without_tables("".join(both))
    assert shell.run("lines", "1-1a", "--step", 2).stdout == both[0].splitlines(True)[0]
    assert "for a recorded game" in shell.refusal("lines", "--step", 2)


def test_the_manuals_sample_is_a_real_line(shell):
    line = shell.run("lines", "--game", "liars-dice").stdout.splitlines()[-1]
    assert line in (ROOT / "docs/new-language.md").read_text()


@pytest.mark.parametrize(
    ("line", "move", "note"),
    [
        (b" 1\r", MOVES[1], None),
        (b"\xef\xbb\xbf1.0", MOVES[1], None),
        (b'{"move": 0, "note": "why"}', MOVES[0], "why"),
        (
            b'{"move": {"action": "ACTION_RAISE", "raise_to": 7}}',
            Move(action=ACTION_RAISE, raise_to=7),
            None,
        ),
    ],
)
def test_an_answer_is_read(line, move, note):
    assert read_answer(line, MOVES) == (move, note)


@pytest.mark.parametrize(
    "line",
    [
        *(b"", b"true", b'"0"', b"0.5", b"NaN", b"[0]", b"\xff", b"[" * 60_000, b"9" * 60_000),
        *(b'{"note": "a"}', b'{"move": {"nonesuch": 1}}', b'{"move": {"raise_to": -1}}'),
        *(b'{"move": {"action": 1e999}}', b'{"move": {"action": []}}', b'{"move": {"\\ud800": 1}}'),
    ],
    ids=lambda line: repr(line[:30]),
)
def test_anything_else_breaks_the_protocol(line):
    with pytest.raises(WrongLine) as wrong:
        read_answer(line, MOVES)
    assert wrong.value.failure.kind == Failure.KIND_PROTOCOL
    assert len(wrong.value.failure.message) < 700


def test_a_negative_index_does_not_count_from_the_end():
    with pytest.raises(WrongLine) as wrong:
        read_answer(b"-1", MOVES)
    assert wrong.value.failure.kind == Failure.KIND_ILLEGAL


def need_toolchains():
    for tool in ("perl", "cc", "ruby"):
        need(shutil.which(tool), tool)


RULES = {"euchre": ("--rule", "benny", "--rule", "max_hands=4"), "holdem": ("--rule", "hands=20")}


def ladder(folder, sandbox, game, games, *bots):
    need_sandbox(sandbox)
    folder.mkdir()
    shell = Shell(folder, {"FACEDOWN_SANDBOX": sandbox})
    options = ("--games", games, "--seed", "lines", "--workers", 1, "--move-time", 20)
    standings = shell.json("ladder", *bots, "--game", game, *RULES[game], *options)
    rows = [(row["games"], row["forfeits"]) for row in standings["bots"]]
    assert rows == [(games * (len(bots) - 1), 0)] * len(bots)
    return sorted(((game["deal"], game["seats"]), game["steps"]) for game in shell.games())


@pytest.mark.tools
@pytest.mark.parametrize(("game", "sandbox"), [*zip(RULES, SANDBOXES, strict=True)])
def test_the_examples_finish_a_ladder(tmp_path, game, sandbox):
    need_toolchains()
    assert len(ladder(tmp_path / "all", sandbox, game, 2, *EXAMPLES.iterdir())) == 12


@pytest.mark.tools
@pytest.mark.parametrize("game", RULES)
def test_the_ruby_example_plays_the_python_starters_games(shell, game):
    need_toolchains()
    shell.run("new", "starter", "--game", game)
    ruby, python = (
        ladder(shell.folder / name, Sandbox.BUBBLEWRAP, game, 20, bot, "random")
        for name, bot in [("ruby", EXAMPLES / "starter.rb"), ("python", shell.folder / "starter")]
    )
    assert ruby == python
    assert any("note" in step for _, steps in ruby for step in steps)


@pytest.mark.tools
def test_the_examples_are_taken_as_uploads(shell):
    need_toolchains()
    packed = Path(shutil.make_archive(shell.folder / "c", "gztar", EXAMPLES, "c"))
    with serving(shell, *QUICK, "--game", "holdem", "--rule", "hands=1") as contest:
        for file in (*EXAMPLES.glob("*.*"), packed):
            name = file.name.partition(".")[0]
            verdict = contest.upload(contest.invite(name), file.name, file.read_bytes())[-1]
            assert verdict["bot"] == f"{name}@1", verdict
