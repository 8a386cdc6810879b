"""A bot as a zip or a tar file: unpacking one that came so, and packing one to send."""

import os
import shutil
import stat
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from referee.bots.source.junk import is_junk
from referee.bots.source.snapshot import check_size
from referee.bots.source.tar import Tar
from referee.errors import Refused

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
_LONGEST_LINK = 4096


class _Entry(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    is_link: bool
    """If so, its content is its target."""


def archive_suffix(name: str) -> str:
    return next((suffix for suffix in SUFFIXES if name.lower().endswith(suffix)), "")


def unpack(archive: Path, folder: Path) -> None:
    is_zip = archive_suffix(archive.name) == ".zip"
    kind = "zip" if is_zip else "tar file"
    try:
        with ExitStack() as opened:
            entries = _in_zip(archive, opened) if is_zip else _in_tar(archive, opened)
            _write(_by_path(entries, folder, kind), folder)
    except (FileExistsError, NotADirectoryError) as error:
        name = Path(error.filename2 or error.filename).relative_to(folder)
        raise Refused(f"The {kind} holds {name} both as a folder and as a file or link.") from None
    except (Refused, OSError):
        raise
    except Exception as error:  # Each way of compressing has errors of its own.
        raise Refused(
            f"The {kind} cannot be read ({error}). Make it again{', with no password' * is_zip}."
        ) from None


def _in_zip(archive: Path, opened: ExitStack) -> Iterator[_Entry]:
    """macOS writes names in UTF-8 without saying so; Windows means the format's own code page."""
    try:
        zipped = zipfile.ZipFile(archive, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        zipped = zipfile.ZipFile(archive)
    for entry in opened.enter_context(zipped).infolist():
        if not entry.filename.endswith(("/", "\\")):
            is_link = stat.S_ISLNK(entry.external_attr >> 16)
            yield _Entry(entry.filename, entry.file_size, partial(zipped.open, entry), is_link)


def _in_tar(archive: Path, opened: ExitStack) -> Iterator[_Entry]:
    tar = Tar(archive, opened)
    for member in tar.members():
        yield _Entry(member.name, member.size, partial(tar.open, member), not member.isreg())


def _by_path(entries: Iterator[_Entry], folder: Path, kind: str) -> dict[Path, _Entry]:
    """In the archive's order, in which alone a tar file is quick to read."""
    found: dict[Path, _Entry] = {}
    size = 0
    for entry in entries:
        path = PureWindowsPath(entry.name)  # It takes either kind of slash.
        if path.anchor or ".." in path.parts:
            raise Refused(
                f"The {kind}'s path {entry.name!r} leads outside the bot. Pack its own folder."
            )
        if path.parts and not any(map(is_junk, path.parts)):
            found.pop(place := folder.joinpath(*path.parts), None)
            found[place] = entry
            check_size(len(found), size := size + entry.size)
    return found


def _write(entries: dict[Path, _Entry], folder: Path) -> None:
    """Links are made last, so that no file is ever written through one."""
    folder.mkdir()
    for path in entries:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, entry in sorted(entries.items(), key=lambda item: item[1].is_link):
        with entry.open() as content:
            if entry.is_link:
                path.symlink_to(os.fsdecode(content.read(_LONGEST_LINK)))
            else:
                with path.open("xb") as file:
                    shutil.copyfileobj(content, file)


def pack(folder: Path, file: IO[bytes], name: str) -> None:
    """The zip holds one folder, called `name`."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(folder.rglob("*")):
            inside = str(name / path.relative_to(folder))
            if path.is_symlink():
                link = zipfile.ZipInfo(inside)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                zipped.writestr(link, os.fsencode(path.readlink()))
            elif path.is_file():
                zipped.write(path, inside)
