"""A clock that charges a bot only for time that was its own.

That is the CPU time that it gets, in all its threads and children, and the time that it sleeps
with a turn open. The wait is cut into slices. One in which the bot sleeps costs its planned
length, so neither a wait for a core nor a referee that was late, or stopped, costs it anything.
"""

import math
from enum import Enum, auto
from typing import Protocol

import trio

from referee.bots.run.process import Process

_SHORTEST_SLICE, _LONGEST_SLICE = 0.005, 0.1
_BUSY_SHARE = 0.8
_SLICES_ASLEEP = 3
_INSPECTION_SECONDS = 0.25  # Measuring a process against its limits takes a millisecond.
# However starved it is, a bot cannot hold up its game for more limits than this.
_MOST_LIMITS = 10


class Mail(Protocol):
    async def wait(self, eagerly: bool = False) -> None: ...

    @property
    def has_frame(self) -> bool: ...


class Wait(Enum):
    OVER = auto()
    """A frame has come, or the bot has ended."""
    LATE = auto()
    INTERRUPTED = auto()


class Clock:
    """Times one frame after another from one process. A guest has none, and is never late."""

    def __init__(self, mail: Mail, process: Process | None) -> None:
        self._mail, self._process = mail, process
        self._cpu = self._charged = self._waited = self._inspected = 0.0
        self._times_asleep, self._was_asleep = 0, False
        self._sleep = 0.0
        """What it seems to have slept, and has not been charged yet."""

    def take(self) -> float:
        """The seconds charged since the last call, with CPU that it used between two waits."""
        seconds = self._charged + self._used()
        self._charged = self._waited = self._inspected = self._sleep = 0.0
        self._times_asleep, self._was_asleep = 0, False
        return seconds

    async def wait(self, limit: float, until: float = math.inf, closely: bool = False) -> Wait:
        """A `limit` of 0 is none. A wait that is interrupted, at `until`, may be taken up again.

        Waiting `closely` costs more, and notices short sleeps.
        """
        limit, process = limit or math.inf, self._process
        while not self._mail.has_frame:
            if process and (self._charged >= limit or self._waited >= max(_MOST_LIMITS * limit, 1)):
                return Wait.LATE
            if trio.current_time() >= until:
                return Wait.INTERRUPTED
            length = min(_LONGEST_SLICE, limit / 10, self._waited / 2 if closely else math.inf)
            length = max(length, _SHORTEST_SLICE)
            started = trio.current_time()
            with trio.move_on_after(length):
                await self._mail.wait(eagerly=until < math.inf and not self._waited)
            self._charge(min(trio.current_time() - started, length))
            if process and self._waited >= self._inspected + _INSPECTION_SECONDS:
                self._inspected = self._waited
                process.inspect()
                if process.breach or process.has_exited():
                    break
        return Wait.OVER

    def _charge(self, length: float) -> None:
        """A frame on its way looks like sleep, so sleep counts once it is seen a few times."""
        used = self._used()
        is_first = not self._waited
        self._charged += used
        self._waited += length
        if self._process is None or used >= length * _BUSY_SHARE:
            is_asleep = False
        elif self._mail.has_frame:
            is_asleep = self._was_asleep
        else:
            is_asleep = is_first or not self._process.waits_for_a_core()
        self._was_asleep = is_asleep
        self._times_asleep += is_asleep and not self._mail.has_frame
        self._sleep += is_asleep * (length - used)
        if self._times_asleep >= _SLICES_ASLEEP:
            self._charged, self._sleep = self._charged + self._sleep, 0

    def _used(self) -> float:
        before, self._cpu = self._cpu, self._process.meter.read() if self._process else 0
        return self._cpu - before
