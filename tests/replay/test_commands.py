"""Listing, telling, exporting, verifying and asking, on one small ladder."""

import csv
import io
import json
import re
import shlex
import shutil
import sqlite3
import zlib

import pytest

from facedown import euchre
from facedown.euchre.bots import simple
from facedown.v1.record_pb2 import DealRecords
from referee.replay import recorded_turn
from tests.conftest import Shell

NOTE = "=1+1 \x1b[2J<b>"
MOODY = f"""
import os
import facedown

def choose(view, turn):
    turn.note = {NOTE!r}
    if turn.seed % 150 == 0:
        print("about to crash")
        os._exit(7)
    return turn.random.choice(view.legal_moves)

facedown.run(choose)
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("played"))
    shell.write("moody.py", MOODY)
    shell.warnings = shell.run(
        "ladder", "moody.py", "simple", "random", "--games", 12, "--seed", "replay", "--workers", 1
    ).stderr
    shell.all = shell.games()
    return shell


def won_by(game):
    return game["seats"][game["winner"]]


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ([], lambda game: True),
        (
            ["--bot", "moody", "--rival", "simple@1"],
            lambda game: {"moody", "simple"} == set(game["seats"]),
        ),
        (["--bot", "Random", "--result", "won"], lambda game: won_by(game) == "random"),
        (["--forfeit"], lambda game: game["forfeit"]),
        (["--bot", "simple", "--forfeit"], lambda game: False),
        (["--kind", "play"], lambda game: False),
    ],
)
def test_filters(played, options, passes):
    wanted = {game["id"] for game in played.all if passes(game)}
    listed = played.json("games", "--limit", 99, *options)
    assert ({game["id"] for game in listed["games"]}, listed["total"]) == (wanted, len(wanted))
    assert {game["id"] for game in played.games(*options)} == wanted


def test_deals_lost_from_both_sides(played):
    lost = [
        game["id"] for game in played.all if "random" in game["seats"] and won_by(game) != "random"
    ]
    swept = {id for id in lost if {id[:-1] + "a", id[:-1] + "b"} <= set(lost)}
    assert {game["id"] for game in played.games("--bot", "random", "--swept")} == swept
    assert 0 < len(swept) < len(lost)


def test_a_seats_replay_names_no_card_that_it_never_saw(played):
    game = played.games("--bot", "simple", "--rival", "moody")[0]
    seat = game["seats"].index("simple")
    hands = played.run("replay", game["id"], "--seat", seat).stdout.split("\nHand ")[1:]
    seen = []
    for step in game["steps"]:
        if chance := step.get("chance"):
            seen.append(
                set(
                    map(euchre.text, euchre.cards(f"{chance['hands'][seat]} {chance['kitty'][:2]}"))
                )
            )
        elif step["move"]["action"] == "ACTION_PLAY":
            seen[-1].add(euchre.text(euchre.Card(**step["move"]["card"])))
    assert [set(re.findall(r"[♣♦♥♠]\w+", hand)) for hand in hands] == seen
    assert "1+1" not in "".join(hands)


def test_a_note_stays_text_in_the_terminal_and_the_csv(played):
    game = played.games("--bot", "moody")[0]
    assert NOTE in [step.get("note") for step in game["steps"]]
    assert "“=1+1 \\x1b[2J<b>”" in played.run("replay", game["id"]).stdout
    table = list(csv.DictReader(io.StringIO(played.run("export", "--format", "CSV").stdout)))
    assert len(table) == 36
    assert {row["notes"][:10] for row in table} == {"", "'=1+1 \\x1b"}


def test_an_export_reads_back_however_it_is_saved(played, shell):
    text = played.run("export").stdout
    (shell.folder / "mes parties.JSONL").write_bytes(
        b"\xef\xbb\xbf" + text.replace("\n", "\r\n\r\n").encode()
    )
    assert shell.json("verify", "mes parties.JSONL") == {"ok": True, "games": 36, "problems": []}
    assert (
        shell.run("replay", "mes parties.JSONL", "--id", "2-3b").stdout
        == played.run("replay", "2-3b").stdout
    )


@pytest.mark.parametrize(
    "alter",
    [
        lambda game: game["steps"][-1]["move"].update(card=game["steps"][-2]["move"]["card"]),
        lambda game: game["steps"].pop(),
        lambda game: game["score"].reverse(),
        lambda game: game.update(winner=1 - game["winner"]),
    ],
)
def test_an_altered_game_fails(played, shell, alter):
    game = json.loads(json.dumps(next(game for game in played.all if not game["forfeit"])))
    assert (
        shell.json("verify", shell.write("game.jsonl", json.dumps(game)))["score"] == game["score"]
    )
    alter(game)
    assert not shell.json("verify", shell.write("game.jsonl", json.dumps(game)), status=1)["ok"]


@pytest.mark.parametrize("text", ["", "hello", "[1]", '{"game": "euchre"}', "[" * 100_000])
def test_a_file_that_holds_no_game_gets_one_line(shell, text):
    assert "games.jsonl" in shell.refusal("verify", shell.write("games.jsonl", text))


def with_a_move_altered(blob):
    duplicate = DealRecords.FromString(zlib.decompress(blob))
    steps = duplicate.records[0].steps
    steps[-1] = steps[0]
    return zlib.compress(duplicate.SerializeToString())


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET games = altered(games) WHERE deal = 2",
        "UPDATE records SET games = x'00' WHERE deal = 2",
        "UPDATE deals SET scores = '[[99,0],[0,99]]' WHERE id = 1",
        "UPDATE score_sums SET sums = json_set(sums, '$.widest', 999)",
        "UPDATE results SET deals = deals + 1 WHERE id = 1",
        "UPDATE tallies SET amount = amount + 1 WHERE topic = 'figures'",
    ],
)
def test_a_damaged_ladder_fails(played, shell, damage):
    shutil.copytree(played.folder / "ladder", shell.folder / "ladder")
    assert shell.json("verify")["ok"]
    with sqlite3.connect(shell.folder / "ladder/ladder.sqlite") as db:
        db.create_function("altered", 1, with_a_move_altered)
        db.execute(damage)
    assert len(shell.json("verify", status=1)["problems"]) == 1


def test_views_to_train_on_and_one_for_a_unit_test(played):
    games = played.games("--bot", "simple", "--rival", "random")
    rows = played.games("--bot", "simple", "--rival", "random", "--views")
    own = [
        game["seats"][step["seat"]] for game in games for step in game["steps"] if "seat" in step
    ]
    assert len(rows) == own.count("simple")
    assert all(row["move"] in row["view"]["legal_moves"] for row in rows)
    row = next(row for row in rows[50:] if "card" in row["move"])
    view, _ = recorded_turn(row["game"], row["step"], played.folder / "ladder")
    assert simple.choose(view).card == euchre.Card(**row["move"]["card"])


def test_egn_is_a_file_for_each_game_with_the_same_score(played, shell):
    played.run("export", "--format", "egn", "--out", shell.folder / "out", "--bot", "moody")
    games = played.games("--bot", "moody")
    assert len(list((shell.folder / "out").iterdir())) == len(games) == 24
    for game in (games[0], next(game for game in games if game["forfeit"])):
        assert shell.json("verify", f"out/{game['id']}.egn")["score"] == game["score"]
    assert (
        shell.json("ask", "simple", f"out/{games[0]['id']}.egn")["turns"] >= games[0]["decisions"]
    )


def test_the_bot_that_played_a_game_finds_no_difference_and_another_does(played):
    game = next(game for game in played.games("--bot", "moody") if not game["forfeit"])
    assert played.run("ask", "moody.py", game["id"]).stdout.startswith("No differences in ")
    assert played.json("ask", "beginner", game["id"], "--seat", game["seats"].index("moody"))[
        "differences"
    ]


def test_a_forfeits_command_reproduces_it(played):
    command = re.search(r"facedown (ask .*)", played.warnings)[1]
    result = played.run(*shlex.split(command), status=1)
    assert "exited with status 7" in result.stdout
    assert "about to crash" in result.stderr


def test_a_debugger_can_be_used_at_a_step(played):
    played.write(
        "debugged.py",
        "import facedown\ndef choose(view):\n    breakpoint()\n    return view.legal_moves[0]\n"
        "facedown.run(choose)",
    )
    with played.start("ask", "debugged.py", "1-1a", "--step", 2, stdin=-1) as asking:
        out, err = asking.communicate("p len(view.hand) * 111\ncontinue\n")
    assert ("555" in err, "It answers “pass”" in out) == (True, True)
