"""Two of these try every channel that the kernel could give them, on files that their test made.

Each channel is a pair: what the sender does, and a reading that the receiver takes before and
after. It has carried a signal if the readings differ.
"""

import ctypes
import fcntl
import json
import mmap
import os
import resource
import signal
import socket
import struct
import threading
import time
from pathlib import Path

SETTINGS = json.loads(Path("settings.json").read_text())
LIBC = ctypes.CDLL(None, use_errno=True)
LIBC.mmap.restype = ctypes.c_void_p
FUTEX_WAIT, FUTEX_WAKE, FUTEX_CMP_REQUEUE = 0, 1, 4
F_GET_RW_HINT, F_SET_RW_HINT, SO_COOKIE = 1035, 1036, 57
kept = []


def call(name, *arguments):
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result = LIBC.syscall(ctypes.c_long(SETTINGS["numbers"][name]), *words)
    if result < 0:
        raise OSError(ctypes.get_errno(), name)
    return result


def opened(name):
    return os.open(f"files/{name}", os.O_RDONLY)


def mapped(name):
    return LIBC.mmap(None, ctypes.c_long(4096), mmap.PROT_READ, mmap.MAP_SHARED, opened(name), None)


def in_background(action, *arguments):
    threading.Thread(target=attempt, args=(action, *arguments), daemon=True).start()


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except OSError as error:
        return error.errno


def lock(name, command, kind):
    return fcntl.fcntl(opened(name), command, struct.pack("hhqqi", kind, 0, 0, 1, 0))[:2]


def try_flock():
    with open("files/flock") as file:  # noqa: PTH123
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def try_lease():
    with open("files/lease") as file:  # noqa: PTH123
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)


def watching(start):
    """A reading of whether the descriptor that `start` first gives has had an event."""
    descriptors = []

    def reading():
        descriptors.append(descriptors[0] if descriptors else start())
        return os.read(descriptors[0], 4096)

    return reading


def inotify():
    call("inotify_add_watch", watcher := call("inotify_init1", os.O_NONBLOCK), b"files/inotify", 32)
    return watcher


def fanotify():
    watcher = call("fanotify_init", 0x202, 0)
    call("fanotify_mark", watcher, 1, 32, -100, b"files/fanotify")
    return watcher


def folder_was_read():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGURG])
    fcntl.fcntl(folder := opened("folder"), fcntl.F_SETSIG, signal.SIGURG)
    fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_ACCESS)
    return signal.SIGURG in signal.sigpending()


def wait_on(name):
    in_background(call, "futex", mapped(name), FUTEX_WAIT, 0, 0)


def wait_on_several(name):
    in_background(call, "futex_waitv", struct.pack("QQQ", 0, mapped(name), 2), 1, 0, 0, 0)


def wake(name):
    return call("futex", mapped(name), FUTEX_WAKE, 1)


def is_woken(waiters=[]):  # noqa: B006
    if not waiters:
        waiters.append(threading.Thread(target=call, args=("futex", mapped("exit"), 0, 0, 0)))
        waiters[0].daemon = True
        waiters[0].start()
    waiters[0].join(0.1)
    return waiters[0].is_alive()


def is_cached(name):
    call("mincore", mapped(name), 4096, answer := ctypes.create_string_buffer(1))
    return answer.raw


def cached_pages():
    call("cachestat", opened("cachestat"), bytes(16), answer := ctypes.create_string_buffer(40), 0)
    return answer.raw


def is_read_from_disk(name):
    faults = resource.getrusage(resource.RUSAGE_THREAD).ru_majflt
    with mmap.mmap(opened(name), 0, prot=mmap.PROT_READ) as memory:
        memory[0]
    return resource.getrusage(resource.RUSAGE_THREAD).ru_majflt > faults


def page_out():
    memory = mmap.mmap(opened("pageout"), 0, prot=mmap.PROT_READ)
    memory[0]
    memory.madvise(21)


def sysinfo():
    call("sysinfo", answer := ctypes.create_string_buffer(112))
    return answer.raw[8:]


def use_the_machine():
    kept.append(b"x" * (32 << 20))
    kept.extend(opened("lock") for _ in range(300))
    for _ in range(20):
        in_background(time.sleep, 60)


def fill_scratch():
    with Path(os.environ["TMPDIR"], "filler").open("wb") as file:
        file.write(b"x" * (1 << 20))
        os.fsync(file.fileno())


def cookie():
    return socket.socketpair()[0].getsockopt(socket.SOL_SOCKET, SO_COOKIE, 8)


def bind(make, address):
    (holder := make()).bind(address)
    return holder


def binding(make, address):
    return lambda: kept.append(bind(make, address)), lambda: bind(make, address).close()


def next_terminal():
    master, slave = os.openpty()
    name = os.ttyname(slave)
    os.close(master)
    os.close(slave)
    return name


def in_proc(name):
    return use_the_machine, Path("/proc", name).read_bytes


CHANNELS = {
    "record lock": (
        lambda: lock("lock", fcntl.F_SETLK, fcntl.F_RDLCK),
        lambda: lock("lock", fcntl.F_GETLK, fcntl.F_WRLCK),
    ),
    "open file's lock": (
        lambda: lock("ofd", fcntl.F_OFD_SETLK, fcntl.F_RDLCK),
        lambda: lock("ofd", fcntl.F_OFD_GETLK, fcntl.F_WRLCK),
    ),
    "flock": (lambda: fcntl.flock(opened("flock"), fcntl.LOCK_EX), try_flock),
    "lease": (lambda: opened("lease"), try_lease),
    "inotify": (lambda: opened("inotify"), watching(inotify)),
    "fanotify": (lambda: opened("fanotify"), watching(fanotify)),
    "F_NOTIFY": (lambda: list(Path("files/folder").iterdir()), folder_was_read),
    "futex": (lambda: wait_on("futex"), lambda: wake("futex")),
    "futex_waitv": (lambda: wait_on_several("waitv"), lambda: wake("waitv")),
    "futex requeue": (
        lambda: wait_on("requeue"),
        lambda: call("futex", word := mapped("requeue"), FUTEX_CMP_REQUEUE, 1, 1, word + 4, 0),
    ),
    "futex woken by a thread's exit": (
        lambda: in_background(call, "set_tid_address", mapped("exit")),
        is_woken,
    ),
    "mincore": (lambda: ctypes.string_at(mapped("mincore"), 1), lambda: is_cached("mincore")),
    "cachestat": (lambda: ctypes.string_at(mapped("cachestat"), 1), cached_pages),
    "eviction by fadvise": (
        lambda: os.posix_fadvise(opened("fadvise"), 0, 0, os.POSIX_FADV_DONTNEED),
        lambda: is_read_from_disk("fadvise"),
    ),
    "eviction by madvise": (page_out, lambda: is_read_from_disk("pageout")),
    "access time": (
        lambda: os.read(opened("atime"), 1),
        lambda: os.fstat(opened("atime")).st_atime,
    ),
    "write hint": (
        lambda: fcntl.fcntl(opened("hint"), F_SET_RW_HINT, struct.pack("Q", 3)),
        lambda: fcntl.fcntl(opened("hint"), F_GET_RW_HINT, bytes(8)),
    ),
    "sysinfo": (use_the_machine, sysinfo),
    "statfs": (fill_scratch, lambda: os.statvfs(os.environ["TMPDIR"])),
    **{
        f"/proc/{name}": in_proc(name)
        for name in ("stat", "meminfo", "loadavg", "vmstat", "locks", "sys/fs/file-nr")
    },
    "socket cookie": (cookie, cookie),
    "abstract socket": binding(lambda: socket.socketpair()[0], f"\0{SETTINGS['name']}"),
    "netlink": binding(
        lambda: socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, 2), (SETTINGS["number"], 0)
    ),
    "vsock": binding(
        lambda: socket.socket(socket.AF_VSOCK), (socket.VMADDR_CID_ANY, SETTINGS["number"])
    ),
    "terminals": (os.openpty, next_terminal),
    "priority": (lambda: os.nice(1), lambda: os.getpriority(os.PRIO_PROCESS, sender)),
    "scheduling policy": (
        lambda: os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0)),
        lambda: os.sched_getscheduler(sender),
    ),
}


def readings():
    return {name: attempt(reading) for name, (_, reading) in CHANNELS.items()}


with socket.socket(socket.AF_UNIX) as link:
    link.connect(os.environ["FACEDOWN_ADDRESS"].removeprefix("unix:"))
    if os.environ["PART"] == "sender":
        link.sendall(str(os.getpid()).encode())
        link.recv(1)
        for send in dict.fromkeys(send for send, _ in CHANNELS.values()):
            attempt(send)
        time.sleep(0.2)  # For its threads to begin their waits.
        link.sendall(b".")
    else:
        sender = int(os.environ["SENDER"])
        before = readings()
        link.sendall(b".")
        link.recv(1)
        link.sendall(
            json.dumps({name: now != before[name] for name, now in readings().items()}).encode()
        )
    link.recv(1)
