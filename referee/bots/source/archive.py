"""A bot as a zip: unpacking one that came so, and packing one to send."""

import os
import shutil
import stat
import zipfile
from pathlib import Path, PureWindowsPath
from typing import IO

from referee.bots.source.snapshot import check_size, is_junk
from referee.errors import Refused

_LONGEST_LINK = 4096


def unpack(archive: Path, folder: Path) -> None:
    """Links are made last, so that no file is ever written through one."""
    try:
        with _open(archive) as zipped:
            entries = {
                folder.joinpath(*parts): entry
                for entry in zipped.infolist()
                if (parts := _parts(entry)) and not any(map(is_junk, parts))
            }
            check_size(len(entries), sum(entry.file_size for entry in entries.values()))
            folder.mkdir()
            for path in entries:
                path.parent.mkdir(parents=True, exist_ok=True)
            for path, entry in sorted(entries.items(), key=lambda item: _is_link(item[1])):
                with zipped.open(entry) as content:
                    if _is_link(entry):
                        path.symlink_to(os.fsdecode(content.read(_LONGEST_LINK)))
                    else:
                        with path.open("xb") as file:
                            shutil.copyfileobj(content, file)
    except (FileExistsError, NotADirectoryError) as error:
        name = Path(error.filename2 or error.filename).relative_to(folder)
        raise Refused(f"The zip holds {name} both as a folder and as a file or link.") from None
    except (Refused, OSError):
        raise
    except Exception as error:  # Each way of compressing has errors of its own.
        raise Refused(
            f"The zip cannot be read ({error}). Make it again, with no password."
        ) from None


def _open(archive: Path) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 without saying so; Windows means the format's own code page."""
    try:
        return zipfile.ZipFile(archive, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(archive)


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    """The path of a file, with either kind of slash. A folder has none."""
    path = PureWindowsPath(entry.filename)
    if path.anchor or ".." in path.parts:
        raise Refused(
            f"The zip's path {entry.filename!r} leads outside the bot. Zip the bot's own folder."
        )
    return () if entry.filename.endswith(("/", "\\")) else path.parts


def _is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)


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
