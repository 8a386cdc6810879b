"""The system calls that a confined process may not make, as seccomp filters."""

import errno
import fcntl
import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from seccompy import Action, ArgCmp, CmpOp, Filter, FilterFlag

_CLONE_NEWUSER = 0x10000000
_PR_SET_DUMPABLE = 4
_F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP, _TIOCSTI = 15, 0x8901, 0x8902, 0x5412
_FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR = 0x40086602, 0x401C5820
_KNOWN_CALLS = 467

_NEVER = """
    ptrace process_vm_readv process_vm_writev pidfd_getfd kcmp bpf perf_event_open userfaultfd
    keyctl add_key request_key unshare setns mount syslog shmget shmat shmctl msgget msgsnd msgrcv
    msgctl semget semop semtimedop semctl mq_open mq_unlink
"""
# Programs do without these when told that the kernel lacks them. Their arguments cannot be seen.
_MISSING = "clone3 io_uring_setup"
_ON_OTHER_PROCESSES = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
_ON_METADATA = """
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat
"""
_ON_ATTRIBUTES = """
    setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat
    inotify_add_watch fanotify_mark
"""
_SIGNALS = "tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"


class _Rules(Filter):
    def deny(self, names: str, error: int = errno.EPERM, when: Iterable[ArgCmp] = ()) -> None:
        for name in names.split():
            with suppress(ValueError):  # Not every processor has every call.
                self.errno(name, error, args=when)


def _is(index: int, value: int, mask: int = 0xFFFFFFFF) -> list[ArgCmp]:
    """The kernel reads only the low half of an int argument, so only that may be compared."""
    return [ArgCmp(index, CmpOp.MASKED_EQ, value & mask, mask=mask)]


@cache
def common() -> Filter:
    """For both sandboxes: nothing slips out of the limits' sight, or into the kernel's corners."""
    # Calls newer than these rules do not exist, nor do the x32 aliases of the ones that they deny.
    rules = _Rules(Action.ERRNO | errno.ENOSYS)
    # A bot's process group is how its processes are counted, suspended and killed. Leaving it
    # appears to succeed, so that programs which try it for their children still work.
    rules.deny("setsid setpgid", error=0)
    rules.deny(_NEVER)
    rules.deny(_MISSING, errno.ENOSYS)
    rules.deny("fallocate", errno.EOPNOTSUPP)
    rules.deny("clone", when=_is(0, _CLONE_NEWUSER, mask=_CLONE_NEWUSER))
    rules.deny("prctl", when=_is(0, _PR_SET_DUMPABLE))
    rules.deny("ioctl", when=_is(1, _TIOCSTI))
    for number in range(_KNOWN_CALLS):
        rules.allow(number)
    assert rules.program  # Compiled once here, and not in every child.
    return rules


def beside_landlock(pid: int, *, is_build: bool, scopes_signals: bool) -> Filter:
    """For what a namespace would hide, and Landlock does not."""
    rules = _Rules(flags=FilterFlag.NONE if is_build else FilterFlag.NEW_LISTENER)
    rules.deny(_ON_OTHER_PROCESSES, when=[ArgCmp(0, CmpOp.NE, 0)])
    rules.deny("setpriority ioprio_set")
    rules.deny(_ON_ATTRIBUTES, errno.EOPNOTSUPP)
    for request in (_FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR, _FIOSETOWN, _SIOCSPGRP):
        rules.deny("ioctl", when=_is(1, request))
    # Of a pair of datagram sockets, either can send to any address.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        rules.deny("socketpair", when=_is(1, kind, mask=0xF))

    if is_build:
        rules.deny("socket", errno.EACCES, when=_is(0, socket.AF_UNIX))
    else:
        rules.deny(_ON_METADATA)
        rules.notify("socket", args=_is(0, socket.AF_UNIX))
        rules.deny("socket", errno.EAFNOSUPPORT)
        rules.deny("connect", error=0)

    if not scopes_signals:
        for target in (0, pid, -pid):
            rules.allow("kill", args=_is(0, target))
        rules.allow("tgkill", args=_is(0, pid))
        rules.deny(f"kill tgkill {_SIGNALS}")
        for command in (fcntl.F_SETOWN, _F_SETOWN_EX):
            rules.deny("fcntl", when=_is(1, command))
    return rules
