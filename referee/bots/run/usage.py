"""Measuring what a bot's processes use."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import psutil

from referee.bots.run.limits import Limits
from referee.sizes import KIB, show_size

_GONE = (psutil.Error, OSError)
_OWN_PAGES = re.compile(rb"\n(?:Rss|Pss_)(?:Anon|Shmem):\s*(\d+)")


@dataclass
class Usage:
    cpu: float = 0.0
    memory: int = 0
    threads: int = 0
    breach: str = ""
    """The limit that was exceeded, if any, in words that follow the bot's name."""


def census() -> dict[int, list[int]]:
    """The machine's processes by their group."""
    groups = defaultdict(list)
    for pid in psutil.pids():
        try:  # noqa: SIM105 (`suppress` would double the cost)
            groups[os.getpgid(pid)].append(pid)
        except OSError:
            pass
    return groups


def measure(pids: Sequence[int], folders: Sequence[Path], limits: Limits) -> Usage:
    if len(pids) > limits.processes:
        return Usage(breach=f"started more than its limit of {limits.processes} processes")
    usage, processes = Usage(), []
    for pid in pids:
        with suppress(*_GONE), (process := psutil.Process(pid)).oneshot():
            usage.cpu += sum(process.cpu_times()[:4])
            usage.memory += _memory(process, "status")
            usage.threads += process.num_threads()
            processes.append(process)
    if usage.memory > limits.memory:
        # Slower to read, but pages that its processes share are counted once.
        usage.memory = sum(_memory(process, "smaps_rollup") for process in processes)

    try:
        files = [*islice(_files(folders), limits.scratch_files + 1), *_nameless_files(pids)]
    except OSError as error:
        return Usage(breach=f"hid part of its scratch folder ({error.strerror})")
    if usage.memory > limits.memory:
        usage.breach = f"used more than its limit of {show_size(limits.memory)} of memory"
    elif usage.threads > limits.threads:
        usage.breach = f"started more than its limit of {limits.threads} threads"
    elif len(files) > limits.scratch_files:
        usage.breach = (
            f"put more than its limit of {limits.scratch_files:,} files in its scratch folder"
        )
    elif sum({file.st_ino: file.st_blocks * 512 for file in files}.values()) > limits.scratch:
        usage.breach = (
            f"put more than its limit of {show_size(limits.scratch)} in its scratch folder"
        )
    return usage


def has_exited(pid: int) -> bool:
    with suppress(*_GONE):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def threads(pids: Iterable[int]) -> Iterator[int]:
    for pid in pids:
        with suppress(OSError):
            yield from map(int, os.listdir(f"/proc/{pid}/task")) if psutil.LINUX else [pid]  # noqa: PTH208


def is_runnable(pids: Sequence[int]) -> bool:
    """Whether any thread is running, or waiting for a core or for the disk."""
    for thread in threads(pids):
        with suppress(*_GONE):
            if psutil.Process(thread).status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                return True
    return False


def _memory(process: psutil.Process, source: str) -> int:
    """Without mapped files, which the kernel can drop: PyTorch's libraries alone are 500 MiB."""
    with suppress(*_GONE):
        if not psutil.LINUX:
            return process.memory_info().rss
        figures = Path(f"/proc/{process.pid}/{source}").read_bytes()
        return sum(map(int, _OWN_PAGES.findall(figures))) * KIB
    return 0


def _files(folders: Sequence[Path]) -> Iterator[os.stat_result]:
    unread = [str(folder) for folder in folders]
    while unread:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(unread.pop()) as entries:
            for entry in entries:
                yield (status := entry.stat(follow_symlinks=False))
                if stat.S_ISDIR(status.st_mode):
                    unread.append(entry.path)


def _nameless_files(pids: Sequence[int]) -> Iterator[os.stat_result]:
    """Deleted files and memory files take room for as long as they are open."""
    for pid in pids:
        with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as entries:
            for entry in entries:
                if (status := entry.stat()).st_nlink == 0 and stat.S_ISREG(status.st_mode):
                    yield status
