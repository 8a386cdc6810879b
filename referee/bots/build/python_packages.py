"""A Python bot's own environment, for one that declares packages."""

import re
import shlex
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from uv import find_uv_bin

import facedown
from referee.bots.source.manifest import SCRIPT, find

_ENVIRONMENT = ".facedown/environment"
PYTHON = f"{_ENVIRONMENT}/bin/python"
LIBRARY = ".facedown/library"
"""Holds a copy of the SDK."""

_SDK_NEEDS = ("grpcio>=1.60", "protobuf>=7.35.1")
_DECLARATIONS = {
    SCRIPT: re.compile(rb"^(\xef\xbb\xbf)?# /// script\s*$", re.MULTILINE),
    "requirements.txt": re.compile(rb"^\s*[^#\s]", re.MULTILINE),
    "pyproject.toml": re.compile(rb"^dependencies\s*=", re.MULTILINE),
}


def uv() -> Path:
    return Path(find_uv_bin())


def install_command(folder: Path) -> str:
    """The shell commands that make the environment, or nothing if the bot declares no packages."""
    declared = [
        path
        for name, declaration in _DECLARATIONS.items()
        if (path := find(folder, name)) and declaration.search(path.read_bytes())
    ]
    if not declared:
        return ""
    create = [
        str(uv()),
        "venv",
        "--quiet",
        "--no-project",
        "--python",
        sys.executable,
        _ENVIRONMENT,
    ]
    install = [
        str(uv()),
        "pip",
        "install",
        "--python",
        PYTHON,
        "--compile-bytecode",
        "--link-mode=copy",
    ]
    # The SDK is copied in. A bot may list it, but it must never be fetched by name.
    install += ["--excludes", ".facedown/excludes.txt", *_SDK_NEEDS]
    install += [f"--requirements={path.name}" for path in declared]
    return "\n".join(
        [shlex.join(create), "echo facedown > .facedown/excludes.txt", shlex.join(install)]
    )


@cache
def setting() -> str:
    """Changes whenever an environment that was built earlier may no longer do."""
    sdk = sorted(Path(facedown.__path__[0]).rglob("*.py"))
    return (
        f"{sys.base_prefix} {sys.version} {version('facedown')} "
        f"{[path.stat().st_mtime for path in sdk]}"
    )
