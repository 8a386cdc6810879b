"""Choosing a sandbox on a kernel that has a feature and refuses it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

import pytest

from referee.bots.run.program import Role
from referee.bots.run.sandbox import Sandbox
from tests.arena.matches import FIRST_MOVE
from tests.bots.running import SANDBOXES
from tests.conftest import COMMAND, need
from tests.sandboxes import need_sandbox

# The command runs as the child of a process that has loaded such a filter.
LISTENER_TAKEN = "listener = Filter(flags=FilterFlag.NEW_LISTENER).load()"
LANDLOCK_REFUSED = "rules = Filter(); rules.errno('landlock_restrict_self', 1); rules.load()"


def run_where(shell, setting, sandbox, *arguments):
    need_sandbox(sandbox)
    code = f"""
import subprocess, sys
from seccompy import Filter, FilterFlag
{setting}
sys.exit(subprocess.run(sys.argv[1:]).returncode)
"""
    return subprocess.run(
        [sys.executable, "-c", code, COMMAND, *arguments],
        cwd=shell.folder,
        env={**os.environ, "FACEDOWN_SANDBOX": sandbox},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("setting", "cause"),
    [(LISTENER_TAKEN, "listener is taken"), (LANDLOCK_REFUSED, "refused by the kernel")],
)
def test_where_landlock_cannot_work_the_cause_and_the_cure_are_given(shell, setting, cause):
    shell.write("mybot.py", FIRST_MOVE)
    result = run_where(shell, setting, Sandbox.LANDLOCK, "check", "mybot.py")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, cause in line, "Install bubblewrap" in line) == (2, True, True)


def test_without_a_listener_bubblewrap_plays_but_builds_nothing_of_a_strangers(shell):
    shell.write("mybot/bot.py", FIRST_MOVE)
    shell.write("mybot/bot.toml", "build = 'true'")
    shutil.make_archive(shell.folder / "theirs", "zip", shell.folder / "mybot")
    quick = ("random", "--games", "2", "--workers", "1", "--rule", "max_hands=1", "--json")
    own = run_where(shell, LISTENER_TAKEN, Sandbox.BUBBLEWRAP, "ladder", "mybot", *quick)
    assert json.loads(own.stdout)["games"] == 2
    theirs = run_where(shell, LISTENER_TAKEN, Sandbox.BUBBLEWRAP, "ladder", "theirs.zip")
    assert "listener is taken" in theirs.stderr


def test_a_misspelt_system_call_is_an_error_and_none_is():
    need(sys.platform == "linux", "Linux")
    from referee.bots.run.sandbox import rules, syscalls

    with pytest.raises(ValueError, match="fchmodd"):
        rules.Rules().permit("read fchmodd")
    for sandbox, role, is_brokered, is_kept_public in product(SANDBOXES, Role, *[(0, 1)] * 2):
        syscalls.allowed(sandbox, role, is_brokered=is_brokered, is_kept_public=is_kept_public)


def test_the_libraries_whose_internals_we_import_are_pinned():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    pinned = {
        re.match(r"\w+", each)[0] for each in project["dependencies"] if re.search(r"==\d", each)
    }
    assert pinned >= {"hypercorn", "landlockpy", "seccompy"}
