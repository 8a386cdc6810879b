import os
import signal

import pytest
import trio

from referee.bots.run import process as process_module
from referee.bots.run.cores import usable_cores
from referee.bots.run.usage import census, threads
from referee.errors import Refused
from referee.sizes import MIB, read_size
from tests.arena.matches import play, sdk_bot
from tests.bots.running import SANDBOXES, built, running, snapshot_of, until_it_says
from tests.conftest import need
from tests.sandboxes import need_sandbox

HOGS = {
    "memory, kept after a slow answer": (
        "sys.hoard = b'x' * (210 << 20); time.sleep(0.06)",
        "limit of 200 MiB of memory",
    ),
    "memory at once": ("bytes(1 << 40)", "limit of 200 MiB of memory"),
    "memory of children": (
        "for _ in range(4):\n    if not os.fork(): hoard = b'x' * (80 << 20); time.sleep(60); "
        "os._exit(0)\ntime.sleep(60)",
        "limit of 200 MiB of memory",
    ),
    "forks": (
        "for _ in range(100):\n    os.posix_spawn('/bin/sleep', ['sleep', '60'], {})\n"
        "time.sleep(60)",
        "limit of 64 processes",
    ),
    "scratch": (
        "open(os.environ['TMPDIR'] + '/f', 'wb').write(bytes(30 << 20))",
        "limit of 8 MiB in its scratch folder",
    ),
    "scratch, deleted": (
        "import tempfile; file = tempfile.TemporaryFile(); file.write(bytes(12 << 20)); "
        "time.sleep(60)",
        "limit of 8 MiB in its scratch folder",
    ),
}


@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize("hog", HOGS)
async def test_a_bot_over_a_limit_forfeits_that_game_with_the_cause(tmp_path, sandbox, hog):
    need_sandbox(sandbox)
    deed, cause = HOGS[hog]
    match = await play(
        tmp_path, sdk_bot(deed), sandbox=sandbox, memory=200 * MIB, scratch=8 * MIB, move_time=30
    )
    ((culprit, fault, message),) = match.forfeits
    assert (culprit, fault, len(match.tables)) == ("bot@1", "memory", 2)
    assert cause in message


HIDING = """
import ctypes, mmap, os, threading, time
MIB = 1 << 20
libc = ctypes.CDLL(None)
libc.mmap.restype = ctypes.c_void_p

def fill(memory):
    for at in range(0, len(memory), 8 * MIB):
        memory[at : at + 8 * MIB] = b"x" * (8 * MIB)
        memory.madvise(mmap.MADV_DONTNEED, at, 8 * MIB)

def memory_file():
    file = libc.memfd_create(b"hoard", 0)
    for _ in range(12):
        os.write(file, b"x" * (8 * MIB))
    return file

def hoard_later():
    time.sleep(0.1)
    hoard = b"x" * (96 * MIB)
    rest()

def rest():
    print("hidden")
    time.sleep(60)

"""
HIDING_PLACES = {
    "shared pages that it has dropped": "fill(hoard := mmap.mmap(-1, 96 * MIB))",
    "a memory file": "memory_file()",
    "a memory file, mapped and closed": (
        "libc.mmap(None, ctypes.c_long(96 * MIB), 1, 1, file := memory_file(), None)\n"
        "os.close(file)"
    ),
    "a process whose first thread has ended": (
        "if not os.fork():\n    threading.Thread(target=hoard_later).start()\n"
        "    libc.pthread_exit(None)\ntime.sleep(60)"
    ),
}


@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize("place", HIDING_PLACES)
async def test_hidden_memory_is_counted(tmp_path, sandbox, place):
    source = f"{HIDING}{HIDING_PLACES[place]}\nrest()"
    program, _ = await built(snapshot_of(tmp_path, {"bot.py": source}), sandbox)
    async with running(program, memory=64 * MIB) as (process, output):
        await until_it_says("hidden", process, output)
        process.inspect()
        assert "limit of 64 MiB of memory" in process.breach


RESTLESS = """
import _thread, os, time
cores = os.sched_getaffinity(0)

def hop():
    os.sched_setaffinity(0, cores)
    _thread.start_new_thread(hop, ())

for _ in range(4):
    hop()
print("hopping")
time.sleep(60)
"""


@pytest.mark.parametrize("sandbox", SANDBOXES)
async def test_a_bot_can_neither_undo_its_pinning_nor_outrun_it(tmp_path, monkeypatch, sandbox):
    need(len(usable_cores()) > 1, "two cores")
    core = usable_cores()[:1]
    monkeypatch.setattr(process_module, "usable_cores", lambda: core)
    program, _ = await built(snapshot_of(tmp_path, {"bot.py": RESTLESS}), sandbox)
    async with running(program) as (process, output):
        await until_it_says("hopping", process, output)
        process.settle()
        await trio.sleep(0.05)
        os.killpg(process.pid, signal.SIGSTOP)
        await trio.sleep(0.05)
        places = [os.sched_getaffinity(each) for each in threads(census()[process.pid])]
        assert len(places) > 4
        assert [place for place in places if place != set(core)] == []


@pytest.mark.parametrize(
    ("text", "size"), [("512M", 512), ("2 GiB", 2048), ("1.5gb", 1536), ("1048576", 1)]
)
def test_sizes(text, size):
    assert read_size(text) == size * MIB


def test_a_size_that_is_none():
    with pytest.raises(Refused, match="512M"):
        read_size("lots")
