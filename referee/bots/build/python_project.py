"""Which of a bot's files uv should read, and which Python they ask for. uv reads the rest."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from referee.bots.source.entry import SCRIPT, find
from referee.errors import Refused

_PYPROJECT = "pyproject.toml"
_SETUP_FILES = ("setup.py", "setup.cfg")
_MOST_READ = 1 << 20
_LONGEST_SPECIFIER = 200
_METADATA = re.compile(r"(?m)^# /// script\s*$")
_REQUIREMENT = re.compile(r"(?m)^[ \t]*[^#\s]")
_NEEDS_INSTALLING = re.compile("package_dir|entry_points|ext_modules")
_PYTHON = re.compile(r"(?m)(?:^# requires-python|python_requires)\s*=\s*[\"']?([\d .,*<>=!~]+)")
_POETRY_BACKEND = """
[build-system]
requires = ["poetry-core"]
build-backend = "poetry.core.masonry.api"
"""


@dataclass(frozen=True)
class PythonProject:
    declarations: tuple[str, ...]
    """The files that list its packages."""
    is_package: bool
    """Whether it says how it is installed."""
    needs_installing: bool
    """Whether its own code may be out of reach unless it is."""
    python: str
    """The versions that it asks for, as a specifier."""

    @classmethod
    def read(cls, folder: Path, script: str) -> Self:
        script = (script or SCRIPT).lower()
        pyproject = _pyproject(folder)
        project, poetry = _table(pyproject, "project"), _table(pyproject, "tool", "poetry")
        setup_files = [name for name in _SETUP_FILES if find(folder, name)]
        setup = "\n".join(_text(folder, name) for name in setup_files)
        metadata = _METADATA.search(source := _text(folder, script))

        names = [script] * bool(metadata)
        names += ["requirements.txt"] * bool(_REQUIREMENT.search(_text(folder, "requirements.txt")))
        names += [_PYPROJECT] * ("dependencies" in project)
        # These are known only by running its build, which a bot with a plain list is spared.
        if not names and (
            "dependencies" in poetry or "dependencies" in str(project.get("dynamic"))
        ):
            names = [_PYPROJECT]
        elif not names and "install_requires" in setup:
            names = setup_files[:1]

        has_src = any((folder / "src").rglob("*.py"))
        has_scripts = "scripts" in project or "scripts" in poetry
        is_package = poetry.get("package-mode") is not False and bool(
            "build-system" in pyproject
            or poetry
            or "setup.py" in setup_files
            or (project and (has_src or has_scripts))
        )
        asked = _PYTHON.search(f"{source if metadata else ''}\n{setup}")
        python = project.get("requires-python") or _table(poetry, "dependencies").get("python")
        return cls(
            tuple(path.name for name in names if (path := find(folder, name))),
            is_package,
            is_package and bool(has_src or has_scripts or _NEEDS_INSTALLING.search(setup)),
            _specifier(asked[1] if asked else str(python or "")),
        )


def complete_poetry_project(folder: Path) -> None:
    """uv learns the dependencies from a build backend, which Poetry itself can do without."""
    pyproject, path = _pyproject(folder), find(folder, _PYPROJECT)
    if path and (poetry := _table(pyproject, "tool", "poetry")):
        lacking = {"name": "bot", "version": "0"}.items()
        known = poetry | _table(pyproject, "project")
        named = "".join(f'{key} = "{value}"\n' for key, value in lacking if key not in known)
        text = re.sub(r"(?m)^[ \t]*package-mode\s*=\s*false.*$", named, _text(folder, _PYPROJECT))
        text = re.sub(r'(?m)^readme\s*=\s*".*', "", text)  # It need not exist, either.
        path.write_text(text + _POETRY_BACKEND * ("build-system" not in pyproject), "utf-8")


def _specifier(versions: str) -> str:
    """Poetry also has ^3.11, ~3.11 and a bare 3.11."""
    versions = re.sub(
        r"~(\d+\.\d+)(?![.\d])", r"\1", versions[:_LONGEST_SPECIFIER].strip()
    ).replace("^", ">=")
    versions = re.sub(r"^\d+\.\d+$", r"\g<0>.*", re.sub(r"~(?=\d)", "~=", versions))
    return f"=={versions}" if versions[:1].isdigit() else versions.removeprefix("*")


def _pyproject(folder: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_text(folder, _PYPROJECT))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refused(f"{_PYPROJECT} is not valid TOML: {error}.") from None


def _table(table: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else {}


def _text(folder: Path, name: str) -> str:
    if not ((path := find(folder, name)) and path.is_file()):
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(_MOST_READ)
