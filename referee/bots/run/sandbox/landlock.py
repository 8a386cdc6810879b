"""Confinement by Landlock, which needs no namespaces and no privileges.

Landlock says which files a process may open. What a namespace would hide besides is left to
seccomp and the broker.
"""

import ctypes
import os
from pathlib import Path

from landlockpy import AccessFS, AccessNet, Ruleset, Scope, abi_version

from referee.bots.run.program import Launch
from referee.bots.run.sandbox import syscalls

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_READ_FOLDER = _READ_FILE | AccessFS.READ_DIR
_WRITE_FOLDER = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV)
_READABLE_DEVICES = ("/dev/urandom", "/dev/random", "/dev/zero")
_CAPABILITY_VERSION_3 = 0x20080522
_SCOPES_SIGNALS = abi_version() >= 6


def confine(launch: Launch) -> None:
    """Confine this process, between fork and exec."""
    program = launch.program
    with Ruleset(
        handled_net=AccessNet.NONE, scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET
    ) as ruleset:
        for path in (*program.readable, *map(Path, _READABLE_DEVICES)):
            ruleset.allow_path(path, _READ_FOLDER if path.is_dir() else _READ_FILE)
        for path in (*program.writable, launch.scratch):
            ruleset.allow_path(path, _WRITE_FOLDER)
        ruleset.allow_path(
            "/dev/null", AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
        )
        ruleset.restrict()
    if not _SCOPES_SIGNALS:
        syscalls.own_signals_only(os.getpid()).load()
    _drop_capabilities()


def _drop_capabilities() -> None:
    """With no_new_privs set, which Landlock has done, root does not get them back at exec."""
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    if ctypes.CDLL(None, use_errno=True).capset(header, (ctypes.c_uint32 * 6)()):
        raise OSError(ctypes.get_errno(), "capset failed")
