"""A clock that charges a bot only for time that was its own.

The wait is cut into slices. A slice in which the bot could run costs the CPU time that it got, so
waiting for a core is free. One in which it slept costs the slice's planned length, so a referee
that was late, or stopped, costs it nothing more.
"""

import time

import trio

from referee.arena.stream import Stream
from referee.bots.run.process import Process
from referee.bots.run.usage import census, has_exited, is_runnable

_LONGEST_SLICE = 0.25  # Looking at a process takes milliseconds.
_SLICES_IN_A_LIMIT = 10
_CPU_TICK = 0.01
# However starved it is, a bot cannot hold up the ladder for more limits than this.
_MOST_LIMITS = 10


async def arrives_in_time(stream: Stream, process: Process | None, limit: float) -> bool:
    """Wait for a frame or the bot's end. A `limit` of 0 is none."""
    if process is None:
        await stream.wait()
        return True
    length = min(limit / _SLICES_IN_A_LIMIT, _LONGEST_SLICE) or _LONGEST_SLICE
    charged = waited = 0.0
    cpu = None
    while not limit or (charged < limit and waited < _MOST_LIMITS * limit):
        started = time.monotonic()
        with trio.move_on_after(length):
            await stream.wait()
        if stream.inbox:
            return True
        pids = census()[process.pid]
        earlier, cpu = cpu, process.inspect(pids).cpu
        if process.breach or has_exited(process.pid):
            return True
        waited += length
        if earlier is None or not is_runnable(pids):
            charged += length
        else:
            # The kernel counts in ticks, so one slice may be billed for a little of the last.
            charged += max(0, min(cpu - earlier, time.monotonic() - started + _CPU_TICK))
    return bool(stream.inbox)
