"""Changing a file's mode or times, which is allowed only in a process's own folders.

Landlock does not govern these calls, and bubblewrap cannot mount a device read-only.
"""

import errno
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.bots.run.sandbox.broker.call import (
    AT_EMPTY_PATH,
    AT_FDCWD,
    Call,
    Reply,
    Route,
    failure,
    is_within,
    path_to,
    syscall,
)

CALLS = "chmod fchmod fchmodat fchmodat2 utime utimes futimesat utimensat"

_NO_SET_ID = 0o1777
_TIMES = struct.Struct("qqqq")


class Metadata:
    def __init__(self, own: tuple[str, ...]) -> None:
        self._own = own

    def routes(self) -> list[Route]:
        return [Route(name, getattr(self, f"_{name}")) for name in CALLS.split()]

    def _chmod(self, call: Call) -> Reply:
        return self._set_mode(call, AT_FDCWD, call.args[0], call.args[1])

    def _fchmod(self, call: Call) -> Reply:
        return self._set_mode(call, call.int_arg(0), 0, call.args[1])

    def _fchmodat(self, call: Call) -> Reply:
        return self._set_mode(call, call.int_arg(0), call.args[1], call.args[2])

    def _fchmodat2(self, call: Call) -> Reply:
        return self._set_mode(call, call.int_arg(0), *call.args[1:4])

    def _utime(self, call: Call) -> Reply:
        times = None
        if call.args[1]:
            accessed, modified = struct.unpack("qq", call.read(call.args[1], 16))
            times = _TIMES.pack(accessed, 0, modified, 0)
        return self._set_times(call, AT_FDCWD, call.args[0], times)

    def _utimes(self, call: Call) -> Reply:
        return self._set_times(call, AT_FDCWD, call.args[0], _in_nanoseconds(call, call.args[1]))

    def _futimesat(self, call: Call) -> Reply:
        times = _in_nanoseconds(call, call.args[2])
        return self._set_times(call, call.int_arg(0), call.args[1], times)

    def _utimensat(self, call: Call) -> Reply:
        times = call.read(call.args[2], _TIMES.size) if call.args[2] else None
        return self._set_times(call, call.int_arg(0), call.args[1], times, call.args[3])

    def _set_mode(self, call: Call, folder: int, path: int, mode: int, flags: int = 0) -> Reply:
        with self._own_file(call, folder, path, flags) as file:
            file.chmod(mode & _NO_SET_ID)
        return Reply.DONE

    def _set_times(
        self, call: Call, folder: int, path: int, times: bytes | None, flags: int = 0
    ) -> Reply:
        with self._own_file(call, folder, path, flags) as file:
            syscall("utimensat", AT_FDCWD, bytes(file), times, 0)
        return Reply.DONE

    @contextmanager
    def _own_file(self, call: Call, folder: int, path: int, flags: int) -> Iterator[Path]:
        """With no path, `folder` is the file itself."""
        name, flags = (call.text(path), flags) if path else ("", AT_EMPTY_PATH)
        with call.find(name, folder, flags) as found:
            if path_to(found).is_char_device() or not is_within(found, self._own):
                raise failure(errno.EPERM)
            yield path_to(found)


def _in_nanoseconds(call: Call, address: int) -> bytes | None:
    if not address:
        return None
    accessed, micro, modified, modified_micro = _TIMES.unpack(call.read(address, _TIMES.size))
    if not (0 <= micro < 10**6 and 0 <= modified_micro < 10**6):
        raise failure(errno.EINVAL)
    return _TIMES.pack(accessed, micro * 1000, modified, modified_micro * 1000)
