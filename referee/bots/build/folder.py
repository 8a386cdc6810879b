"""Leaving nothing in a bot's folder through which two of its processes could talk."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

_YEAR = 365 * 24 * 3600 * 10**9


def remove_pipes(folder: Path) -> None:
    """A named pipe can be written even on a read-only mount.

    Folders are opened up on the way, since a build could hide one where it cannot be listed.
    """
    unread = [folder]
    while unread:
        (parent := unread.pop()).chmod(parent.stat().st_mode | stat.S_IRWXU)
        with os.scandir(parent) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    unread.append(Path(entry))
                elif not (entry.is_symlink() or entry.is_file()):
                    Path(entry).unlink()


def freeze_access_times(folder: Path) -> None:
    """Linux records a read only if the last was long ago, so date the last in the future."""
    now = time.time_ns()
    if folder.stat().st_atime_ns > now + _YEAR // 2:
        return
    for parent, folders, files in os.walk(folder, topdown=False):
        for name in (*files, *folders):
            _set_access_time(Path(parent, name), now + _YEAR)
    _set_access_time(folder, now + _YEAR)


def _set_access_time(path: Path, when: int) -> None:
    with suppress(OSError):  # A read-only disk records no reads.
        os.utime(path, ns=(when, path.lstat().st_mtime_ns), follow_symlinks=False)
