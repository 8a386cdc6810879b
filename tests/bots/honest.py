"""What ordinary programs do, and a sandbox could break. Each check prints its name."""

import ctypes
import fcntl
import mimetypes
import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import time
from multiprocessing import shared_memory
from pathlib import Path

import psutil

SCRATCH = Path(os.environ["TMPDIR"])
FORK = multiprocessing.get_context("fork")


def guess_a_type():
    assert mimetypes.guess_type("page.html")[0] == "text/html"


def copy_into_scratch():
    shutil.copy(__file__, SCRATCH / "copy")
    shutil.copy2(__file__, SCRATCH / "dated")
    assert (SCRATCH / "copy").stat().st_mode == Path(__file__).stat().st_mode
    assert (SCRATCH / "dated").stat().st_mtime_ns == Path(__file__).stat().st_mtime_ns
    with tarfile.open(SCRATCH / "archive", "w") as archive:
        archive.add(__file__, "folder/file")
    subprocess.run(["tar", "xf", "archive"], cwd=SCRATCH, check=True)


def read_its_own_proc():
    child = subprocess.run(["cat", "/proc/self/status"], capture_output=True, check=True)
    assert child.stdout.startswith(b"Name:\tcat")
    assert psutil.Process().memory_info().rss > 0
    assert psutil.Process().num_fds() >= 3


def size_up_the_machine():
    assert psutil.virtual_memory().total == os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
    assert shutil.disk_usage(SCRATCH).free > 0


def count_in(path):
    with sqlite3.connect(path, timeout=30, isolation_level=None) as database:
        for _ in range(10):
            database.execute("begin immediate")
            (count,) = database.execute("select n from counter").fetchone()
            time.sleep(0.001)
            database.execute("update counter set n = ?", [count + 1])
            database.execute("commit")


def share_a_database():
    for mode in ("delete", "wal"):
        database = sqlite3.connect(path := SCRATCH / mode)
        assert database.execute(f"pragma journal_mode = {mode}").fetchone() == (mode,)
        database.executescript("create table counter (n); insert into counter values (0)")
        database.close()
        with FORK.Pool(3) as pool:
            pool.map(count_in, [path] * 3, chunksize=1)
        assert sqlite3.connect(path).execute("select n from counter").fetchone() == (30,)


def count_under(lock):
    for _ in range(5):
        with (SCRATCH / "count").open("r+") as file:
            lock(file, fcntl.LOCK_EX)
            count = int(file.read())
            time.sleep(0.002)
            file.seek(0)
            file.write(str(count + 1))


def lock_a_file():
    for lock in (fcntl.flock, fcntl.lockf):
        (SCRATCH / "count").write_text("0")
        with FORK.Pool(3) as pool:
            pool.map(count_under, [lock] * 3, chunksize=1)
        assert (SCRATCH / "count").read_text() == "15"


def add_one(lock, total, queue):
    with lock:
        total.value += 1
    queue.put("added")


def use_multiprocessing():
    for method in ("fork", "spawn", "forkserver"):
        context = multiprocessing.get_context(method)
        lock, total, queue = context.Lock(), context.Value("i"), context.Queue()
        with lock:
            (child := context.Process(target=add_one, args=(lock, total, queue))).start()
            assert not lock.acquire(timeout=0.05)
            assert total.value == 0
        assert (queue.get(), total.value) == ("added", 1)
        child.join()
    with FORK.Manager() as manager:
        assert manager.list([1])[0] == 1
    block = shared_memory.SharedMemory(create=True, size=1)
    block.close()
    block.unlink()


def join_a_native_thread():
    libc, thread = ctypes.CDLL(None), ctypes.c_ulong()
    assert not libc.pthread_create(ctypes.byref(thread), None, libc.usleep, ctypes.c_void_p(20_000))
    assert not libc.pthread_join(thread, None)


CHECKS = (
    guess_a_type,
    copy_into_scratch,
    read_its_own_proc,
    size_up_the_machine,
    share_a_database,
    lock_a_file,
    use_multiprocessing,
    join_a_native_thread,
)

if __name__ == "__main__":
    for check in CHECKS:
        try:
            check()
            print(check.__name__)
        except Exception:
            sys.excepthook(*sys.exc_info())
