"""Measuring what a bot's processes use."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import psutil

from referee.bots.run import holdings
from referee.bots.run.limits import Limits
from referee.sizes import show_size

_GONE = (psutil.Error, OSError)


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
    usage = Usage()
    for pid in pids:
        with suppress(*_GONE), (process := psutil.Process(pid)).oneshot():
            usage.cpu += sum(process.cpu_times()[:4])
            usage.threads += process.num_threads()
            usage.memory += 0 if psutil.LINUX else process.memory_info().rss
    holders = [holdings.live_thread(pid) for pid in pids] if psutil.LINUX else []
    try:
        nameless = [file for holder in holders for file in holdings.nameless_files(holder)]
    except PermissionError:
        return Usage(breach="hid its memory, by running a program that cannot be read")
    try:
        files = [*islice(_files(folders), limits.scratch_files + 1)]
    except OSError as error:
        return Usage(breach=f"hid part of its scratch folder ({error.strerror})")

    usage.memory += _room(file for file in nameless if file.is_memory)
    private = sum(map(holdings.private_memory, holders))
    if usage.memory + private > limits.memory:
        private = sum(map(holdings.share_of_memory, holders))
    usage.memory += private
    scratch = sum({file.st_ino: file.st_blocks * 512 for file in files}.values())
    scratch += _room(file for file in nameless if not file.is_memory)

    if usage.memory > limits.memory:
        usage.breach = f"used more than its limit of {show_size(limits.memory)} of memory"
    elif usage.threads > limits.threads:
        usage.breach = f"started more than its limit of {limits.threads} threads"
    elif len(files) + len({file.identity for file in nameless}) > limits.scratch_files:
        usage.breach = (
            f"put more than its limit of {limits.scratch_files:,} files in its scratch folder"
        )
    elif scratch > limits.scratch:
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


def _room(files: Iterable[holdings.NamelessFile]) -> int:
    """Each file counts once, at the largest size at which it was seen."""
    return sum({file.identity: file.size for file in sorted(files)}.values())


def _files(folders: Sequence[Path]) -> Iterator[os.stat_result]:
    unread = [str(folder) for folder in folders]
    while unread:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(unread.pop()) as entries:
            for entry in entries:
                yield (status := entry.stat(follow_symlinks=False))
                if stat.S_ISDIR(status.st_mode):
                    unread.append(entry.path)
