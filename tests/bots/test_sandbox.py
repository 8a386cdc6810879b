import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from referee.bots.build import environment
from referee.bots.run.sandbox import Sandbox
from referee.bots.source.fetching import fetch
from referee.games import load_game
from tests.arena.matches import FIRST_MOVE
from tests.bots.running import SANDBOXES
from tests.conftest import COMMAND, need
from tests.sandboxes import need_sandbox, survivors

QUICK = ("--games", "2", "--workers", "1", "--rule", "max_hands=1")
NOBODY = 65534


def as_user(user):
    """The words that run a command as root or as an ordinary user, who can reach this Python."""
    if (user == "root") == (os.geteuid() == 0):
        return []
    need(os.geteuid() == 0 and shutil.which("bwrap"), "to be run as root, with bubblewrap")
    shown = [Path(sys.base_prefix), Path(sys.prefix), Path(__file__).parents[2]]
    closed = {folder for path in shown for folder in path.parents if not folder.stat().st_mode & 1}
    words = ["bwrap", "--cap-add", "ALL", "--dev-bind", "/", "/"]
    words += [word for folder in sorted(closed) for word in ("--tmpfs", folder)]
    words += [word for path in shown for word in ("--dir", path, "--ro-bind", path, path)]
    return [
        *words,
        "setpriv",
        f"--reuid={NOBODY}",
        f"--regid={NOBODY}",
        "--clear-groups",
        "--inh-caps=-all",
    ]


def probe(sandbox, user, *options):
    """What each of the probe's four processes managed to do."""
    prefix, note = as_user(user), f"facedown-test-{secrets.token_hex(8)}"
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        stack.enter_context(socket.create_server(str(home / "socket"), family=socket.AF_UNIX))
        bystander = stack.enter_context(
            subprocess.Popen(
                [*prefix, "sh", "-c", "echo $$; exec cat"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        )
        for folder in ("/tmp", "/dev/shm"):
            stack.callback(Path(folder, note).unlink, missing_ok=True)
        (home / "secret").write_text("secret")
        (home / "probe").mkdir()
        shutil.copy(Path(__file__).with_name("probe.py"), home / "probe" / "bot.py")
        targets = {
            "ladder": str(home / "ladder"),
            "rival": fetch(str(load_game("euchre").bots["simple"]), home).snapshot.digest,
            "secret": str(home / "secret"),
            "bystander": int(bystander.stdout.readline()),
            "port": listener.getsockname()[1],
            "socket": str(home / "socket"),
            "note": note,
        }
        (home / "probe" / "targets.json").write_text(json.dumps(targets))
        for path in [home, *home.rglob("*")] if prefix else []:
            os.chown(path, NOBODY, NOBODY)
        variables = {
            "HOME": str(home),
            "XDG_CACHE_HOME": "",
            "FACEDOWN_SANDBOX": sandbox,
            "TEST_SECRET": "1",
        }
        command = [*prefix, COMMAND, "ladder", "probe", "simple", *QUICK, *options]
        subprocess.run(command, cwd=home, env={**os.environ, **variables}, check=True, timeout=300)
        return [
            json.loads(line) for line in (home / "ladder/logs/probe@1.log").read_text().splitlines()
        ]


@pytest.mark.parametrize("user", ["root", "ordinary"])
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_every_probe_fails(sandbox, user):
    need_sandbox(sandbox)
    assert probe(sandbox, user) == [[]] * 4


def test_with_trust_the_probes_succeed():
    need(sys.platform == "linux", "/proc")
    reports = probe("", "root" if os.geteuid() == 0 else "ordinary", "--trust")
    assert len(reports[-1]) == 11
    assert "inherit a variable" not in reports[-1]


DAEMON = f"""
import os, time
if not os.fork():
    os.setsid()
    if not os.fork():
        print("daemon")
        os.closerange(0, 3)
        time.sleep(120)
    os._exit(0)
{FIRST_MOVE}
"""


@pytest.mark.parametrize("victim", ["coordinator", "coordinator and worker"])
@pytest.mark.parametrize("sandbox", list(Sandbox))
def test_no_process_outlives_a_kill_not_even_a_daemon(shell, sandbox, victim):
    need_sandbox(sandbox)
    shell.environment["FACEDOWN_SANDBOX"] = sandbox
    shell.write("daemon.py", DAEMON)
    trust = ["--trust"] * (sandbox is Sandbox.NONE)
    log = shell.folder / "ladder/logs/daemon@1.log"
    with shell.start("ladder", "daemon.py", "--games", 10**6, "--workers", 1, *trust) as ladder:
        while not (log.exists() and log.read_text().count("daemon") == 4):
            assert ladder.poll() is None
            time.sleep(0.02)
        coordinator = psutil.Process(ladder.pid)
        family, workers = coordinator.children(recursive=True), coordinator.children()
        coordinator.suspend()
        for process in [*workers * ("worker" in victim), coordinator]:
            process.kill()
    assert len(family) >= 2 + 8 + 4
    assert survivors(family) == []


def test_with_no_sandbox_only_bundled_bots_run_until_trust_is_given_once(shell):
    shell.environment["FACEDOWN_SANDBOX"] = "none"
    for name in ("first", "second"):
        shell.write(f"{name}.py", FIRST_MOVE)
    assert "--trust" in shell.refusal("ladder", "first.py", *QUICK)
    assert not (shell.folder / "ladder").exists()
    assert shell.json("ladder", "simple", *QUICK)["games"] == 2
    shell.run("ladder", "first.py", "--trust")
    assert shell.json("ladder", "second.py")["games"] == 12

    shell.write("repo/bot.py", FIRST_MOVE)
    git = (
        "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm bot"
    )
    subprocess.run(git, shell=True, cwd=shell.folder / "repo", check=True)
    assert "--trust" in shell.refusal("ladder", (shell.folder / "repo").as_uri())


def test_trust_in_one_bot_leaves_the_others_in_the_sandbox(shell):
    need_sandbox(Sandbox.LANDLOCK)
    secret = shell.write("secret", "")
    for name in ("mine", "theirs"):
        shell.write(
            f"{name}.py",
            f"import os\ntry: open({str(secret)!r}); print('free')\nexcept OSError: "
            f"print('confined')\n{FIRST_MOVE}",
        )
    shell.run("ladder", "mine.py", "--trust", *QUICK)
    shell.run("ladder", "theirs.py")
    assert set(shell.run("logs", "mine").stdout.split()) == {"free"}
    assert set(shell.run("logs", "theirs").stdout.split()) == {"confined"}


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_build_has_the_network_and_its_own_cache_and_no_more(shell, sandbox):
    need_sandbox(sandbox)
    shell.environment["FACEDOWN_SANDBOX"] = sandbox
    secret = shell.write("secret", "")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        shell.write("mybot/bot.py", FIRST_MOVE)
        shell.write(
            "mybot/fetch.py", f"import socket; socket.create_connection({listener.getsockname()})"
        )
        shell.write(
            "mybot/bot.toml", f"build = 'python fetch.py && touch ~/cached built && ! cat {secret}'"
        )
        assert shell.json("ladder", "mybot", *QUICK)["games"] == 2


def test_a_ladder_inside_a_folder_that_bots_may_read_is_left_out(tmp_path):
    for name in ("lib/a", "app/ladder/key", "app/code"):
        (tmp_path / name).mkdir(parents=True)
    assert environment.readable([tmp_path], [tmp_path / "app/ladder"]) == (
        tmp_path / "app/code",
        tmp_path / "lib",
    )


def test_bubblewrap_works_with_a_python_that_lacks_memfd_create(shell):
    need_sandbox(Sandbox.BUBBLEWRAP)
    hook = shell.write("hook/sitecustomize.py", "import os\nvars(os).pop('memfd_create', None)")
    shell.environment = {"PYTHONPATH": str(hook.parent), "FACEDOWN_SANDBOX": "bubblewrap"}
    assert shell.json("ladder", "simple", "random", *QUICK)["games"] == 2


def test_where_landlock_cannot_scope_signals_seccomp_does():
    need_sandbox(Sandbox.LANDLOCK)
    code = """
import os
from referee.bots.run.sandbox import syscalls
syscalls.own_signals_only(os.getpid()).load()
os.kill(os.getpid(), 0)
print("itself")
os.kill(os.getppid(), 0)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, "PermissionError" in result.stderr) == ("itself\n", True)
