"""File locks that hold among one bot's processes, and that the kernel never hears of."""

import errno
import fcntl
import math
import os
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from referee.bots.run.sandbox.broker.call import Call, Reply, Route, failure
from referee.bots.run.sandbox.rules import equals

_OFD_GETLK, _OFD_SETLK, _OFD_SETLKW = 36, 37, 38
SETTING = (fcntl.F_SETLK, fcntl.F_SETLKW, _OFD_SETLK, _OFD_SETLKW)
COMMANDS = (*SETTING, fcntl.F_GETLK, _OFD_GETLK)

_REQUEST = struct.Struct("hhqqi")
_KINDS = {fcntl.LOCK_SH: fcntl.F_RDLCK, fcntl.LOCK_EX: fcntl.F_WRLCK, fcntl.LOCK_UN: fcntl.F_UNLCK}
_FLOCK_BYTE = -1  # `flock` and record locks do not meet, so it takes a byte that they cannot.
_MOST_LOCKS = 256


@dataclass(frozen=True)
class _Lock:
    process: int
    descriptor: int
    is_of_descriptor: bool
    """Whether its owner is the descriptor, and not the whole process."""
    file: tuple[int, int] | None
    kind: int
    start: int
    end: float

    @property
    def owner(self) -> tuple[int, int | None]:
        return self.process, self.descriptor if self.is_of_descriptor else None

    def overlaps(self, other: "_Lock") -> bool:
        return self.file == other.file and self.start < other.end and other.start < self.end

    def is_open(self) -> bool:
        """The broker is not told of a close or an exit, so it looks when that matters."""
        return _file(self.process, self.descriptor) == self.file

    def outside(self, other: "_Lock") -> Iterator["_Lock"]:
        if self.start < other.start:
            yield replace(self, end=other.start)
        if other.end < self.end:
            yield replace(self, start=int(other.end))


class Locks:
    def __init__(self) -> None:
        self._held: list[_Lock] = []

    def routes(self) -> list[Route]:
        records = [Route("fcntl", self._fcntl, equals(1, command)) for command in COMMANDS]
        return [*records, Route("flock", self._flock)]

    def _flock(self, call: Call) -> Reply:
        kind = _KINDS.get(call.int_arg(1) & ~fcntl.LOCK_NB)
        if kind is None:
            raise failure(errno.EINVAL)
        lock = _lock(call, True, kind, _FLOCK_BYTE, _FLOCK_BYTE + 1)
        # As in the kernel, the old lock goes first, so two readers can both become writers.
        self._set(replace(lock, kind=fcntl.F_UNLCK), waits=False)
        return self._set(lock, waits=not call.int_arg(1) & fcntl.LOCK_NB)

    def _fcntl(self, call: Call) -> Reply:
        descriptor, command, address = call.int_arg(0), call.int_arg(1), call.args[2]
        kind, whence, start, length, _ = _REQUEST.unpack(call.read(address, _REQUEST.size))
        if whence == os.SEEK_CUR:
            start += int(call.descriptor_field(descriptor, "pos"))
        elif whence == os.SEEK_END:
            start += call.link(descriptor).stat().st_size
        start, end = sorted((start, start + length)) if length else (start, math.inf)
        if not 0 <= start < 2**63 or kind not in _KINDS.values():
            raise failure(errno.EINVAL)
        lock = _lock(call, command >= _OFD_GETLK, kind, start, end if end < 2**63 else math.inf)
        if command in SETTING:
            return self._set(lock, waits=command in (fcntl.F_SETLKW, _OFD_SETLKW))
        if rival := self._rival(lock):
            length = 0 if rival.end == math.inf else rival.end - rival.start
            call.write(address, _REQUEST.pack(rival.kind, os.SEEK_SET, rival.start, length, -1))
        else:
            call.write(address, struct.pack("h", fcntl.F_UNLCK))
        return Reply.DONE

    def _set(self, lock: _Lock, waits: bool) -> Reply:
        if lock.kind != fcntl.F_UNLCK and self._rival(lock):
            if waits:
                return Reply.LATER
            raise failure(errno.EAGAIN)
        if len(self._held) >= _MOST_LOCKS:
            self._held = [each for each in self._held if each.is_open()]
        held = [] if lock.kind == fcntl.F_UNLCK else [lock]
        for each in self._held:
            is_changed = each.owner == lock.owner and each.overlaps(lock)
            held += each.outside(lock) if is_changed else [each]
        if len(held) > _MOST_LOCKS:
            raise failure(errno.ENOLCK)
        self._held = held
        return Reply.DONE

    def _rival(self, lock: _Lock) -> _Lock | None:
        for each in list(self._held):
            excludes = fcntl.F_WRLCK in (each.kind, lock.kind)
            if excludes and each.owner != lock.owner and each.overlaps(lock):
                if each.is_open():
                    return each
                self._held.remove(each)
        return None


def _lock(call: Call, is_of_descriptor: bool, kind: int, start: int, end: float) -> _Lock:
    descriptor = call.int_arg(0)
    if not (file := _file(call.process, descriptor)):
        raise failure(errno.EBADF)
    return _Lock(call.process, descriptor, is_of_descriptor, file, kind, start, end)


def _file(process: int, descriptor: int) -> tuple[int, int] | None:
    try:
        status = Path(f"/proc/{process}/fd/{descriptor}").stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
