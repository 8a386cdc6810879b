"""The process that starts bots, and outlives its parent for long enough to end them.

It has a single thread and no gRPC, so it may run code between fork and exec, and it is alive for
as long as any bot, so die-with-parent means what it should. Each bot leads a process group. The
warden reaps a bot only when asked to, so until then no other process can come by that group's id.
"""

import ctypes
import os
import resource
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from functools import cached_property
from multiprocessing.reduction import recv_handle
from pathlib import Path
from typing import TYPE_CHECKING

from referee.bots.run.program import Launch
from referee.bots.run.removal import remove_folder
from referee.bots.run.sandbox import Sandbox
from referee.bots.run.waiting import Waiter
from referee.children import Link, link_to_parent

if TYPE_CHECKING:
    from referee.bots.run.sandbox.figures import Figures

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_OPEN_FILES = 4096
_SPARE_TASKS = 8192


class Warden:
    def __init__(self, link: Link, folder: Path) -> None:
        self._link, self._folder = link, folder
        self._bots: dict[int, tuple[subprocess.Popen[bytes], ExitStack]] = {}
        """Each with what is to be closed once it has ended."""
        self._waiter = Waiter()
        self._waiter.watch(link.fileno(), self._answer)

    def serve(self) -> None:
        while True:
            self._waiter.step()

    def end_all(self) -> None:
        for pid in list(self._bots):
            self._stop(pid)
        # A bot with no sandbox can leave its group. Its orphans come to us.
        import psutil

        while strays := psutil.Process().children(recursive=True):
            for stray in strays:
                with suppress(psutil.Error):
                    stray.kill()
            psutil.wait_procs(strays, timeout=1)

    @cached_property
    def _figures(self) -> "Figures":
        from referee.bots.run.sandbox.figures import Figures

        return Figures(self._folder / "figures")

    def _answer(self, events: int) -> None:
        """Take a Launch and answer with its pid, or take a pid and answer with its exit status."""
        request = self._link.recv()
        try:
            self._link.send(
                self._start(request) if isinstance(request, Launch) else self._stop(request)
            )
        except (OSError, subprocess.SubprocessError) as error:
            self._link.send(error)

    def _start(self, launch: Launch) -> int:
        program = launch.program
        with ExitStack() as start:
            output = self._receive_descriptor(start)
            stdin = self._receive_descriptor(start) if launch.reads_input else subprocess.DEVNULL
            confinement = None
            if program.sandbox is not Sandbox.NONE:
                from referee.bots.run.sandbox.confinement import Confinement

                confinement = Confinement(launch, self._figures, self._waiter, start)

            def prepare() -> None:
                _set_backstops(launch)
                _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
                if confinement:
                    confinement.enter()

            descriptors = confinement.descriptors if confinement else []
            bot = subprocess.Popen(
                confinement.command if confinement else program.command,
                cwd=program.folder,
                env=launch.variables,
                stdin=stdin,
                stdout=output,
                stderr=output,
                pass_fds=descriptors,
                # None of ours is inheritable, and looking for them can be a brokered call.
                close_fds=bool(descriptors),
                start_new_session=True,
                preexec_fn=prepare,
            )
            lifetime = confinement.broker() if confinement else ExitStack()
            lifetime.callback(remove_folder, launch.scratch.parent)
            self._bots[bot.pid] = bot, lifetime
        return bot.pid

    def _receive_descriptor(self, start: ExitStack) -> int:
        start.callback(os.close, descriptor := recv_handle(self._link))
        os.set_inheritable(descriptor, False)
        return descriptor

    def _stop(self, pid: int) -> int:
        bot, lifetime = self._bots.pop(pid)
        with lifetime:
            with suppress(ProcessLookupError, PermissionError):  # macOS, for a group of zombies
                os.killpg(pid, signal.SIGKILL)
            status = bot.wait()
            with suppress(ChildProcessError):
                while True:
                    os.waitpid(-pid, 0)
        return status


def _set_backstops(launch: Launch) -> None:
    """The limits are enforced by watching, which names the cause. These hold between two looks."""
    backstops = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_FSIZE: launch.largest_file,
    }
    if sys.platform == "linux":
        # RLIMIT_AS would stop Node and Java, which reserve far more than they use.
        backstops[resource.RLIMIT_DATA] = launch.most_memory
        tasks = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
        backstops[resource.RLIMIT_NPROC] = tasks + _SPARE_TASKS
        Path("/proc/self/oom_score_adj").write_text("1000")
    for kind, wanted in backstops.items():
        hard = resource.getrlimit(kind)[1]
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(kind, (limit, limit))


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def main() -> None:
    link = link_to_parent()
    os.set_inheritable(link.fileno(), False)
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        # Not TMPDIR: a socket's path has room for about 100 bytes, and goes into a URL.
        folder = Path(tempfile.mkdtemp(prefix="facedown-", dir="/tmp"))
    except OSError as error:
        link.send(error)
        return
    warden = Warden(link, folder)
    try:
        with suppress(EOFError, ConnectionError):
            link.send(folder)
            warden.serve()
    finally:
        warden.end_all()
        remove_folder(folder)


if __name__ == "__main__":
    main()
