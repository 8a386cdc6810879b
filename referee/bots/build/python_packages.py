"""A Python bot's own environment, for one that Facedown's will not do for."""

import platform
import shlex
import shutil
import sys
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
_NOT_INSTALLED = "The project itself could not be installed, so it runs from its folder as it is."


@dataclass(frozen=True)
class Packages:
    project: PythonProject
    interpreter: Path
    has_sdk: bool
    """A bot on lines is not held to what the SDK needs, since its bridge runs in Facedown's."""

    @classmethod
    def of(cls, folder: Path, manifest: Manifest) -> Self | None:
        project, ours = PythonProject.read(folder, manifest.script), Path(sys.executable)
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
        if not find_python(self.project.python):
            remark = (
                f"It asks for Python {self.project.python!r}, which this machine lacks. "
                f"Trying {platform.python_version()}."
            )
            commands.append(shlex.join(["printf", r"%s\n", remark]))
        if self.has_sdk or self.project.declarations:
            commands.append(shlex.join(install))
        if self.project.is_package:  # Many a project says so, and has never been installed.
            hushed = " 2> /dev/null" * (not self.project.needs_installing)
            itself = shlex.join([*install, "--quiet", "--editable=."])
            commands.append(f"{itself}{hushed} || echo {shlex.quote(_NOT_INSTALLED)}")
        return "\n".join(commands)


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
