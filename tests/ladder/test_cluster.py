import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.improve.test_tune import DICE, DOUBTER
from tests.ladder.test_dealing import duplicates
from tests.ladder.test_interruptions import stored
from tests.sandboxes import survivors

LADDER = (
    "ladder",
    "mybot",
    "twin=mybot",
    "odds",
    "--game",
    "liars-dice",
    "--seed",
    "cluster",
    "--games",
    3000,
)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and two workers that have folders and caches of their own."""
    with ExitStack() as stack:

        def start(*arguments, **options):
            command = [
                sys.executable,
                "-m",
                "dask",
                *map(str, arguments),
                "--host",
                "127.0.0.1",
                "--no-dashboard",
            ]
            command += [
                "--dashboard-address",
                "127.0.0.1:0",
                "--scheduler-file",
                tmp_path / "scheduler.json",
            ]
            process = stack.enter_context(
                subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
            )
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", 0)
        workers = [
            start(
                "worker",
                "--no-nanny",
                "--nthreads",
                1,
                "--local-directory",
                tmp_path / name,
                env={**os.environ, "XDG_CACHE_HOME": str(tmp_path / name)},
            )
            for name in ("first", "second")
        ]
        while (
            not (tmp_path / "scheduler.json").exists()
            or not (tmp_path / "scheduler.json").read_text()
        ):
            assert scheduler.poll() is None
            time.sleep(0.05)
        yield json.loads((tmp_path / "scheduler.json").read_text())["address"], workers


@pytest.mark.tools
def test_the_games_equal_a_local_runs_although_a_worker_is_killed(shell, cluster):
    address, workers = cluster
    shell.write(
        "mybot/bot.py",
        "import facedown\nfrom built import PICK\nfacedown.run(lambda view: "
        "view.legal_moves[PICK])",
    )
    shell.write("mybot/bot.toml", "build = 'echo PICK = 0 > built.py'")
    with shell.start(*LADDER, "--cluster", address) as ladder:
        victim = psutil.Process(workers[0].pid)
        while not stored(shell) or len(victim.children(recursive=True)) < 6:
            assert ladder.poll() is None, ladder.stderr.read()
            time.sleep(0.02)
        family = victim.children(recursive=True)
        victim.kill()
        assert ladder.wait() == 0, ladder.stderr.read()
    assert survivors(family) == psutil.Process(workers[1].pid).children(recursive=True) == []
    assert "worker lost" in (shell.folder / "ladder/logs/referee.jsonl").read_text()
    assert len(list(shell.folder.glob("second/facedown/*/*.built"))) == 1

    shell.run(*LADDER, "--dir", "local")
    assert shell.run("export").stdout == shell.run("export", "--dir", "local").stdout
    assert set(duplicates(shell.games()).values()) == {False}
    assert shell.json("verify") == {"ok": True, "games": 9000, "problems": []}


def test_off_loopback_it_needs_tls(shell):
    assert "needs TLS" in shell.refusal("ladder", "--cluster", "tcp://cluster.invalid:8786")


def test_tls_without_certificates_is_refused_at_once(shell):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"tls://127.0.0.1:{listener.getsockname()[1]}"
        assert "client certificate" in shell.refusal("ladder", "--cluster", address)


@pytest.mark.tools
def test_parameters_are_tuned_on_it_and_then_tested_there(shell, cluster):
    shell.write("doubter.py", DOUBTER)
    search = ("DOUBT=0.1..1.1", *DICE, "--minutes", 0.05, "--cluster", cluster[0])
    found = shell.json("tune", "doubter.py", *search)
    assert found["elo"] > 0 and not found["effects"][0]["is_idle"]
