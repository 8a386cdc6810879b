"""Choosing among the Pythons that this machine has."""

import os
import platform
import subprocess
import sys
from functools import cache
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from uv import find_uv_bin

_SDK_NEEDS = ">=3.10"


def uv() -> Path:
    return Path(find_uv_bin())


@cache
def find_python(versions: str) -> Path | None:
    """Facedown's own, if that is one of these versions."""
    try:
        wanted = SpecifierSet(versions)
    except InvalidSpecifier:
        return None
    if wanted.contains(platform.python_version(), prereleases=True):
        return Path(sys.executable)
    if "===" in versions:  # Any text may follow that, and uv would run a path.
        return None

    # A version manager's shim fails unless its version is the active one, and uv then gives up.
    folders = [folder for folder in os.get_exec_path() if Path(folder).name != "shims"]
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    folders += map(str, sorted(pyenv.glob("versions/3.[1-9][0-9]*/bin")))
    # This is outside the sandbox, so uv is shown no project.
    options = ("--system", "--no-project", "--no-config", "--no-cache")
    found = subprocess.run(
        [uv(), "python", "find", *options, f"{_SDK_NEEDS},{wanted}"],
        cwd="/",
        env={**os.environ, "PATH": os.pathsep.join(folders)},
        capture_output=True,
    )
    return None if found.returncode else Path(os.fsdecode(found.stdout.strip())).resolve()
