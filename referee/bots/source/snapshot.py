"""A copy of a bot's content, known by its hash, so that edits never change a rated version."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from referee.bots.source.junk import is_junk
from referee.bots.source.manifest import MANIFEST, Manifest, read_manifest
from referee.errors import Refused
from referee.sizes import GIB, show_size

MOST_BYTES = 2 * GIB
MOST_FILES = 20_000
LADDER_FILE = "ladder.sqlite"

_MARKS_A_JUNK_FOLDER = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", LADDER_FILE)
_BUILD_OUTPUT = ("build", "dist", "target")


@dataclass(frozen=True)
class Snapshot:
    folder: Path
    digest: str
    origin: str
    """Where it came from. Builds share a cache only with those of the same origin."""
    is_strangers: bool = False
    """Whether it came from an upload, a git URL or an archive."""
    parameters: str = ""
    """They make another version of the bot, with the same files and the same build."""


def check_size(files: int, size: int) -> None:
    if files > MOST_FILES:
        raise Refused(f"It has over {MOST_FILES:,} files, the limit for a bot. Leave some out.")
    if size > MOST_BYTES:
        raise Refused(
            f"It is over {show_size(MOST_BYTES)}, the limit for a bot. Leave something out."
        )


def take_snapshot(folder: Path, copy: Path, origin: str) -> Snapshot:
    """Copy the bot in `folder` to the new folder `copy`."""
    folder = folder.resolve()
    for path in folder.iterdir():
        if path.name.lower() == MANIFEST:  # It is read before it is copied.
            _target(path, folder)
    paths, size = [], 0
    for path in _content(folder, _build_output(read_manifest(folder))):
        paths.append(path)
        size += path.lstat().st_size
        check_size(len(paths), size)

    digest = hashlib.sha256()
    for path in paths:
        name = path.relative_to(folder)
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        content = (
            _copy_link(path, copy / name, folder)
            if path.is_symlink()
            else _copy_file(path, copy / name)
        )
        digest.update(os.fsencode(name) + b"\0" + content + b"\0")
    return Snapshot(copy, digest.hexdigest(), origin)


def _build_output(manifest: Manifest) -> set[str]:
    """A bot with no build step may run a program that was built by hand."""
    return {name for name in _BUILD_OUTPUT if manifest.build or f"{name}/" not in manifest.run}


def _content(folder: Path, left_out: set[str]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if is_junk(path.name) or (path.name in left_out and path.is_dir()):
            continue
        if path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir() and not any((path / mark).exists() for mark in _MARKS_A_JUNK_FOLDER):
            yield from _content(path, set())


def _target(link: Path, root: Path) -> Path:
    target = Path(os.path.realpath(link))
    if not target.is_relative_to(root):
        raise Refused(
            f"The link {link.relative_to(root)} leads outside the bot. Put a copy in its place."
        )
    return target


def _copy_link(link: Path, copy: Path, root: Path) -> bytes:
    relative = os.path.relpath(_target(link, root), link.parent)
    copy.symlink_to(relative)
    return b"link to " + os.fsencode(relative)


def _copy_file(path: Path, copy: Path) -> bytes:
    """Windows keeps no run bits, so every file gets them; and a shell cannot read its line ends."""
    shutil.copyfile(path, copy)
    copy.chmod(0o755)
    with copy.open("r+b") as file:
        first_line = file.readline(256)
        text = first_line.removeprefix(b"\xef\xbb\xbf")
        is_script = text.startswith(b"#!") or path.suffix == ".sh"
        if is_script and (text != first_line or text.endswith(b"\r\n")):
            text += file.read()
            file.seek(0)
            file.write(text.replace(b"\r\n", b"\n"))
            file.truncate()
        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest().encode()
