"""Running the real `facedown` command in a folder of the test's own."""

import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from tests import warm

COMMAND = Path(sys.executable).with_name("facedown")


class Command(subprocess.Popen):
    def __exit__(self, kind, *error):
        """A test that fails must not then wait for a command that is stopped, or far from done."""
        if kind:
            self.kill()
        super().__exit__(kind, *error)


@dataclass
class Shell:
    folder: Path
    environment: dict = field(default_factory=dict)

    def start(self, *arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return Command(
            [COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, **self.environment},
            encoding="utf-8",
            **{**pipes, **options},
        )

    def run(self, *arguments, status=0):
        command = [COMMAND, *map(str, arguments)]
        if self.environment:  # Imports may depend on it.
            with self.start(*arguments) as process:
                out, err = process.communicate()
            done = subprocess.CompletedProcess(command, process.returncode, out, err)
        else:
            done = warm.run(command, self.folder)
        assert done.returncode == status, f"{done.stdout}\n{done.stderr}"
        return done

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def refusal(self, *arguments):
        """The one line with which the command is refused."""
        lines = self.run(*arguments, status=2).stderr.splitlines()
        (line,) = [line for line in lines if not line.startswith("Building ")]
        return line

    def games(self, *arguments):
        return [json.loads(line) for line in self.run("export", *arguments).stdout.splitlines()]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path


@pytest.fixture(autouse=True, scope="session")
def build_cache(tmp_path_factory):
    """Tests never touch the user's own builds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


def need(is_present, what):
    """Skip a test that this machine cannot run, saying why. CI allows no skip."""
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("tools")
