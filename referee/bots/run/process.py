"""One running bot: its output, its limits, and its end."""

import os
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import trio

from referee.bots.run.cores import keep_to, strays_from, usable_cores
from referee.bots.run.limits import Limits
from referee.bots.run.meter import Meter
from referee.bots.run.usage import Usage, census, has_exited, is_runnable, measure

_OUTPUT_KEPT = 16 * 1024
_EXIT_LOOK_SECONDS = 0.02
_LONGEST_LAST_WORDS = 6000

# The share of a core that a process may burn with no open turn, as a JIT or a collector will.
_IDLE_SHARE = 0.25
_IDLE_ALLOWANCE = 0.03
_RESTLESS_SECONDS = 5.0
_UNUSED_SECONDS = 1.0
_PINNING_ROUNDS = 8


class Ending(NamedTuple):
    status: int
    by_itself: bool

    def __str__(self) -> str:
        # bubblewrap and shells pass a signal on as 128 plus its number.
        number = -self.status if self.status < 0 else self.status - 128
        if number in list(signal.Signals):
            return f"was killed by {signal.Signals(number).name}"
        return f"exited with status {self.status}"


class Process:
    """A bot's whole process group. It counts as busy from its start until it is told to `rest`."""

    def __init__(
        self, pid: int, limits: Limits, folders: Sequence[Path], reap: Callable[[], int]
    ) -> None:
        self.pid = pid
        self.breach = ""
        """The limit that it exceeded and was killed for."""
        self.peak_memory = 0
        self.suspended = False
        self.meter = Meter(pid)
        self._output_ended = trio.Event()
        self._limits, self._folders, self._reap = limits, folders, reap
        self._output = b""
        self._cores: list[int] = []
        self._ending: Ending | None = None
        self._busy = True
        self._changed_at = self._looked_at = time.monotonic()
        self._busy_time = self._cpu = self._restless_until = 0.0

    @property
    def stopped(self) -> bool:
        return self._ending is not None

    async def read_output(
        self, descriptor: int, show: Callable[[bytes], None], by_line: bool
    ) -> None:
        """`by_line` holds an unfinished line back, so that the seats' lines do not mix."""
        held = b""
        async with trio.lowlevel.FdStream(descriptor) as pipe:
            async for output in pipe:
                self._output = (self._output + output)[-_OUTPUT_KEPT:]
                held += output
                if (
                    end := held.rfind(b"\n") + 1
                    if by_line and len(held) < _OUTPUT_KEPT
                    else len(held)
                ):
                    show(held[:end])
                    held = held[end:]
        if held:
            show(held + b"\n")
        self._output_ended.set()

    def last_words(self, lines: int = 25) -> str:
        text = "\n".join(self._output.decode(errors="replace").splitlines()[-lines:])
        return text[-_LONGEST_LAST_WORDS:].rstrip()

    def settle(self) -> None:
        """It has started, on whichever core was free. From now on it runs where we do."""
        self._cores = usable_cores()
        self._pin()

    def work(self) -> None:
        """It has turns to answer."""
        self._busy, self._changed_at = True, time.monotonic()
        if self.suspended:
            self._signal(signal.SIGCONT)
            self.suspended = False

    def rest(self) -> None:
        """It has no open turn. One that has lately burnt CPU without one is suspended at once."""
        now = time.monotonic()
        self._busy_time += now - max(self._changed_at, self._looked_at)
        self._busy, self._changed_at = False, now
        if now < self._restless_until:
            self._suspend()

    def pause(self) -> None:
        """Another bot needs the core. `work` lets it go on."""
        self.rest()
        self._suspend()

    def waits_for_a_core(self) -> bool:
        """Whether it would run if it could. Children that come and go use CPU that is never
        metered, so a bot that has those is not taken to be waiting."""
        pids = census()[self.pid]
        return not self.meter.follow(pids) and is_runnable(pids)

    def has_exited(self) -> bool:
        return self.stopped or has_exited(self.pid)

    def inspect(self, pids: Sequence[int] | None = None) -> Usage:
        """Measure it, kill it if it is over a limit, and suspend it if it should be at rest."""
        pids = census()[self.pid] if pids is None else pids
        usage = measure(pids, self._folders, self._limits)
        has_changed = self.meter.follow(pids)
        self.meter.raise_to(usage.cpu)
        if self._cores and strays_from(self._cores, pids):
            self._pin()
        self.peak_memory = max(self.peak_memory, usage.memory)
        if usage.breach and not self.breach:
            self.breach = usage.breach
            self._signal(signal.SIGKILL)

        now = time.monotonic()
        busy = self._busy_time + self._busy * (now - max(self._changed_at, self._looked_at))
        idle = now - self._looked_at - busy
        allowed = busy + idle * _IDLE_SHARE + _IDLE_ALLOWANCE
        if usage.cpu - self._cpu > allowed or (has_changed and self._cpu):
            self._restless_until = now + _RESTLESS_SECONDS
        self._cpu, self._busy_time, self._looked_at = usage.cpu, 0.0, now
        # An unused one is suspended too, so that it need hardly be watched.
        if not self._busy and (
            now < self._restless_until or now > self._changed_at + _UNUSED_SECONDS
        ):
            self._suspend()
        return usage

    async def exit(self) -> None:
        """Return once its first process has ended. That is not our child, so we can only look."""
        while not self.has_exited():
            await trio.sleep(_EXIT_LOOK_SECONDS)

    async def stop(self, patience: float = 0) -> Ending:
        """End it, after waiting so many seconds for it to end by itself."""
        if patience:
            self.work()
            with trio.move_on_after(patience):
                await self.exit()
        if self._ending is None:
            by_itself = has_exited(self.pid)
            self._ending = Ending(self._reap(), by_itself)
        with trio.move_on_after(1):
            await self._output_ended.wait()
        return self._ending

    def _pin(self) -> None:
        """It is stopped meanwhile, or a thread could start another and end before its turn came.

        A stop takes a moment to reach every thread, so there may be several rounds.
        """
        self._signal(signal.SIGSTOP)
        for _ in range(_PINNING_ROUNDS):
            keep_to(self._cores, census()[self.pid])
            if not strays_from(self._cores, census()[self.pid]):
                break
        if not self.suspended:
            self._signal(signal.SIGCONT)

    def _suspend(self) -> None:
        self._signal(signal.SIGSTOP)
        self.suspended = True

    def _signal(self, number: signal.Signals) -> None:
        if not self.stopped:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, number)
