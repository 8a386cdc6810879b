"""What the kernel would let two processes of one bot share."""

import json
import os
import secrets
import sys
from pathlib import Path

import pytest
import trio

from referee.bots.run.limits import Limits
from referee.bots.run.sandbox import Sandbox
from referee.bots.run.supervisor import open_supervisor
from tests.bots.running import PATIENCE, SANDBOXES, built, output_of, snapshot_of
from tests.conftest import need

WRITTEN = """
    lock ofd flock lease inotify fanotify futex waitv requeue exit fadvise pageout atime hint
    folder/file
"""
NEVER_READ = ("mincore", "cachestat")


def signaller(folder):
    from referee.bots.run.sandbox.rules import NUMBERS

    number = 2**30 + secrets.randbelow(2**30)
    settings = {"numbers": NUMBERS, "name": f"facedown-test-{number}", "number": number}
    source = Path(__file__).with_name("signaller.py").read_text()
    snapshot = snapshot_of(folder, {"bot.py": source, "settings.json": json.dumps(settings)})
    (snapshot.folder / "files/folder").mkdir(parents=True)
    for name in (*WRITTEN.split(), *NEVER_READ):
        with (snapshot.folder / "files" / name).open("wb", buffering=0) as file:
            file.truncate(4096) if name in NEVER_READ else file.write(bytes(4096))
            os.fsync(file.fileno())
    os.utime(snapshot.folder / "files/atime", (0, 0))
    return snapshot


async def join(supervisor, program, **variables):
    folder = supervisor.make_folder()
    with trio.socket.socket(trio.socket.AF_UNIX) as listener:
        await listener.bind(str(address := folder / "socket"))
        listener.listen()
        variables["FACEDOWN_ADDRESS"] = f"unix:{address}"
        supervisor.start(program, Limits(), folder, print, address, variables)
        return (await listener.accept())[0]


async def channels(folder, sandbox):
    """Whether each carried a signal."""
    need(sys.platform == "linux", "Linux")
    program, _ = await built(signaller(folder), sandbox)
    async with open_supervisor() as supervisor:
        with trio.fail_after(PATIENCE), await join(supervisor, program, PART="sender") as sender:
            pid = (await sender.recv(16)).decode()
            with await join(supervisor, program, PART="receiver", SENDER=pid) as receiver:
                await receiver.recv(1)
                await sender.send(b".")
                assert await sender.recv(1)
                await receiver.send(b".")
                return json.loads(await receiver.recv(65536))


async def test_with_no_sandbox_every_channel_carries_a_signal(tmp_path):
    silent = [
        name for name, is_open in (await channels(tmp_path, Sandbox.NONE)).items() if not is_open
    ]
    need(not silent, f"a kernel and a disk that have these: {', '.join(silent)}")


@pytest.mark.parametrize("sandbox", SANDBOXES)
async def test_in_a_sandbox_none_does(tmp_path, sandbox):
    assert [name for name, is_open in (await channels(tmp_path, sandbox)).items() if is_open] == []


@pytest.mark.parametrize("sandbox", SANDBOXES)
async def test_a_build_leaves_no_named_pipe(tmp_path, sandbox):
    files = {
        "bot.toml": "build = 'mkdir hidden && mkfifo hidden/pipe && chmod 111 hidden'",
        "bot.py": "import os; print(os.path.exists('hidden'), os.path.exists('hidden/pipe'))",
    }
    program, _ = await built(snapshot_of(tmp_path, files), sandbox)
    assert await output_of(program) == "True False\n"


@pytest.mark.parametrize("sandbox", list(Sandbox))
async def test_a_build_cannot_date_a_file_so_that_reads_are_recorded(tmp_path, sandbox):
    files = {
        "bot.toml": """build = 'echo > note; touch -md "5 years" note; touch -ad "5 years" .'""",
        "bot.py": """
            import os, time
            time.sleep(0.02)
            before = os.stat("note").st_atime
            open("note").read()
            print(os.stat("note").st_atime != before)
        """,
    }
    program, _ = await built(snapshot_of(tmp_path, files), sandbox)
    assert await output_of(program) == f"{sandbox is Sandbox.NONE}\n"
