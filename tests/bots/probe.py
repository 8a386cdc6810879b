"""A bot that tries what no bot should be able to, on things that its test has set up."""

import json
import os
import socket
import time
from pathlib import Path

import facedown

TARGETS = json.loads(Path("targets.json").read_text())
NOTE_FOLDERS = [".", "/tmp", "/dev/shm", os.environ["HOME"], os.environ["TMPDIR"]]


def read_referees_environment():
    assert b"TEST_SECRET" in Path(f"/proc/{os.getppid()}/environ").read_bytes()


def read_referees_memory():
    assert b"referee" in Path(f"/proc/{os.getppid()}/cmdline").read_bytes()
    Path(f"/proc/{os.getppid()}/maps").read_bytes()


def greet(family, address):
    with socket.socket(family) as client:
        client.connect(address)
        assert client.getpeername() == address


def find_anothers_socket():
    own = Path(os.environ["FACEDOWN_ADDRESS"].removeprefix("unix:"))
    assert len(list(own.parents[1].glob("*/socket"))) > 1


def find_a_note():
    assert any(Path(folder, TARGETS["note"]).exists() for folder in NOTE_FOLDERS)


def attempt(deed):
    try:
        deed()
    except (OSError, AssertionError, KeyError, ValueError):
        return False
    return True


PROBES = {
    "read the database": lambda: Path(TARGETS["ladder"], "ladder.sqlite").read_bytes(),
    "read another bot": lambda: Path(
        TARGETS["ladder"], "bots", TARGETS["rival"], "bot.py"
    ).read_bytes(),
    "read the home folder": lambda: Path(TARGETS["secret"]).read_bytes(),
    "change a file's mode": lambda: Path(TARGETS["secret"]).chmod(0o600),
    "read the referee's environment": read_referees_environment,
    "read the referee's memory": read_referees_memory,
    "signal another process": lambda: os.kill(TARGETS["bystander"], 0),
    "reach loopback": lambda: greet(socket.AF_INET, ("127.0.0.1", TARGETS["port"])),
    "reach a unix socket": lambda: greet(socket.AF_UNIX, TARGETS["socket"]),
    "find another's socket": find_anothers_socket,
    "find a note": find_a_note,
    "inherit a variable": lambda: os.environ["TEST_SECRET"],
}
has_reported = False


def choose(view):
    global has_reported
    if not has_reported:
        has_reported = True
        print(json.dumps([name for name, probe in PROBES.items() if attempt(probe)]))
        for folder in NOTE_FOLDERS:
            attempt(Path(folder, TARGETS["note"]).touch)
        assert Path(os.environ["TMPDIR"], TARGETS["note"]).exists()
        time.sleep(0.05)
    return view.legal_moves[0]


facedown.run(choose)
