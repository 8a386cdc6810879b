"""Which file starts a bot whose manifest does not say."""

import os
import re
from pathlib import Path

from referee.bots.source.junk import is_junk

SCRIPT = "bot.py"
_USUAL_PYTHON = (SCRIPT, "main.py", "__main__.py")
_USUAL_STEMS = ("bot", "main")
_PYTHONS = re.compile(r"(python|pypy)[\d.]*|uv")
_PLAYS = re.compile(rb"\bfacedown\.run(_batch)?\(|\bfrom facedown import .{0,99}\brun(_batch)?\b")
_LONGEST_FIRST_LINE = 256
_MOST_READ = 1 << 20


def find(folder: Path, name: str) -> Path | None:
    """The file called `name`, in any letter case. Where a link leads makes no difference."""
    named = (path for path in folder.iterdir() if path.name.lower() == name)
    return max((path for path in named if path.is_symlink() or path.is_file()), default=None)


def find_entry(folder: Path) -> Path | None:
    """A file with a usual name, or else the only one that could be meant."""
    for name in _USUAL_PYTHON:
        if path := find(folder, name):
            return path
    # A link has yet to be checked, and could lead to any file of the machine.
    files = [
        path
        for path in folder.iterdir()
        if path.is_file() and not (path.is_symlink() or is_junk(path.name))
    ]
    python = [path for path in files if is_python(path)]
    scripts = [path for path in files if interpreter(path) and not is_python(path)]
    for candidates in (
        [path for path in files if has_usual_name(path) and interpreter(path)],
        [path for path in python if _PLAYS.search(_beginning(path, _MOST_READ))],
        [] if python else scripts,
    ):
        if len(candidates) == 1:
            return candidates[0]
    return None


def has_usual_name(path: Path) -> bool:
    return path.stem.lower() in _USUAL_STEMS


def is_python(path: Path) -> bool:
    if path.suffix.lower() == ".py":
        return True
    return any(_PYTHONS.fullmatch(Path(program).name) for program in interpreter(path)[:1])


def interpreter(path: Path) -> list[str]:
    """The words of a script's #! line, less any `env`, which the shell does the work of."""
    line = _beginning(path, _LONGEST_FIRST_LINE).removeprefix(b"\xef\xbb\xbf").partition(b"\n")[0]
    if not line.startswith(b"#!") or b"\0" in line:
        return []
    return re.sub(r"^\s*\S*/env\s+(-S\s*)?(?![-\s]|\w+=)", "", os.fsdecode(line[2:])).split()


def _beginning(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
