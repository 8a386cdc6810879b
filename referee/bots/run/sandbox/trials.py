"""Finding out what works here by trying it: a kernel may have a feature and still refuse it.

Each trial gives the obstacle, or nothing. Landlock and seccomp bind only the thread that asks for
them, so they are tried on one that then ends.
"""

import errno
import os
import platform
import re
import shutil
import stat
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Thread

from referee.bots.run.sandbox import Sandbox

_PROCESSORS = ("x86_64", "aarch64")
# Before version 3 (Linux 6.2), Landlock lets a process truncate any file that it can name.
_OLDEST_LANDLOCK = 3
# The first in which a broker can answer a call with a descriptor.
_OLDEST_BROKERED_LINUX = (5, 14)


def try_bubblewrap() -> str:
    if not shutil.which("bwrap"):
        return "is not installed"
    if platform.machine() not in _PROCESSORS:
        return "has no filter for this processor"
    command = "bwrap --unshare-all --cap-drop ALL --ro-bind / / --proc /proc --dev /dev true"
    trial = subprocess.run(command.split(), capture_output=True, text=True, errors="replace")
    return f"is blocked ({' '.join(trial.stderr.split())})" if trial.returncode else ""


def try_landlock() -> str:
    import landlockpy

    def restrict() -> None:
        with landlockpy.Ruleset() as ruleset:
            ruleset.restrict()

    if error := _error_on_a_thread(restrict):
        return f"is refused by the kernel ({error.strerror or error})"
    if landlockpy.abi_version() < _OLDEST_LANDLOCK:
        return "needs Linux 6.2 or later"
    why = try_broker(Sandbox.LANDLOCK)
    return why and f"cannot be used, since {why}"


@cache
def try_broker(sandbox: Sandbox) -> str:
    """Whether the warden can answer a confined process's system calls."""
    if tuple(map(int, re.findall(r"\d+", platform.release())[:2])) < _OLDEST_BROKERED_LINUX:
        return "Linux is older than 5.14"
    if platform.machine() not in _PROCESSORS:
        return "there is no filter for this processor"
    bwrap = sandbox is Sandbox.BUBBLEWRAP and shutil.which("bwrap")
    if bwrap and Path(bwrap).stat().st_mode & stat.S_ISUID:
        return "bwrap is setuid"

    from seccompy import Filter, FilterFlag

    def listen() -> None:
        if listener := Filter(flags=FilterFlag.NEW_LISTENER).load():
            listener.close()

    if error := _error_on_a_thread(listen):
        if error.errno == errno.EBUSY:
            return "the seccomp listener is taken, as it can be on WSL 2"
        return f"a seccomp listener is refused ({error.strerror or error})"
    with subprocess.Popen(["/bin/sh", "-c", "read _"], stdin=subprocess.PIPE) as child:
        try:
            os.close(os.open(f"/proc/{child.pid}/mem", os.O_RDWR))
        except OSError:
            return "a process may not read its child's memory (see kernel.yama.ptrace_scope)"
    return ""


def _error_on_a_thread(action: Callable[[], None]) -> OSError | None:
    errors: list[OSError] = []

    def attempt() -> None:
        try:
            action()
        except OSError as error:
            errors.append(error)

    thread = Thread(target=attempt)
    thread.start()
    thread.join()
    return errors[0] if errors else None
