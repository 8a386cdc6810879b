"""Leaving nothing in a bot's folder through which two of its processes could talk."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_YEAR = 365 * 24 * 3600 * 10**9


def tidy_after_build(folder: Path) -> None:
    """Remove its named pipes, which can be written even on a read-only mount."""
    for path in _walk(folder):
        mode = path.lstat().st_mode
        if stat.S_ISDIR(mode):
            path.chmod(mode | stat.S_IRWXU)  # A pipe could lie in one that cannot be listed.
        elif not (stat.S_ISREG(mode) or stat.S_ISLNK(mode)):
            path.unlink()
    os.utime(folder)  # The build may have dated it as if it were frozen.


def freeze_access_times(folder: Path) -> None:
    """Linux records a read only if the last is a day old or precedes a change, so date it ahead.

    The folder itself is dated last, and so marks the work as done.
    """
    now = time.time_ns()
    if folder.stat().st_atime_ns > now + _YEAR // 2:
        return
    for path in reversed([*_walk(folder)]):
        with suppress(OSError):  # A read-only disk records no reads.
            times = now + _YEAR, min(path.lstat().st_mtime_ns, now)
            os.utime(path, ns=times, follow_symlinks=False)


def _walk(folder: Path) -> Iterator[Path]:
    """A folder comes before it is listed. A build chooses the depth, so this does not recurse."""
    unread = [folder]
    while unread:
        yield (path := unread.pop())
        if path.is_dir() and not path.is_symlink():
            unread += path.iterdir()
