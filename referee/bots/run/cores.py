"""Keeping a worker and its bots on one core, where they take turns. Only Linux can be told to."""

import os
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress

from referee.bots.run.usage import threads


def usable_cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return [*range(os.cpu_count() or 1)]


def take_turns() -> None:
    """Let a thread that wakes another run on until it waits. Children inherit this.

    A frame passes through a dozen threads, and this halves the switches between them.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def keep_to(cores: Collection[int], pids: Iterable[int]) -> None:
    if sys.platform == "linux":
        for thread in threads(pids):
            with suppress(OSError):
                os.sched_setaffinity(thread, cores)


def strays_from(cores: Collection[int], pids: Iterable[int]) -> bool:
    """Whether any of their threads may run on another core."""
    if sys.platform == "linux":
        for thread in threads(pids):
            with suppress(OSError):
                if not os.sched_getaffinity(thread).issubset(cores):
                    return True
    return False
