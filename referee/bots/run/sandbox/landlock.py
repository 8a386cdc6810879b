"""Confinement by Landlock and seccomp, which needs no namespaces and no privileges.

Landlock governs connections to unix sockets only in the newest kernels, and a desktop's sockets
run commands for whoever asks. So a bot never connects at all: each unix socket that it asks for
is made by the warden, already connected to the referee, and `connect` does nothing.
"""

import ctypes
import errno
import os
import socket
from contextlib import suppress
from pathlib import Path

from landlockpy import AccessFS, AccessNet, Ruleset, Scope
from seccompy.notify import AddFdFlag, Listener

from referee.bots.run.program import Launch
from referee.bots.run.sandbox import syscalls

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_READ_FOLDER = _READ_FILE | AccessFS.READ_DIR
_WRITE_FOLDER = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV)
_ABOUT_THE_MACHINE = (
    "/proc/self",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/dev/urandom",
    "/dev/random",
    "/dev/zero",
)
_CAPABILITY_VERSION_3 = 0x20080522
_COMMON_RULES = syscalls.common()


def confine(launch: Launch, to_warden: socket.socket) -> None:
    """Confine this process, between fork and exec, and send the warden its requests for sockets."""
    program, is_build = launch.program, launch.socket is None
    with Ruleset(
        handled_net=AccessNet.NONE, scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET
    ) as ruleset:
        for path in (*program.readable, *map(Path, _ABOUT_THE_MACHINE)):
            ruleset.allow_path(path, _READ_FOLDER if path.is_dir() else _READ_FILE)
        for path in (*program.writable, launch.scratch):
            ruleset.allow_path(path, _WRITE_FOLDER)
        ruleset.allow_path(
            "/dev/null", AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
        )
        ruleset.restrict()
        scopes_signals = Scope.SIGNAL in ruleset.scoped
    _drop_capabilities()
    _COMMON_RULES.load()
    rules = syscalls.beside_landlock(os.getpid(), is_build=is_build, scopes_signals=scopes_signals)
    if listener := rules.load():
        socket.send_fds(to_warden, [b"."], [listener.fileno()])


def _drop_capabilities() -> None:
    """With no_new_privs set, which Landlock has done, root does not get them back at exec."""
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    if ctypes.CDLL(None, use_errno=True).capset(header, (ctypes.c_uint32 * 6)()):
        raise OSError(ctypes.get_errno(), "capset failed")


class SocketBroker:
    """Answers one bot's requests for a unix socket."""

    def __init__(self, from_bot: socket.socket, address: Path) -> None:
        _, (descriptor,), _, _ = socket.recv_fds(from_bot, 1, 1)
        self._listener = Listener(descriptor)
        self._address = str(address)

    def fileno(self) -> int:
        return self._listener.fileno()

    def answer(self) -> None:
        with suppress(OSError):  # The bot died while it waited.
            request = self._listener.recv()
            flags = request.args[1]
            with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK) as door:
                if door.connect_ex(self._address):
                    self._listener.respond(request.id, error=errno.ECONNREFUSED)
                    return
                door.setblocking(not flags & socket.SOCK_NONBLOCK)
                self._listener.addfd(
                    request.id,
                    door.fileno(),
                    flags=AddFdFlag.SEND,
                    newfd_flags=flags & os.O_CLOEXEC,
                )

    def close(self) -> None:
        self._listener.close()
