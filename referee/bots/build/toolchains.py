"""Which programs outside the system's folders a bot may run, and where they are installed."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from referee.errors import Refused

TOOLS_VARIABLE = "FACEDOWN_TOOLS"
# Only these parts of a prefix are shown: people keep projects in /usr/src, and beside a venv's bin.
PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "pyvenv.cfg")
SYSTEM_PREFIXES = (Path("/"), Path("/usr"), Path("/usr/local"))

# The kits' programs, each with what tells its installation from a folder that it merely lies in.
_KITS = {
    "go": "pkg/tool",
    "cargo": "lib/rustlib",
    "rustc": "lib/rustlib",
    "rustup": "lib/rustlib",
    "node": "include/node",
    "npm": "bin/npm-cli.js",
    "java": "lib/modules",
    "mvn": "bin/m2.conf",
    "cmake": "share/cmake*",
    "c++": "lib*/gcc",
    "protoc": "include/google/protobuf",
}
_HOMES = ("GOROOT", "JAVA_HOME", "RUSTUP_HOME")


@dataclass(frozen=True)
class Toolchains:
    files: tuple[Path, ...]
    path: tuple[str, ...]
    """The folders for its PATH."""
    variables: dict[str, str]

    @classmethod
    def find(cls, commands: str, is_strangers: bool) -> Self:
        """The kits', those that the organiser names, and those that a bot of their own names."""
        names, folders = _named_by_organiser()
        if not is_strangers:
            names += re.findall(r"[\w+.-]+", commands)
        homes = _homes() if commands else {}
        named, kits = _programs(names), _programs(_KITS if commands else ())

        files = [*folders, *map(Path, homes.values())]
        for name, program in (kits | named).items():
            for path in (program, program.resolve()):
                files += [path, *_installation(name, path, is_named=name in named)]
        used = [str(program.parent) for program in (kits | named).values()]
        used += [str(each / "bin" if (each / "bin").is_dir() else each) for each in folders]
        in_order = [folder for folder in os.get_exec_path() if folder in used]
        return cls(tuple(files), tuple(dict.fromkeys([*in_order, *used])), homes)


def python_files(interpreter: Path) -> list[Path]:
    return [interpreter, *_installation("python", interpreter, is_named=True)]


def _named_by_organiser() -> tuple[list[str], list[Path]]:
    programs, folders = [], []
    for entry in filter(None, os.environ.get(TOOLS_VARIABLE, "").split(os.pathsep)):
        path = Path(entry).expanduser()
        if path.is_absolute() and path.is_dir():
            folders.append(path)
        elif _programs([str(path)]):
            programs.append(str(path))
        else:
            raise Refused(
                f"{TOOLS_VARIABLE} names {entry!r}, which is neither a program on the PATH nor "
                "the full path of a program or a folder."
            )
    return programs, folders


def _programs(names: Iterable[str]) -> dict[str, Path]:
    found = {name: shutil.which(name) for name in names}
    return {name: Path(path) for name, path in found.items() if path and Path(path).is_absolute()}


def _installation(name: str, program: Path, is_named: bool) -> Iterator[Path]:
    in_bin = program.parent.name in ("bin", "shims")
    prefix = program.parents[in_bin]
    if prefix in SYSTEM_PREFIXES or _holds_private_files(prefix):
        return
    if name in _KITS and in_bin and (is_named or any(prefix.glob(_KITS[name]))):
        yield prefix
    elif is_named:
        yield from map(prefix.joinpath, PARTS)


def _homes() -> dict[str, str]:
    named = {"RUSTUP_HOME": str(Path.home() / ".rustup"), **os.environ}
    return {name: named[name] for name in _HOMES if Path(named.get(name, "")).is_absolute()}


def _holds_private_files(prefix: Path) -> bool:
    home = Path.home()
    shared = (home / ".local", home / ".cargo", home / "go")
    return prefix in shared or home.is_relative_to(prefix) or Path.cwd().is_relative_to(prefix)
