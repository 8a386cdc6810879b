"""From a file, folder, archive or git URL to a named snapshot."""

import ast
import errno
import importlib.util
import os
import re
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from referee.bots.source import archive, git
from referee.bots.source.entry import SCRIPT, interpreter, is_python
from referee.bots.source.manifest import MANIFEST, bot_name, read_manifest
from referee.bots.source.snapshot import Snapshot, check_size, take_snapshot
from referee.bots.source.unwrapping import unwrap
from referee.errors import Refused

_GIT_URL = re.compile(r"(https?|ssh|git|file)://|git\+|[\w.-]+@[\w.-]+:")
_LARGEST_PARSED = 1 << 20
_MACHINES_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EMFILE, errno.ENFILE, errno.ENOMEM)


@dataclass(frozen=True)
class Submission:
    name: str
    snapshot: Snapshot


def is_url(source: str) -> bool:
    return bool(_GIT_URL.match(source))


def is_archive(source: str) -> bool:
    return bool(archive.archive_suffix(source)) and Path(source).is_file()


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
    # A repository is one origin, so that its branches and tags are versions of one bot.
    origin = origin or (
        git.split_revision(source)[0] if is_url(source) else str(Path(source).resolve())
    )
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
        url, revision = git.split_revision(source.removeprefix("git+"))
        git.clone(url, revision, content)
        return unwrap(content), re.split("[/:]", url.removesuffix("/").removesuffix(".git"))[-1]
    path = Path(os.path.abspath(source))  # noqa: PTH100 (a link keeps its own name)
    if path.is_dir():
        return path, path.name
    if path.name.lower() == MANIFEST:
        return path.parent, path.parent.name
    if is_archive(source):
        archive.unpack(path, content)
        return unwrap(content), path.name[: -len(archive.archive_suffix(path.name))]
    if not (path.is_file() and (is_python(path) or interpreter(path))):
        raise Refused(
            "A single file must be Python, a script that begins with #!, a zip or a tar file. "
            f"For anything else, pass a folder with a {MANIFEST}."
        )
    check_size(1, path.stat().st_size)
    if is_python(path):
        _refuse_siblings(path)
    content.mkdir()
    shutil.copyfile(path, content / (SCRIPT if is_python(path) else path.name))
    return content, path.parent.name if path.stem.lower() == "bot" else path.stem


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
                    "the folder instead."
                )
