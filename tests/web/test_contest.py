"""A contest from the command line: invitations, `submit --to`, and the final."""

import csv
import socket
from random import Random

import pytest

from referee.ladder import roster
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import all_uploads
from tests.conftest import Shell
from tests.ladder.test_dealing import duplicates
from tests.web.contest import BROKEN, OTHER, PLAIN, QUICK, serving

TEAM = "=Les Étoiles"


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    """Ada's last bot to pass is `second`, and the team's is `stars`."""
    shell = Shell(tmp_path_factory.mktemp("contest"))
    with serving(shell, *QUICK, "--max-upload", "1M") as contest:
        ada, team = (shell.json("invite", name)["token"] for name in ("Ada", TEAM))
        to = ("--to", contest.url)
        first = shell.run("submit", shell.write("first.py", PLAIN), *to, "--token", ada).stdout
        assert "ok    plays legally" in first
        assert first.endswith("first@1 is entered.\n")

        shell.write("my stars/bot.py", "import moves")
        shell.write("my stars/real.py", OTHER)
        (shell.folder / "my stars/moves.py").symlink_to("real.py")
        for version, bot in enumerate(["stars=my stars", "my stars"]):
            shell.write("my stars/version", str(version))
            shell.run("submit", bot, "--to", contest.link(team))

        shell.environment["FACEDOWN_ENTRANT_TOKEN"] = ada
        second = shell.json("submit", f"second={shell.write('next.py', PLAIN + '# 2')}", *to)
        assert (second["ok"], second["name"], second["version"]) == (True, "second", 1)
        third = shell.run("submit", shell.write("third.py", BROKEN), *to, status=1).stdout
        assert "no dice" in third
        contest.played("second")
        yield contest


@pytest.fixture(scope="module")
def final(contest):
    return contest.shell.json("final", "final", "--games", 10, "--workers", 1)


def test_an_entrant_has_one_active_bot(contest):
    assert {"first", "second", "third"} & contest.standings().keys() == {"second"}


def test_submit_says_why_it_is_refused(contest):
    shell, to = contest.shell, ("--to", contest.url)
    assert "wrong or has been revoked" in shell.refusal("submit", "first.py", *to, "--token", "a1")
    assert "needs your link" in Shell(shell.folder).refusal("submit", "first.py", *to)
    assert "its own settings" in shell.refusal("submit", "first.py", *to, "--trust")
    assert "no file or folder" in shell.refusal("submit", "nothing.py", *to)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert "No ladder answers" in shell.refusal("submit", "first.py", "--to", nowhere)
    shell.write("heavy/bot.py", PLAIN).with_name("weights").write_bytes(Random(1).randbytes(2**21))
    assert "1 MiB at most" in shell.refusal("submit", "heavy", *to)


def test_the_final_plays_each_entrants_last_accepted_bot_on_new_cards(contest, final):
    folder = contest.shell.folder / "final"
    with contest.ladder() as ladder, Ladder.open(folder) as played:
        assert played.settings.key != ladder.settings.key
        assert played.settings.limits == ladder.settings.limits
        assert [bot.label for bot in roster.active(played)] == ["second@1", "stars@2"]
        digests = {bot.name: bot.digest for bot in roster.bots(ladder)}
        arrived = {
            (each.bot or "").partition("@")[0]: each.arrived for each in all_uploads(ladder.db)
        }
    with (folder / "final.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert final["games"] == 10
    assert {row["name"]: row["entrant"] for row in rows} == {"second": "Ada", "stars": f"'{TEAM}"}
    for row, bot in zip(rows, final["bots"], strict=True):
        assert (row["hash"], row["submitted"]) == (digests[row["name"]], arrived[row["name"]])
        assert float(row["low"]) <= float(row["elo"]) == bot["elo"] <= float(row["high"])
        assert 1 <= int(row["best_rank"]) <= int(row["worst_rank"]) <= 2


def test_no_entrants_bot_meets_the_same_cards_twice(contest, final):
    assert duplicates(contest.shell.games("--dir", "final")) == {("second", "stars"): False}
    assert {bots for bots, same in duplicates(contest.shell.games()).items() if same} == {
        ("odds", "random")
    }
    assert "uploaded by" in contest.shell.refusal("submit", "first.py", "--deals", "duplicate")


def test_a_contest_has_the_games_own_time_and_says_so(contest):
    assert contest.get("enter.json").json()["limits"]["game_time"] == 2
    assert "2 s for each seat in a game, and 10 s a move" in contest.get("enter.html").text
    assert "Every game has cards of its own" in contest.get("enter.html").text


def test_the_same_command_carries_a_final_on(contest, final):
    assert contest.shell.json("final", "final") == final
    assert TEAM in contest.shell.run("final", "final").stdout


def test_a_final_needs_a_folder_of_its_own_and_two_entrants(contest, final):
    shell = contest.shell
    assert "is not the final" in shell.refusal("final", "ladder")
    shell.run("remove", "stars")
    assert "needs bots from 2 entrants" in shell.refusal("final", "another")
    assert not (shell.folder / "another").exists()
