import contextlib
import itertools
import os
import pty
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.arena.matches import FIRST_MOVE
from tests.conftest import need

SHORT = ("--rule", "target=2")


def at_a_terminal(shell, arguments, keys):
    """Type the next of `keys` at each prompt. Returns the exit status and the screen."""
    ours, theirs = pty.openpty()
    screen, prompts = b"", 0
    with shell.start(*arguments, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        with contextlib.suppress(OSError):
            while output := os.read(ours, 4096):
                screen += output
                if screen.count(b"Your move: ") > prompts:
                    prompts += 1
                    os.write(ours, next(keys))
    os.close(ours)
    return process.returncode, screen.decode(errors="replace")


def test_a_person_plays_a_whole_game_with_typing_mistakes(shell):
    keys = itertools.chain([b"0\n", b"99\n", b"\xff what\n", b"pas\n"], itertools.repeat(b" 1 \n"))
    status, screen = at_a_terminal(shell, ("play", "human", "simple", *SHORT, "--seed", 1), keys)
    assert (status, screen.count("Type a number from 1 to")) == (0, 4)
    assert "Your hand: " in screen and "The hand is over." in screen
    (game,) = shell.games()
    assert (game["seats"], game["forfeit"]) == (["human", "simple", "beginner", "simple"], None)
    assert f"facedown replay {game['id']}" in screen
    assert shell.json("standings")["games"] == 0


def test_ctrl_d_leaves_the_table_and_stores_nothing(shell):
    status, screen = at_a_terminal(
        shell, ("play", "human+random", "simple"), iter([b"1\n", b"\x04"])
    )
    assert (status, "You left the table" in screen, "Traceback" in screen) == (130, True, False)
    assert "GOAWAY" not in screen
    assert shell.games() == []


def test_mixed_partners_and_new_cards_each_time(shell):
    first, second = (shell.json("play", "simple+random", "simple", *SHORT) for _ in range(2))
    assert (first["seats"], first["id"], second["id"]) == (
        ["simple", "simple", "random", "simple"],
        "1-1a",
        "1-2a",
    )
    assert len({str(game["steps"][0]) for game in shell.games()}) == 2
    assert shell.json("verify")["ok"]


@pytest.mark.parametrize("tls", [False, True])
def test_a_remote_bot_joins_with_the_printed_address_and_token(shell, tls):
    options = ()
    if tls:
        need(shutil.which("openssl"), "openssl")
        make = (
            "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj "
            "/CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(make.split(), cwd=shell.folder, check=True, capture_output=True)
        options = ("--certificate", "cert.pem", "--key", "key.pem")
    with shell.start("play", "remote", "simple", *SHORT, *options) as referee:
        line = next(line for line in referee.stderr if "FACEDOWN_ADDRESS" in line)
        variables = dict(word.split("=", 1) for word in shlex.split(line))
        assert variables["FACEDOWN_ADDRESS"].startswith("127.0.0.1:")
        bot = [sys.executable, "-c", FIRST_MOVE]
        stranger = subprocess.run(
            bot, env={**variables, "FACEDOWN_TOKEN": "guess"}, capture_output=True, text=True
        )
        assert "Cannot join" in stranger.stderr
        subprocess.run(bot, env=variables, check=True)
        assert referee.wait() == 0
    assert shell.games()[0]["forfeit"] is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["remote", "simple", "--host", "0.0.0.0"], "needs TLS"),
        (["remote", "simple", "--certificate", "cert.pem"], "needs both"),
        (["simple"], "has 2 sides"),
        (["a+b+c", "simple"], "3 partners"),
    ],
)
def test_refusals(shell, arguments, words):
    assert words in shell.run("play", *arguments, status=2).stderr
