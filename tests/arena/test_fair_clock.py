"""An honest bot that needs half its move time in CPU forfeits nothing, however busy the machine."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
import trio

from referee.bots.run.cores import usable_cores
from referee.bots.run.limits import Limits
from referee.bots.run.supervisor import open_supervisor
from referee.bots.run.usage import census
from tests.arena.matches import FIRST_MOVE, play, program, sdk_bot

HONEST = sdk_bot(
    "print('thinking'); until = time.process_time() + turn.move_time / 2\nwhile "
    "time.process_time() < until: pass",
    when="view.seat == 0 and len(view.hand) > 3",
)

SPENDS_AT_ONCE = sdk_bot(
    "until = time.process_time() + 0.24\nwhile time.process_time() < until: pass",
    when="view.seat == 0 and len(view.played) == 8",
)

SPINNER = f"""
import os
for _ in range({min(len(usable_cores()), 32)}):
    if not os.fork():
        while True: pass
{FIRST_MOVE}
"""


async def test_against_a_rival_that_spins_every_core(tmp_path):
    match = await play(tmp_path, HONEST, SPINNER, move_time=0.2)
    assert len(match.tables) == 2
    assert "bot@1" not in [culprit for culprit, _, _ in match.forfeits]


async def test_a_process_that_burns_cpu_with_no_open_turn_is_suspended_until_its_next(tmp_path):
    spinner = await program(tmp_path, "spinner", "while True: pass")
    async with open_supervisor() as supervisor:
        folder = supervisor.make_folder()
        (folder / "socket").touch()
        process = supervisor.start(spinner, Limits(), folder, print, folder / "socket")

        async def state_becomes(stopped):
            while (
                psutil.Process(census()[process.pid][-1]).status() == psutil.STATUS_STOPPED
            ) != stopped:
                await trio.sleep(0.01)

        with trio.fail_after(60):
            process.rest()
            await state_becomes(stopped=True)
            process.work()
            await state_becomes(stopped=False)


@pytest.mark.parametrize(
    ("bot", "limits"),
    [(HONEST, {"move_time": 0.2}), (SPENDS_AT_ONCE, {"move_time": 0, "game_time": 0.3})],
    ids=["move time", "game time"],
)
async def test_on_a_machine_loaded_to_twice_its_cores(tmp_path, bot, limits):
    spin = "import time\nuntil = time.time() + 120\nwhile time.time() < until: pass"
    # Sessions of their own, as bots have, so that the scheduler favours neither.
    load = [
        subprocess.Popen([sys.executable, "-c", spin], start_new_session=True)
        for _ in range(2 * len(usable_cores()))
    ]
    try:
        match = await play(tmp_path, bot, **limits)
    finally:
        for process in load:
            process.kill()
            process.wait()
    assert (match.forfeits, len(match.tables)) == ([], 2)


def send(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def test_when_the_whole_ladder_is_stopped_for_ten_move_times(shell):
    shell.write("honest.py", HONEST)
    log = shell.folder / "ladder" / "logs" / "honest@1.log"
    arguments = ("--rule", "max_hands=1", "--games", 16, "--move-time", 0.2, "--workers", 1)
    with shell.start("ladder", "honest.py", "simple", *arguments) as ladder:
        while not log.exists():
            assert ladder.poll() is None
            time.sleep(0.01)
        family = [psutil.Process(ladder.pid), *psutil.Process(ladder.pid).children(recursive=True)]
        send(family, signal.SIGSTOP)
        time.sleep(2)
        send(family[::-1], signal.SIGCONT)  # A bot that stayed stopped would be charged as asleep.
        ladder.communicate()
    assert [game["forfeit"] for game in shell.games()] == [None] * 16
