"""What each starter kit costs: python -m tests.benchmarks.kits [LANGUAGE...]

Each Euchre starter is sent full frames of views from real games, with no rules being run, so the
figures are the kit's alone. The last column is a whole ladder of two copies, on one core. The
first run builds the kits, which takes minutes.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

import psutil
import trio

from referee.games import CHANCE, NOBODY, Luck, load_game
from referee.sizes import MIB
from tests.benchmarks.runs import GAMES, copies, ladder, starter
from tests.clients.kits import TOOLCHAINS, built, conversation, missing_tools

GAME = load_game("euchre")
TABLES = range(1, 4097)
STARTS = 5
WARM_UP_FRAMES, TIMED_FRAMES = 400, 100  # Java goes on compiling for a million decisions.


def sample_views():
    random, views = Random(1), []
    while len(views) < len(TABLES):
        position, luck = GAME.start(), Luck(random.randbytes(32))
        while position.mover != NOBODY:
            if position.mover == CHANCE:
                position.apply(position.draw(luck))
            else:
                view = position.view(position.mover)
                views.append(view.SerializeToString())
                position.apply(random.choice(view.legal_moves))
    return views[: len(TABLES)]


async def start_up(program, views):
    """Seconds from its start to its first answer."""
    started = time.perf_counter()
    async with conversation(program, GAME) as bot:
        bot.ask([1], views[:1], [1])
        await bot.answers(1)
        return time.perf_counter() - started


async def measure(program, views):
    quickest = min([await start_up(program, views) for _ in range(STARTS)])
    async with conversation(program, GAME) as bot:
        process = psutil.Process(bot.process.pid)

        async def cpu_after(frames):
            for _ in range(frames):
                bot.ask(TABLES, views, TABLES)
                assert not (await bot.answers(len(TABLES))).failures
            return sum(process.cpu_times()[:2])

        warm = await cpu_after(WARM_UP_FRAMES)
        each = (await cpu_after(TIMED_FRAMES) - warm) / (TIMED_FRAMES * len(TABLES))
        memory = process.memory_info().rss / MIB
    return f"{quickest * 1e3:7.0f} ms {memory:6.0f} MiB {each * 1e6:11.2f} µs"


def main():
    views = sample_views()
    print("kit          start-up     memory  CPU a decision  a ladder's decisions a second")
    for language in sys.argv[1:] or TOOLCHAINS:
        if missing := missing_tools(language):
            print(f"{language:<11} needs {missing}")
            continue
        project = starter(language)
        with tempfile.TemporaryDirectory() as staging:
            alone = trio.run(measure, built(project, Path(staging)), views)
        rate = ladder(*copies(project), "--games", GAMES).rate
        print(f"{language:<11}{alone} {rate:30,.0f}", flush=True)


if __name__ == "__main__":
    main()
