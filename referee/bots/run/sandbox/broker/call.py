"""One system call that waits for the broker, and the ways of looking at its caller."""

import ctypes
import errno
import os
import re
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from seccompy.notify import AddFdFlag, Listener, Notification

from referee.bots.run.sandbox.rules import NUMBERS, Condition

AT_FDCWD, AT_SYMLINK_NOFOLLOW, AT_EMPTY_PATH = -100, 0x100, 0x1000

_LONGEST_PATH = 4096
_RESOLVE_NO_MAGICLINKS, _RESOLVE_IN_ROOT = 0x02, 0x10
_OWN_LINK = re.compile(r"/(?:proc/self|proc/thread-self|dev)/(fd/\d+|exe|cwd)")
_LIBC = ctypes.CDLL(None, use_errno=True)


class Reply(Enum):
    """What a handler returns. To fail the call, it raises OSError."""

    DONE = auto()
    """The call returns 0."""
    SENT = auto()
    """It has been answered with a descriptor."""
    ASK_KERNEL = auto()
    LATER = auto()
    """The handler is called again."""


class Route(NamedTuple):
    name: str
    handler: Callable[["Call"], Reply]
    when: Condition = ()


class Call:
    def __init__(self, listener: Listener, notification: Notification) -> None:
        self.id, self.number = notification.id, notification.nr
        self.thread, self.args = notification.pid, notification.args
        self.made_at = time.monotonic()
        self.socket: socket.socket | None = None
        """Kept for a handler from one try to the next."""
        self._listener = listener

    def close(self) -> None:
        if self.socket:
            self.socket.close()

    @cached_property
    def process(self) -> int:
        return int(self._field("status", "Tgid"))

    def int_arg(self, index: int) -> int:
        return ctypes.c_int(self.args[index]).value

    def read(self, address: int, size: int) -> bytes:
        data = self._read_up_to(address, size)
        if len(data) < size:
            raise failure(errno.EFAULT)
        return data

    def write(self, address: int, data: bytes) -> None:
        memory = self._open_memory()
        try:
            os.pwrite(memory, data, address)
        finally:
            os.close(memory)

    def text(self, address: int) -> str:
        text, end, _ = self._read_up_to(address, _LONGEST_PATH).partition(b"\0")
        if not end:
            raise failure(errno.ENAMETOOLONG)
        return os.fsdecode(text)

    def link(self, descriptor: int) -> Path:
        """A path by which the broker reaches one of the caller's open files."""
        return Path(f"/proc/{self.thread}", "cwd" if descriptor == AT_FDCWD else f"fd/{descriptor}")

    def descriptor_field(self, descriptor: int, name: str) -> str:
        return self._field(f"fdinfo/{descriptor}", name)

    def absolute(self, path: str, folder: int = AT_FDCWD) -> str:
        if not path:
            raise failure(errno.ENOENT)
        return path if path[0] == "/" else f"{self.link(folder).readlink()}/{path}"

    @contextmanager
    def find(self, path: str, folder: int = AT_FDCWD, flags: int = 0) -> Iterator[int]:
        """An O_PATH descriptor for the file that the caller means, among its own mounts."""
        how = os.O_PATH | os.O_CLOEXEC | (os.O_NOFOLLOW if flags & AT_SYMLINK_NOFOLLOW else 0)
        if not path and flags & AT_EMPTY_PATH:
            try:
                found = os.open(self.link(folder), os.O_PATH)
            except FileNotFoundError:
                raise failure(errno.EBADF) from None
        elif own := _OWN_LINK.fullmatch(path):
            found = os.open(f"/proc/{self.thread}/{own[1]}", how)
        else:
            found = self._open_in_root(self.absolute(path, folder), how)
        try:
            yield found
        finally:
            os.close(found)

    def send(self, descriptor: int, flags: int) -> Reply:
        """Answer with a copy of `descriptor`. `flags` may have O_CLOEXEC."""
        self._listener.addfd(
            self.id, descriptor, flags=AddFdFlag.SEND, newfd_flags=flags & os.O_CLOEXEC
        )
        return Reply.SENT

    def send_socket(self, ours: "socket.socket") -> Reply:
        """Answer a call of `socket`."""
        ours.setblocking(not self.args[1] & socket.SOCK_NONBLOCK)
        return self.send(ours.fileno(), self.args[1])

    def replace_socket(self, ours: "socket.socket") -> None:
        """Put `ours` in the place of the socket that is the call's first argument."""
        theirs = self.int_arg(0)
        flags = int(self.descriptor_field(theirs, "flags"), 8)
        ours.setblocking(not flags & os.O_NONBLOCK)
        self._listener.addfd(
            self.id,
            ours.fileno(),
            flags=AddFdFlag.SETFD,
            newfd=theirs,
            newfd_flags=flags & os.O_CLOEXEC,
        )

    def socket_address(self) -> bytes:
        """That of a call of `connect` or `bind`."""
        if not 2 <= self.int_arg(2) <= 128:
            raise failure(errno.EINVAL)
        return self.read(self.args[1], self.int_arg(2))

    def _open_memory(self) -> int:
        memory = os.open(f"/proc/{self.thread}/mem", os.O_RDWR)
        if not self._listener.valid(self.id):  # Its thread's id may be another's by now.
            os.close(memory)
            raise failure(errno.ESRCH)
        return memory

    def _read_up_to(self, address: int, size: int) -> bytes:
        memory = self._open_memory()
        try:
            return os.pread(memory, size, address)
        except (OSError, OverflowError):
            raise failure(errno.EFAULT) from None
        finally:
            os.close(memory)

    def _field(self, file: str, name: str) -> str:
        lines = b"\n" + Path(f"/proc/{self.thread}/{file}").read_bytes()
        return lines.partition(f"\n{name}:\t".encode())[2].partition(b"\n")[0].decode()

    def _open_in_root(self, path: str, flags: int) -> int:
        """The links of /proc are not followed, since ours lead where the caller's could not."""
        root = os.open(f"/proc/{self.thread}/root", os.O_PATH)
        how = (ctypes.c_uint64 * 3)(flags, 0, _RESOLVE_IN_ROOT | _RESOLVE_NO_MAGICLINKS)
        try:
            # A rename anywhere on the machine makes the kernel give up at a "..".
            for _ in range(16):
                try:
                    return syscall("openat2", root, os.fsencode(path), how, ctypes.sizeof(how))
                except BlockingIOError:
                    continue
            raise failure(errno.EAGAIN)
        finally:
            os.close(root)


def failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def syscall(name: str, *arguments: object) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = _LIBC.syscall(ctypes.c_long(NUMBERS[name]), *words)
    if result < 0:
        raise failure(ctypes.get_errno())
    return result


def path_to(descriptor: int) -> Path:
    """A path that leads to the very file that we have open, whatever is renamed meanwhile."""
    return Path(f"/proc/self/fd/{descriptor}")


def folder_prefixes(paths: Iterable[Path]) -> tuple[str, ...]:
    return tuple({f"{form}/" for path in paths for form in (path, path.resolve())})


def is_within(descriptor: int, prefixes: tuple[str, ...]) -> bool:
    return f"{path_to(descriptor).readlink()}/".startswith(prefixes)
