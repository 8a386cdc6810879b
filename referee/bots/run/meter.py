"""Reading a bot's CPU time to the microsecond, and cheaply enough to do so for every frame."""

import sys
import time
from collections.abc import Collection

import psutil


class Meter:
    """The CPU time of a set of processes, in all their threads. It never falls."""

    def __init__(self, pid: int) -> None:
        self._living = {pid: 0.0}
        self._ended = 0.0

    def read(self) -> float:
        for pid, before in self._living.items():
            try:  # noqa: SIM105 (`suppress` would double the cost)
                self._living[pid] = max(before, _cpu_seconds(pid))
            except (OSError, psutil.Error):
                pass
        return self._ended + sum(self._living.values())

    def raise_to(self, seconds: float) -> None:
        """Take on a coarser reading, which knows of children that ended before they were seen."""
        self._ended += max(0, seconds - self.read())

    def follow(self, pids: Collection[int]) -> bool:
        """Read these processes from now on. Return whether any has come or gone."""
        if self._living.keys() == set(pids):
            return False
        living = {pid: self._living.pop(pid, 0.0) for pid in pids}
        self._ended += sum(self._living.values())
        self._living = living
        return True


def _cpu_seconds(pid: int) -> float:
    if sys.platform == "linux":
        return time.clock_gettime(~pid << 3 | 2)  # The clock that clock_getcpuclockid(3) names.
    return sum(psutil.Process(pid).cpu_times()[:2])
