"""The owner of a set of bot processes. None of them outlives `open_supervisor`."""

import errno
import os
import shlex
import sys
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from multiprocessing.reduction import send_handle
from pathlib import Path
from typing import Any

import trio

from referee.bots.run.limits import Limits
from referee.bots.run.process import Process
from referee.bots.run.program import Launch, Program, Role
from referee.bots.run.usage import census
from referee.children import Link, allow_many_open_files, spawn
from referee.errors import RefereeFault
from referee.sizes import GIB
from referee.tasks import open_nursery

_WATCH_SECONDS = 0.25
_BUILD_WATCH_SECONDS = 2.0
_LOOKS_IN_A_ROTATION = 8
_USUAL_GROUP = 3  # A bot, and two of bubblewrap's.
_BOTS_OWN_ERRORS = (
    errno.ENOENT,
    errno.EACCES,
    errno.ENOEXEC,
    errno.ENOTDIR,
    errno.ELOOP,
    errno.E2BIG,
)


class Unrunnable(Exception):
    """A bot's own command or folder is at fault. The message follows the bot's name."""


class Supervisor:
    def __init__(self, warden: Link, nursery: trio.Nursery) -> None:
        self._warden, self._nursery = warden, nursery
        self._folder: Path = self._reply()
        self._processes: deque[Process] = deque()
        self._period = _WATCH_SECONDS

    def make_folder(self) -> Path:
        """A folder for one process's socket and scratch files, which is removed when it stops."""
        return Path(tempfile.mkdtemp(dir=self._folder))

    def start(
        self,
        program: Program,
        limits: Limits,
        folder: Path,
        show: Callable[[bytes], None],
        socket: Path | None = None,
        variables: Mapping[str, str] = {},
        reads_input: bool = False,
    ) -> Process:
        scratch = folder / "scratch"
        scratch.mkdir()
        home = program.environment.get("HOME", str(scratch))
        variables = {**program.environment, **variables, "HOME": home, "TMPDIR": str(scratch)}
        if "/bin/sh" in program.command:  # Java reads neither of those.
            variables["JAVA_TOOL_OPTIONS"] = shlex.join(
                [f"-Duser.home={home}", f"-Djava.io.tmpdir={scratch}"]
            )
        # Threads' stacks and runtimes' reserves count against the backstop but are not memory.
        launch = Launch(
            program,
            scratch,
            socket,
            variables,
            2 * limits.memory + 3 * GIB,
            2 * limits.scratch,
            reads_input,
        )

        output, theirs = os.pipe()
        try:
            pid = self._ask(launch, theirs, *[sys.stdin.fileno()] if reads_input else [])
        except BaseException:
            os.close(output)
            raise
        finally:
            os.close(theirs)
        process = Process(pid, limits, [scratch, *program.writable], partial(self._ask, pid))
        self._processes.append(process)
        self._nursery.start_soon(process.read_output, output, show, not reads_input)
        if program.role is Role.BUILD:
            self._period = _BUILD_WATCH_SECONDS
        return process

    async def watch(self) -> None:
        """Look at a few processes at a time, in rotation, and at once at any that multiplies."""
        sizes: dict[int, int] = {}
        while True:
            await trio.sleep(self._period)
            groups = census()
            self._processes = deque(process for process in self._processes if not process.stopped)
            due = [
                p for p in self._processes if len(groups[p.pid]) > sizes.get(p.pid, _USUAL_GROUP)
            ]
            awake = [process for process in self._processes if not process.suspended]
            due += awake[: 1 + len(awake) // _LOOKS_IN_A_ROTATION]
            due += [p for p in self._processes if p.suspended][:1]
            sizes = {process.pid: len(groups[process.pid]) for process in self._processes}
            for process in dict.fromkeys(due):
                process.inspect(groups[process.pid])
                self._processes.remove(process)
                self._processes.append(process)

    def _ask(self, request: Launch | int, *descriptors: int) -> Any:
        try:
            self._warden.send(request)
            for descriptor in descriptors:
                send_handle(self._warden, descriptor, 0)
        except ConnectionError:
            pass  # The reply says so.
        return self._reply()

    def _reply(self) -> Any:
        try:
            reply = self._warden.recv()
        except (EOFError, ConnectionError):
            raise RefereeFault("The process that starts the bots was killed.") from None
        if isinstance(reply, OSError) and reply.errno in _BOTS_OWN_ERRORS:
            raise Unrunnable(f"could not be run: {reply}")
        if isinstance(reply, Exception):
            raise RefereeFault(f"A bot's process could not be started: {reply}")
        return reply


@asynccontextmanager
async def open_supervisor() -> AsyncIterator[Supervisor]:
    allow_many_open_files()
    warden, link = spawn("referee.bots.run.warden")
    with warden, link:  # Closing the link ends every bot, and then the warden.
        async with open_nursery() as nursery:
            supervisor = Supervisor(link, nursery)
            nursery.start_soon(supervisor.watch)
            yield supervisor
            nursery.cancel_scope.cancel()
