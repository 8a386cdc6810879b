"""Under Landlock, the files that bubblewrap's mounts would give a process.

Those are its own part of /proc, the machine's figures, and a /dev/shm that is its scratch folder.
What it is not shown of /etc and /sys is missing, since programs do without that more gracefully
than they take a refusal. Any other path goes back to the kernel, where Landlock judges it.
"""

import errno
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from referee.bots.run.program import Launch
from referee.bots.run.sandbox.broker.call import AT_FDCWD, Call, Reply, Route, failure, syscall
from referee.bots.run.sandbox.figures import KEPT, Figures

# Not smaps or pagemap, which say whether another process has mapped the same page.
_OF_A_PROCESS = re.compile(
    r"/proc/(self|thread-self|\d+)((?:/task/\d+)?(?:/(?:auxv|cgroup|cmdline|comm|environ|fd|limits"
    r"|maps|mountinfo|mounts|stat|statm|status|task))?)/?"
)
_SHARED_MEMORY = re.compile(r"/dev/shm/([^/]+)")
_OPEN_FLAGS = os.O_ACCMODE | os.O_CREAT | os.O_EXCL | os.O_TRUNC | os.O_APPEND


class Files:
    def __init__(self, launch: Launch, figures: Figures) -> None:
        program = launch.program
        self._scratch, self._empty_folder = launch.scratch, figures.empty_folder
        self._shown = tuple(f"{path}/" for path in (*program.readable, *program.writable))
        self._figures = {
            f"/proc/{name}": path for name, path in figures.stand_ins.items() if name in KEPT
        }

    def routes(self) -> list[Route]:
        return [
            Route("open", lambda call: self._open(call, AT_FDCWD, *call.args[:3])),
            Route("openat", lambda call: self._open(call, call.int_arg(0), *call.args[1:4])),
            Route("link", partial(self._link, old=0, new=1)),
            Route("linkat", partial(self._link, old=1, new=3)),
            Route("unlink", partial(self._unlink, index=0)),
            Route("unlinkat", partial(self._unlink, index=1)),
        ]

    def _open(self, call: Call, folder: int, address: int, flags: int, mode: int) -> Reply:
        path = _path(call, address, folder)
        if stand_in := self._shared_memory(path):
            flags_kept = flags & _OPEN_FLAGS | os.O_NOFOLLOW | os.O_NONBLOCK
            opened = os.open(stand_in, flags_kept, mode & 0o777)
        elif not flags & os.O_ACCMODE and (stand_in := self._in_proc(call, path)):
            opened = os.open(stand_in, os.O_RDONLY)
        elif flags & os.O_PATH or not self._is_missing(path):
            return Reply.ASK_KERNEL
        elif flags & os.O_DIRECTORY and path.startswith("/sys/"):  # It has seen that it is there.
            opened = os.open(self._empty_folder, os.O_RDONLY)
        else:
            raise failure(errno.ENOENT)
        try:
            return call.send(opened, flags)
        finally:
            os.close(opened)

    def _link(self, call: Call, old: int, new: int) -> Reply:
        source, target = (self._shared_memory(_path(call, call.args[n])) for n in (old, new))
        if not (source and target):
            return Reply.ASK_KERNEL
        # Before Python 3.13, `os.link` may follow a symbolic link though it is told not to.
        syscall("linkat", AT_FDCWD, bytes(source), AT_FDCWD, bytes(target), 0)
        return Reply.DONE

    def _unlink(self, call: Call, index: int) -> Reply:
        if not (path := self._shared_memory(_path(call, call.args[index]))):
            return Reply.ASK_KERNEL
        path.unlink()
        return Reply.DONE

    def _is_missing(self, path: str) -> bool:
        is_a_setting = path.startswith(("/etc/", "/sys/"))
        return is_a_setting and not f"{os.path.normpath(path)}/".startswith(self._shown)

    def _shared_memory(self, path: str) -> Path | None:
        name = _SHARED_MEMORY.fullmatch(path)
        return self._scratch / name[1] if name and name[1] not in (".", "..") else None

    def _in_proc(self, call: Call, path: str) -> Path | None:
        """Where the broker finds `path`, if it is a part of /proc that the caller may read."""
        if not (match := _OF_A_PROCESS.fullmatch(path)):
            return self._figures.get(path)
        whose, rest = match.groups()
        if whose == "self":
            return Path(f"/proc/{call.process}{rest}")
        pid = call.thread if whose == "thread-self" else int(whose)
        with suppress(OSError):
            if pid and os.getpgid(pid) == os.getpgid(call.thread):
                return Path(f"/proc/{pid}{rest}")
        return None


def _path(call: Call, address: int, folder: int = AT_FDCWD) -> str:
    """Nothing if it cannot be read, which leaves the kernel to say why."""
    try:
        path = call.text(address)
        return path if folder == AT_FDCWD else call.absolute(path, folder)
    except OSError:
        return ""
