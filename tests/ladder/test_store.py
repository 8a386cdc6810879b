"""A ladder that is copied, damaged, read where nothing can be written, or made twice at once."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from referee.errors import RefereeFault
from referee.ladder.records import Search
from referee.ladder.store.ladder import Ladder
from tests.conftest import COMMAND, Shell, need
from tests.ladder.test_interruptions import wait_for_more

DICE = ("ladder", "--game", "liars-dice", "--workers", 1)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("played"))
    shell.run(*DICE, "--games", 400)
    return shell.folder / "ladder"


@pytest.fixture
def copy(played, shell):
    return shutil.copytree(played, shell.folder / "ladder")


def read_only(shell, *arguments):
    """Run a command with the test's folder mounted read-only."""
    words = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", shell.folder, shell.folder]
    need(shutil.which("bwrap") and not subprocess.run([*words, "true"]).returncode, "bubblewrap")
    command = [*words, "--chdir", shell.folder, COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_after_a_kill_the_one_file_holds_every_game_though_a_reader_was_stalled(shell, copy):
    with Ladder.open(copy) as ladder, shell.start(*DICE, "--games", 10**6) as playing:
        stalled = Search(ladder).games("id")
        next(stalled)
        for _ in range(2):
            wait_for_more(shell, playing)
        with ladder.reading():  # So that the kill falls between two writes.
            stored = Search(ladder).count
            playing.kill()
            playing.wait()
        assert 1 + sum(1 for _ in stalled) == 400 < stored
    (shell.folder / "copy").mkdir()
    shutil.copy(copy / "ladder.sqlite", shell.folder / "copy")
    assert shell.json("verify", "--dir", "copy") == {"ok": True, "games": stored, "problems": []}


def test_on_a_read_only_disk_it_can_be_read_and_not_changed(shell, copy):
    for command in (["standings"], ["export"], ["replay", "1-1a"]):
        assert read_only(shell, *command).stdout == shell.run(*command).stdout
    refused = read_only(shell, "remove", "random")
    assert (refused.returncode, "read here, but not changed" in refused.stderr) == (2, True)


@pytest.mark.parametrize("damage", ["UPDATE records SET games = x'00'", "DELETE FROM records"])
def test_a_damaged_record_is_named_and_skipped(shell, copy, damage):
    with closing(sqlite3.connect(copy / "ladder.sqlite")) as db, db:
        db.execute(f"{damage} WHERE deal = (SELECT id FROM deals WHERE number = 7)")
    exported = shell.run("export", status=1)
    assert (len(exported.stdout.splitlines()), "deal 1-7 is damaged" in exported.stderr) == (
        398,
        True,
    )
    assert len(shell.json("games", "--limit", 1000, status=1)["games"]) == 398
    assert "deal 1-7 is damaged" in shell.run("replay", "1-7a", status=1).stderr


def test_nothing_is_written_over_a_ladders_own_files(shell, copy):
    (shell.folder / "soft").symlink_to(copy / "ladder.sqlite")
    (shell.folder / "hard").hardlink_to(copy / "ladder.sqlite")
    before = {path: path.read_bytes() for path in copy.rglob("*") if path.is_file()}
    for command in (
        ("export", "--out", "ladder/../ladder/ladder.sqlite"),
        ("export", "--out", "ladder/ladder.sqlite-journal"),
        ("export", "--out", "hard"),
        ("replay", "1-1a", "--html", "soft"),
        ("replay", "1-1a", "--html", next(copy.glob("bots/*/bot.py"))),
        ("report", "ladder/bots/site"),
    ):
        assert "is part of a ladder" in shell.refusal(*command)
    assert {path: path.read_bytes() for path in copy.rglob("*") if path.is_file()} == before
    shell.run("export", "--out", "ladder/games.jsonl")


def test_commands_that_make_one_ladder_at_once_all_get_it(tmp_path):
    code = """
import sys
from pathlib import Path
from referee.ladder import roster
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
for line in sys.stdin:
    with open_staging(Path(line.strip()), RequestedSettings()) as staging:
        roster.save(staging.ladder(), [staging.bundled("random")], enter=True)
        print(staging.settings.key.hex(), flush=True)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    makers = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for number in range(12):
        for maker in makers:
            print(tmp_path / str(number), file=maker.stdin, flush=True)
        assert len({maker.stdout.readline() for maker in makers}) == 1
    assert [maker.communicate() and maker.returncode for maker in makers] == [0] * 3


def test_too_old_an_sqlite_is_named(played, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(RefereeFault, match=r"needs 3\.35 or later"):
        Ladder.open(played)
