"""Running an async function in a process of its own, which ends when its parent does.

Threads would not do. Playing, rating and checking all keep the interpreter's lock, and a page gives
that lock up, and must wait for it again, at every row that it reads from SQLite.
"""

import math
import os
import pkgutil
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import trio

from referee.children import JOBS, Link, link_to_parent, spawn
from referee.errors import RefereeFault

_SECONDS_TO_LEAVE = 4


class Job:
    """A parent's hold on a job, which runs `function(parent, *arguments)`."""

    def __init__(
        self, purpose: str, function: str, *arguments: object, descriptors: Sequence[int] = ()
    ) -> None:
        """`function` is "module:name", and `purpose` completes "the process that"."""
        self._process, self._link = spawn(JOBS, function, descriptors=descriptors)
        self._purpose = purpose
        self.send(arguments)

    def send(self, message: object) -> None:
        with suppress(ConnectionError):  # `receive` says so.
            self._link.send(message)

    async def receive(self) -> Any:
        """The job's next message. One that is a RefereeFault is raised."""
        await trio.lowlevel.wait_readable(self._link.fileno())
        try:
            message = self._link.recv()
        except (EOFError, OSError):
            message = RefereeFault(f"The process that {self._purpose} has ended early.")
        if isinstance(message, RefereeFault):
            raise message
        return message

    async def close(self, patiently: bool = False) -> None:
        """Return once it has gone. It is cancelled, unless it is left to end by itself."""
        if not patiently:
            self._link.close()
        with trio.move_on_after(_SECONDS_TO_LEAVE + 1, shield=True), self._link:
            while self._process.poll() is None:
                await trio.sleep(0.005)
        self._process.kill()
        self._process.wait()


@asynccontextmanager
async def open_job(
    purpose: str,
    function: Callable[..., Awaitable[None]],
    *arguments: object,
    descriptors: Sequence[int] = (),
) -> AsyncIterator[Job]:
    name = f"{function.__module__}:{function.__name__}"
    job = Job(purpose, name, *arguments, descriptors=descriptors)
    try:
        yield job
    finally:
        await job.close()


class Parent:
    """A job's hold on its parent."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._arriving, self.messages = trio.open_memory_channel[Any](math.inf)

    def send(self, message: object) -> None:
        with suppress(OSError):  # The job is being cancelled.
            self._link.send(message)

    async def run(self, function: Callable[..., Awaitable[None]]) -> None:
        token, life = trio.lowlevel.current_trio_token(), trio.CancelScope()

        def listen() -> None:
            """On a thread, so that even a job that never awaits cannot outlive its parent."""
            with suppress(EOFError, OSError, trio.RunFinishedError):
                while True:
                    token.run_sync_soon(self._arriving.send_nowait, self._link.recv())
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(life.cancel)
            time.sleep(_SECONDS_TO_LEAVE)
            os._exit(1)

        threading.Thread(target=listen, daemon=True).start()
        with life:
            await function(self, *await self.messages.receive())


if __name__ == "__main__":
    trio.run(Parent(link_to_parent()).run, pkgutil.resolve_name(sys.argv[1]))
    os._exit(0)  # It has cleaned up, and gRPC's threads are not worth waiting for.
