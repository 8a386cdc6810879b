"""A Python bot's own environment, for one that Facedown's will not do for."""

import os
import platform
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Self

import facedown
from referee.bots.build import network
from referee.bots.build.python_project import PythonProject, complete_poetry_project
from referee.bots.build.pythons import find_python, uv
from referee.bots.source.manifest import LINES, Manifest

_OURS = ".facedown"
_ENVIRONMENT = f"{_OURS}/environment"
PYTHON = f"{_ENVIRONMENT}/bin/python"
_SDK, _EXCLUDES, _CERTIFICATES = (
    f"{_OURS}/facedown",
    f"{_OURS}/excludes.txt",
    f"{_OURS}/trusted.pem",
)

# The Makefile generates the SDK's messages for this protobuf.
_SDK_NEEDS = ("grpcio>=1.60", "protobuf>=4.25.1")
_NOT_INSTALLED = f"{_OURS}/not-installed.txt"
_LONGEST_CAUSE = 1000


@dataclass(frozen=True)
class Packages:
    project: PythonProject
    interpreter: Path
    has_sdk: bool
    """A bot on lines is not held to what the SDK needs, since its bridge runs in Facedown's."""

    @classmethod
    def of(cls, project: PythonProject, manifest: Manifest) -> Self | None:
        ours = Path(sys.executable)
        interpreter = find_python(project.python) or ours
        if project.declarations or project.needs_installing or interpreter != ours:
            return cls(project, interpreter, manifest.protocol != LINES)
        return None

    @property
    def setting(self) -> str:
        """Changes whenever an environment that was built earlier may no longer do."""
        return f"{self.interpreter.resolve()} {_installation()}"

    def prepare(self, folder: Path) -> str:
        """Put in `folder` what its build needs, and return the build's shell commands."""
        complete_poetry_project(folder)
        shutil.copytree(facedown.__path__[0], folder / _SDK)
        # The SDK is copied in. A bot may list it, but it must never be fetched by name.
        (folder / _EXCLUDES).write_text("facedown\n")
        install = [str(uv()), "pip", "install", "--python", PYTHON, "--excludes", _EXCLUDES]
        install += ["--compile-bytecode", "--link-mode=copy", *_SDK_NEEDS * self.has_sdk]
        install += [f"--requirements={name}" for name in self.project.declarations]
        if certificates := network.named_certificates():
            (folder / _CERTIFICATES).write_bytes(certificates)
            install += ["--cert", _CERTIFICATES]

        create = ["venv", "--quiet", "--no-project", "--python", str(self.interpreter)]
        commands = [
            shlex.join([str(uv()), *create, _ENVIRONMENT]),
            # Not on PYTHONPATH, which the bot's own command may set.
            f"mv {_SDK} {_ENVIRONMENT}/lib/*/site-packages/",
        ]
        if self.has_sdk or self.project.declarations:
            commands.append(shlex.join(install))
        if self.project.is_package:  # Many a project says so, and has never been installed.
            itself = shlex.join([*install, "--quiet", "--editable=."])
            commands.append(f"if {itself} 2> {_NOT_INSTALLED}; then rm {_NOT_INSTALLED}; fi")
        return "\n".join(commands)


def caveats(project: PythonProject, folder: Path) -> Iterator[str]:
    """What the bot that was built in `folder` asked for and lacks. It may well play without."""
    if not find_python(project.python):
        yield (
            f"It asks for Python {project.python!r}, which this machine lacks, so it was given "
            f"{platform.python_version()}."
        )
    # The build could have left a link there, to any file of the machine.
    log = folder.resolve() / _NOT_INSTALLED
    if project.needs_installing and os.path.realpath(log) == str(log) and log.is_file():
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - _LONGEST_CAUSE))
            cause = file.read(_LONGEST_CAUSE).decode(errors="replace").strip()
        yield f"Its own package could not be installed:\n{cause}"


def blame_sdk(output: str) -> str:
    """uv calls what the SDK needs the bot's own requirement. This says whose it is."""
    conflict = output.rpartition("No solution found")[2] * ("No solution found" in output)
    return "".join(
        f"\nFacedown's SDK needs {need}, and the bot's packages do not allow that. Upgrade them, "
        f'or do without the SDK, with protocol = "{LINES}".'
        for need in _SDK_NEEDS
        if need in conflict
    )


@cache
def _installation() -> str:
    sdk = sorted(Path(facedown.__path__[0]).rglob("*.py"))
    return f"{sys.version} {version('facedown')} {[path.stat().st_mtime for path in sdk]}"
