"""The memory and the nameless files that a process holds, as /proc shows them."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.sizes import KIB

# Without mapped files, which the kernel can drop: PyTorch's libraries alone are 500 MiB.
_PRIVATE = re.compile(rb"\n(?:RssAnon|VmSwap|VmPTE):\s*(\d+)")
_FAIR_SHARE = re.compile(rb"\n(?:Pss_Anon|SwapPss|VmPTE):\s*(\d+)")
_NAMELESS_MAPPING = re.compile(rb"(\w+)-(\w+) \S+ (\w+) (\w+):(\w+) (\d+) +(.*)")
_IN_MEMORY = ("/memfd:", "/dev/zero")


class NamelessFile(NamedTuple):
    """Shared memory, or a deleted file. It takes room for as long as it is open or mapped."""

    identity: tuple[int, int]
    size: int
    is_memory: bool


def live_thread(pid: int) -> int:
    """Once a process's first thread has ended, /proc shows what it holds only under the others."""
    if not private_memory(pid):
        with suppress(OSError):
            for thread in Path(f"/proc/{pid}/task").iterdir():
                if private_memory(int(thread.name)):
                    return int(thread.name)
    return pid


def private_memory(thread: int) -> int:
    """A page that it shares with its forks is counted in full."""
    return _total(_PRIVATE, thread, "status")


def share_of_memory(thread: int) -> int:
    """Slower to read, but a page that it shares with its forks is split among them."""
    return _total(_FAIR_SHARE, thread, "smaps_rollup", "status")


def nameless_files(thread: int) -> list[NamelessFile]:
    """Raises PermissionError if the process has hidden itself, by running an unreadable program."""
    try:
        return [*_open_files(thread), *_mapped_files(thread)]
    except PermissionError:
        if private_memory(thread):  # One that has ended is closed to us too.
            raise
    except OSError:
        pass
    return []


def _total(figures: re.Pattern[bytes], thread: int, *sources: str) -> int:
    with suppress(OSError):
        text = b"".join(Path(f"/proc/{thread}/{source}").read_bytes() for source in sources)
        return sum(map(int, figures.findall(text))) * KIB
    return 0


def _open_files(thread: int) -> Iterator[NamelessFile]:
    with os.scandir(f"/proc/{thread}/fd") as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                if (status := entry.stat()).st_nlink == 0 and stat.S_ISREG(status.st_mode):
                    is_memory = str(Path(entry).readlink()).startswith(_IN_MEMORY)
                    identity = status.st_dev, status.st_ino
                    yield NamelessFile(identity, status.st_blocks * 512, is_memory)


def _mapped_files(thread: int) -> Iterator[NamelessFile]:
    """A process can drop shared pages from its own count and keep them, so the file is measured."""
    for line in Path(f"/proc/{thread}/maps").read_bytes().splitlines():
        if not (line.endswith(b" (deleted)") and (match := _NAMELESS_MAPPING.match(line))):
            continue
        start, end, offset, major, minor = (int(each, 16) for each in match.groups()[:5])
        identity = os.makedev(major, minor), int(match[6])
        try:
            size = Path(f"/proc/{thread}/map_files/{start:x}-{end:x}").stat().st_blocks * 512
        except PermissionError:  # Only root may look, so take it to be full as far as it is mapped.
            size = offset + end - start
        except FileNotFoundError:
            continue
        yield NamelessFile(identity, size, os.fsdecode(match[7]).startswith(_IN_MEMORY))
