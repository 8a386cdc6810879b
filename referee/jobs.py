"""Running a job in a process of its own, which ends when its parent does.

Threads would not do. Rating, checking and scheduling all keep the interpreter's lock, and a page
gives that lock up, and must wait for it again, at every row that it reads from SQLite.
"""

import math
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import trio

from referee.children import Link, link_to_parent, spawn
from referee.errors import RefereeFault
from referee.tasks import open_nursery

_SECONDS_TO_LEAVE = 5


class Child:
    """A parent's hold on a job."""

    def __init__(self, link: Link, purpose: str) -> None:
        self.link, self._purpose = link, purpose

    def send(self, message: object) -> None:
        with suppress(ConnectionError):  # `receive` says so.
            self.link.send(message)

    async def receive(self) -> Any:
        try:
            return await _receive(self.link)
        except (EOFError, OSError):
            raise RefereeFault(f"The process that {self._purpose} has ended early.") from None


class Parent:
    """A job's hold on its parent."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._arriving, self.messages = trio.open_memory_channel[Any](math.inf)

    def send(self, message: object) -> None:
        with suppress(ConnectionError):  # `outlast` ends the job.
            self.link.send(message)

    async def outlast(self, job: Callable[[], Awaitable[None]]) -> None:
        """Run `job`, and cancel it if the parent goes."""

        async def listen() -> None:
            with suppress(EOFError, OSError):
                while True:
                    self._arriving.send_nowait(await _receive(self.link))
            nursery.cancel_scope.cancel()

        async with open_nursery() as nursery:
            nursery.start_soon(listen)
            await job()
            nursery.cancel_scope.cancel()


@asynccontextmanager
async def open_child(
    purpose: str, job: Callable[..., Awaitable[None]], *arguments: object
) -> AsyncIterator[Child]:
    """Run `job(parent, *arguments)`. `purpose` completes "the process that"."""
    process, link = spawn(__name__)
    try:
        with link:
            child = Child(link, purpose)
            child.send((job, arguments))
            yield child
    finally:
        with trio.CancelScope(shield=True), suppress(subprocess.TimeoutExpired):
            await trio.to_thread.run_sync(process.wait, _SECONDS_TO_LEAVE)
        process.kill()
        process.wait()


async def _receive(link: Link) -> Any:
    await trio.lowlevel.wait_readable(link.fileno())
    return link.recv()


def _work(link: Link) -> None:
    try:
        job, arguments = link.recv()
    except EOFError:
        return
    parent = Parent(link)
    trio.run(parent.outlast, lambda: job(parent, *arguments))


if __name__ == "__main__":
    _work(link_to_parent())
