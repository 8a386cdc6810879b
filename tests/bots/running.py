"""Building and running programs in a sandbox, with no game."""

import textwrap
from contextlib import asynccontextmanager
from dataclasses import replace

import trio

from referee.bots.build.building import build
from referee.bots.run.limits import Limits
from referee.bots.run.sandbox import Sandbox
from referee.bots.run.supervisor import open_supervisor
from referee.bots.source.fetching import fetch
from tests.sandboxes import need_sandbox

SANDBOXES = [Sandbox.BUBBLEWRAP, Sandbox.LANDLOCK]
PATIENCE = 60


def snapshot_of(folder, files, is_strangers=False):
    for name, text in files.items():
        (path := folder / "bot" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
    return replace(fetch(str(folder / "bot"), folder).snapshot, is_strangers=is_strangers)


async def built(snapshot, sandbox):
    """The program, and its build's output."""
    need_sandbox(sandbox)
    output = bytearray()
    program = await build("bot", snapshot, sandbox, show=output.extend)
    return program, output.decode()


@asynccontextmanager
async def running(program, **limits):
    """Its process, and its output so far."""
    output = bytearray()
    async with open_supervisor() as supervisor:
        folder = supervisor.make_folder()
        with trio.socket.socket(trio.socket.AF_UNIX) as listener, trio.fail_after(PATIENCE):
            await listener.bind(str(folder / "socket"))
            listener.listen(128)
            limits = Limits(**limits)
            yield (
                supervisor.start(program, limits, folder, output.extend, folder / "socket"),
                output,
            )


async def output_of(program):
    async with running(program) as (process, output):
        await process.exit()
        await process.stop()
    return output.decode()


async def until_it_says(word, process, output):
    while word.encode() not in output and not process.breach:
        assert b"Traceback" not in output, output.decode()
        await trio.sleep(0.01)
