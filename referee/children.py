"""Our own helper processes, each a module with a connection to its parent.

A child has a session of its own, so Ctrl-C reaches only the parent. It learns that the parent is
gone, however that happened, when the connection ends. It is started afresh and never forked,
because grpcio does not survive a fork.
"""

import os
import resource
import subprocess
import sys
from collections.abc import Sequence
from multiprocessing.connection import Connection, Pipe
from typing import Any, TypeAlias

Link: TypeAlias = "Connection[Any, Any]"
Child: TypeAlias = "tuple[subprocess.Popen[bytes], Link]"

JOBS = "referee.jobs"
WORKER = "referee.ladder.play.worker:work"
_MOST_OPEN_FILES = 10_240

_spares: dict[tuple[str, ...], Child] = {}


def spawn_early(*command: str) -> None:
    """Start the child that `spawn` will next return, so that it loads while its parent does."""
    _spares[command] = spawn(*command)


def spawn(*command: str, descriptors: Sequence[int] = ()) -> Child:
    """Run a module, which `command` names with its arguments. It inherits `descriptors`."""
    if spare := _spares.pop(command, None):
        return spare
    ours, theirs = Pipe()
    # A confined bot cannot cache bytecode, and starts twice as fast on what a worker has cached.
    environment = {
        name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
    }
    with theirs:
        # -P keeps the user's folder, which may hold a random.py, off the import path.
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", *command, str(theirs.fileno())],
            stdin=subprocess.DEVNULL,
            stdout=sys.__stderr__,
            env=environment,
            pass_fds=[theirs.fileno(), *descriptors],
            start_new_session=True,
        )
    return child, ours


def link_to_parent() -> Link:
    return Connection(int(sys.argv[-1]))


def allow_many_open_files() -> None:
    """The usual limit, of 1,024, is too few for a worker's bots or a site's visitors."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
