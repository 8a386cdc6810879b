"""From a file, folder, zip or git URL to a named snapshot."""

import ast
import errno
import importlib.util
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from referee.bots.source.archive import unpack
from referee.bots.source.manifest import MANIFEST, SCRIPT, bot_name, find, read_manifest
from referee.bots.source.snapshot import Snapshot, check_size, is_junk, take_snapshot
from referee.errors import Refused

_GIT_URL = re.compile(r"(https?|ssh|git|file)://|git\+|[\w.-]+@[\w.-]+:")
_CLONE_SECONDS = 600
_LARGEST_PARSED = 1 << 20
_MACHINES_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EMFILE, errno.ENFILE, errno.ENOMEM)


@dataclass(frozen=True)
class Submission:
    name: str
    snapshot: Snapshot


def is_url(source: str) -> bool:
    return bool(_GIT_URL.match(source))


def is_archive(source: str) -> bool:
    return Path(source).suffix.lower() == ".zip" and Path(source).is_file()


def split_name(text: str) -> tuple[str, str]:
    """The name and source in NAME=PATH. A path or URL is a source, whatever signs it holds."""
    name, _, source = text.partition("=")
    if not source or Path(text).exists() or is_url(text):
        name, source = "", text
    if not (is_url(source) or Path(source).exists()):
        source = os.path.expanduser(source)  # noqa: PTH111 (pathlib raises for an unknown user)
        if not Path(source).exists():
            raise Refused(f"There is no file or folder {source}.")
    return name, source


def fetch(source: str, staging: Path, *, name: str = "", origin: str = "") -> Submission:
    """Snapshot `source` inside `staging`, which the caller removes."""
    work = Path(tempfile.mkdtemp(dir=staging))
    origin = origin or (source if is_url(source) else str(Path(source).resolve()))
    origin = origin.encode(errors="backslashreplace").decode()  # A path need not be UTF-8.
    try:
        folder, called = _gather(source, work / "content")
        snapshot = take_snapshot(folder, work / "snapshot", origin)
        snapshot = replace(snapshot, is_strangers=is_url(source) or is_archive(source))
        return Submission(bot_name(name or read_manifest(folder).name or called), snapshot)
    except Refused as error:
        raise Refused(f"{source}: {error}") from None
    except RecursionError:
        raise Refused(f"{source} cannot be read: its folders go too deep.") from None
    except OSError as error:
        if error.errno in _MACHINES_ERRORS:
            raise
        path = error.filename2 or error.filename
        where = f" ({Path(path).name[:80]})" if path else ""
        raise Refused(f"{source} cannot be read: {error.strerror or error}{where}.") from None


def _gather(source: str, content: Path) -> tuple[Path, str]:
    """A folder with the bot in it, and the name that the source suggests."""
    if is_url(source):
        _clone(source.removeprefix("git+"), content)
        return content, re.split("[/:]", source.removesuffix("/").removesuffix(".git"))[-1]
    path = Path(os.path.abspath(source))  # noqa: PTH100 (a link keeps its own name)
    if path.is_dir():
        return path, path.name
    if path.name.lower() == MANIFEST:
        return path.parent, path.parent.name
    if is_archive(source):
        unpack(path, content)
        return _unwrap(content), path.stem
    if path.suffix.lower() == ".py":
        check_size(1, path.stat().st_size)
        _refuse_siblings(path)
        content.mkdir()
        shutil.copyfile(path, content / SCRIPT)
        return content, path.parent.name if path.name.lower() == SCRIPT else path.stem
    raise Refused(
        "A single file must be Python or a zip. For anything else, pass a folder with a "
        f"{MANIFEST}."
    )


def _unwrap(folder: Path) -> Path:
    """People zip the folder as often as its content, and a lone script under any name."""
    inside = [path for path in folder.iterdir() if not is_junk(path.name)]
    if len(inside) != 1 or inside[0].is_symlink():
        return folder
    if inside[0].is_dir():
        return _unwrap(inside[0])
    if inside[0].suffix.lower() == ".py" and not find(folder, SCRIPT):
        inside[0].rename(folder / SCRIPT)
    return folder


def _clone(url: str, folder: Path) -> None:
    if not shutil.which("git"):
        raise Refused("git is not installed. Install it, or pass the bot as a folder or a zip.")
    try:
        subprocess.run(
            ["git", "clone", "--quiet", "--depth=1", "--", url, folder],
            env={**os.environ, "GIT_TERMINAL_PROMPT": "0"},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_CLONE_SECONDS,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        cause = error.stderr.strip().partition("\n")[0]
        raise Refused(f"git could not clone it ({cause}).") from None
    except subprocess.TimeoutExpired:
        raise Refused("git took over ten minutes. Clone it yourself and pass the folder.") from None


def _refuse_siblings(script: Path) -> None:
    """A file that imports its neighbour would be cut off from it."""
    if script.stat().st_size > _LARGEST_PARSED:
        return
    try:
        tree = ast.parse(script.read_bytes())
    except (SyntaxError, ValueError):
        return  # Python itself will say so, better than we could.
    for node in ast.walk(tree):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            modules = [node.module]
        for top in {module.partition(".")[0] for module in modules} - {script.stem}:
            beside = script.with_name(f"{top}.py").exists() or any(
                script.with_name(top).glob("*.py")
            )
            if beside and not importlib.util.find_spec(top):
                raise Refused(
                    f"It imports {top} from beside it, and a single file is entered alone. Pass "
                    f"the folder instead, with the main file called {SCRIPT}."
                )
