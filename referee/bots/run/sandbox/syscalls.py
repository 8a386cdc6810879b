"""The system calls that a confined process may make.

A call that is not listed does not exist (ENOSYS), which programs take for an old kernel and do
without. A call that a broker answers is permitted here, since a refusal would come first.
"""

import errno
import fcntl
import socket
from functools import cache

from referee.bots.run.program import Role
from referee.bots.run.sandbox import Sandbox
from referee.bots.run.sandbox.broker import futexes, locks, metadata
from referee.bots.run.sandbox.rules import Rules, allow_list, equals, has, lacks

_ON_DESCRIPTORS = """
    read write readv writev pread64 pwrite64 preadv pwritev lseek close dup dup2 dup3 pipe pipe2
    sendfile copy_file_range fsync fdatasync ftruncate getdents getdents64 memfd_create
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
"""
# The mounts, or Landlock, say which paths.
_ON_PATHS = """
    open openat creat access faccessat faccessat2 stat lstat fstat newfstatat statx statfs fstatfs
    readlink readlinkat getcwd chdir fchdir umask truncate mkdir mkdirat rmdir mknod mknodat
    rename renameat renameat2 link linkat symlink symlinkat unlink unlinkat
"""
_ON_MEMORY = """
    brk mmap munmap mremap mprotect msync membarrier pkey_alloc pkey_free pkey_mprotect
    map_shadow_stack mseal
"""
_ON_ITSELF = """
    fork vfork execve execveat exit exit_group wait4 waitid arch_prctl set_tid_address
    set_robust_list rseq restart_syscall getpid getppid gettid getpgrp getpgid getsid getuid geteuid
    getgid getegid getresuid getresgid getgroups capget setuid setgid setreuid setregid setresuid
    setresgid getrlimit setrlimit getrusage times getpriority getcpu sched_yield sched_getaffinity
    sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max
    uname sysinfo getrandom
"""
_ON_TIME = """
    time gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep pause alarm getitimer
    setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
"""
# The namespace, or Landlock, says whom it may signal.
_ON_SIGNALS = """
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo
"""
_ON_SOCKETS = """
    connect bind listen accept accept4 shutdown getsockname getpeername setsockopt getsockopt
    sendto sendmsg sendmmsg recvfrom recvmsg recvmmsg
"""
_FOR_BUILDS_ONLY = """
    futex flock openat2 preadv2 pwritev2 splice tee madvise mincore sync_file_range
    pidfd_open pidfd_send_signal
"""
_ON_ATTRIBUTES = """
    getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
"""

# Not leases, F_NOTIFY, write hints or pipe sizes, which two readers share, nor a signal's target.
_FCNTL_COMMANDS = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD),
    *(fcntl.F_GETFL, fcntl.F_SETFL, *locks.COMMANDS),
    *(1033, 1034),  # F_ADD_SEALS, F_GET_SEALS
)
_IOCTL_REQUESTS = (
    *(0x541B, 0x5421, 0x5450, 0x5451),  # FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
    # For a debugger's terminal: TCGETS, TCSETS, TCSETSW, TCSETSF, TCGETS2 and its three, and
    # TIOCGWINSZ.
    *(0x5401, 0x5402, 0x5403, 0x5404, 0x802C542A, 0x402C542B, 0x402C542C, 0x402C542D, 0x5413),
)
# Not PR_SET_DUMPABLE, which would hide a process from the limits, nor a filter of its own.
_PRCTL_OPTIONS = (
    *(1, 2, 3, 15, 16),  # PR_SET_PDEATHSIG, PR_GET_PDEATHSIG, PR_GET_DUMPABLE, its name
    *(23, 29, 30, 38, 39),  # PR_CAPBSET_READ, timer slack, no_new_privs
    *(50, 51, 55, 56, 63, 64),  # Arm's vector lengths and tagged addresses
    0x41555856,  # PR_GET_AUXV
)
# Not the advice that loads or evicts a file's pages, which every reader shares.
_MEMORY_ADVICE = (
    *(4, 8, 9),  # MADV_DONTNEED, MADV_FREE, MADV_REMOVE
    *(10, 11, 18, 19),  # what a fork inherits
    *(14, 15, 16, 17),  # huge pages and core dumps
)
_ACCESS_PATTERNS = (0, 1, 2, 3)  # MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED
_CLONE_FILES, _CLONE_THREAD, _CLONE_NAMESPACES = 0x400, 0x10000, 0x7E020000
_CLOSE_RANGE_UNSHARE = 2
_SO_COOKIE, _SO_NETNS_COOKIE, _SO_PASSPIDFD, _SO_PEERPIDFD = 57, 71, 76, 77
_SOCKET_KIND = 0xF


@cache
def allowed(sandbox: Sandbox, role: Role, *, is_brokered: bool, is_kept_public: bool) -> Rules:
    """`is_kept_public` is whether a broker makes a build's connections."""
    rules = allow_list(errno.ENOSYS)
    if role is Role.BOT:
        _share_nothing(rules, is_brokered)
    else:
        rules.permit(_FOR_BUILDS_ONLY)
    _limit_sockets(rules, sandbox, role, is_kept_public)
    _stay_in_sight(rules)
    rules.permit_values("fcntl", 1, _FCNTL_COMMANDS, errno.EINVAL)
    rules.permit_values("ioctl", 1, _IOCTL_REQUESTS, errno.ENOTTY)
    rules.permit_values("prctl", 0, _PRCTL_OPTIONS, errno.EINVAL)
    rules.refuse(f"fallocate {_ON_ATTRIBUTES}", errno.EOPNOTSUPP)
    rules.ignore("fadvise64 readahead chown fchown lchown fchownat")
    for names in (_ON_DESCRIPTORS, _ON_PATHS, _ON_MEMORY, _ON_ITSELF, _ON_TIME, _ON_SIGNALS):
        rules.permit(names)
    rules.permit(f"{_ON_SOCKETS} {metadata.CALLS}")
    if sandbox is Sandbox.LANDLOCK:
        rules.permit_values("prlimit64", 0, [0], errno.EPERM)
    else:
        rules.permit("prlimit64")
    assert rules.program  # Compiled once here, and not in every child.
    return rules


def own_signals_only(pid: int) -> Rules:
    """For a Landlock that cannot scope signals, which is any before Linux 6.12."""
    rules = Rules()
    rules.permit_values("kill", 0, (0, pid, -pid), errno.EPERM)
    rules.permit_values("tgkill", 0, [pid], errno.EPERM)
    rules.refuse("tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal", errno.EPERM)
    return rules


def _share_nothing(rules: Rules, is_brokered: bool) -> None:
    if is_brokered:
        rules.permit("futex", has(1, futexes.PRIVATE))
        for operation in futexes.WAITS:
            rules.permit("futex", equals(1, operation, futexes.OPERATION))
        for operation in futexes.WAKES:
            rules.ignore("futex", equals(1, operation, futexes.OPERATION))
        rules.permit("flock")
    else:
        rules.permit("futex")
        rules.ignore(f"flock {metadata.CALLS}")
        for command in locks.SETTING:
            rules.ignore("fcntl", equals(1, command))
    for advice in _ACCESS_PATTERNS:
        rules.ignore("madvise", equals(2, advice))
    rules.permit_values("madvise", 2, _MEMORY_ADVICE, errno.EINVAL)
    # These give numbers that the kernel counts up for the whole machine.
    for option in (_SO_COOKIE, _SO_NETNS_COOKIE, _SO_PASSPIDFD, _SO_PEERPIDFD):
        rules.refuse("getsockopt setsockopt", errno.ENOPROTOOPT, equals(2, option))


def _limit_sockets(rules: Rules, sandbox: Sandbox, role: Role, is_kept_public: bool) -> None:
    if sandbox is Sandbox.LANDLOCK:
        # Of a pair of datagram sockets, either can send to any address.
        for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
            rules.refuse("socketpair", errno.EPERM, equals(1, kind, _SOCKET_KIND))
    rules.permit_values("socketpair", 0, [socket.AF_UNIX], errno.EAFNOSUPPORT)

    internet = (socket.AF_INET, socket.AF_INET6)
    families: tuple[int, ...] = (*internet, socket.AF_NETLINK)
    if role is Role.BOT:
        families = (socket.AF_UNIX,)
    elif is_kept_public:
        families = ()
        for family in internet:
            rules.permit("socket", equals(0, family) + equals(1, socket.SOCK_DGRAM, _SOCKET_KIND))
            stream = equals(0, family) + equals(1, socket.SOCK_STREAM, _SOCKET_KIND)
            for protocol in (0, socket.IPPROTO_TCP):
                rules.permit("socket", stream + equals(2, protocol))
        # Fast Open connects without `connect`, and an IP option can choose a packet's first hop.
        rules.refuse("sendto sendmmsg", errno.EOPNOTSUPP, has(3, socket.MSG_FASTOPEN))
        rules.refuse("sendmsg", errno.EOPNOTSUPP, has(2, socket.MSG_FASTOPEN))
        for level in (socket.IPPROTO_IP, socket.IPPROTO_IPV6):
            rules.ignore("setsockopt", equals(1, level))
        rules.ignore("bind")
        rules.refuse("listen", errno.EACCES)
    elif sandbox is Sandbox.BUBBLEWRAP:
        families += (socket.AF_UNIX,)
    rules.permit_values("socket", 0, families, errno.EAFNOSUPPORT)


def _stay_in_sight(rules: Rules) -> None:
    """A bot is counted, suspended and killed by its process group, and kept to its core."""
    rules.ignore("setsid setpgid sched_setaffinity setpriority")
    rules.refuse("sched_setscheduler sched_setparam sched_setattr", errno.EPERM)
    # Its open files are looked at once for each process, so a thread may have none of its own.
    rules.permit("clone", lacks(0, _CLONE_NAMESPACES | _CLONE_THREAD))
    rules.permit("clone", lacks(0, _CLONE_NAMESPACES) + has(0, _CLONE_FILES))
    rules.refuse("clone", errno.EPERM)
    rules.permit("close_range", lacks(2, _CLOSE_RANGE_UNSHARE))
