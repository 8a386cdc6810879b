"""A worker, with real bots."""

import os
from contextlib import asynccontextmanager

import pytest

from facedown.v1.record_pb2 import KIND_LADDER
from referee.arena.arena import open_arena
from referee.arena.timing import Timing
from referee.bots.run.limits import Limits
from referee.games import load_game
from referee.games.options import read_rules
from referee.ladder.play.messages import Batch
from referee.ladder.play.schedule import make_deal
from referee.ladder.play.worker import Worker
from referee.ladder.tally import Topic
from tests.arena.matches import FIRST_MOVE, program, sdk_bot

DICE = load_game("liars-dice")
RULES = read_rules(DICE, [])

SHOWS_ITS_CORES = """
    import os, facedown

    def choose(view):
        print("cores", *sorted(os.sched_getaffinity(0)))
        return view.legal_moves[0]

    facedown.run(choose)
"""


@asynccontextmanager
async def open_worker():
    worker = Worker(DICE, RULES)
    async with open_arena(DICE, RULES, Limits(move_time=60)) as worker.arena:
        yield worker


async def play(worker, programs, pairings, until=lambda worker: not worker.arena.deals):
    """The updates, for some deals of each pairing."""
    deals = [
        make_deal(b"key", KIND_LADDER, id, bots, number)
        for id, (bots, count) in enumerate(pairings.items())
        for number in range(count)
    ]
    updates = [await worker.take(Batch(deals, programs, frozenset(programs), {}))]
    while not until(worker):
        updates.append(await worker.take(Batch([], {}, frozenset(programs), {})))
    return updates


async def test_bots_that_make_way_are_ended_and_every_turn_is_timed(tmp_path):
    bot = await program(tmp_path, "first", FIRST_MOVE)
    async with open_worker() as worker:
        updates = await play(worker, {"a@1": bot, "b@1": bot}, {("a@1", "b@1"): 20})
        processes = {label: [*each.processes.values()] for label, each in worker.arena.bots.items()}
        updates += await play(worker, {"a@1": bot, "c@1": bot}, {("a@1", "c@1"): 1})
        assert [each.stopped for each in processes["a@1"]] == [False] * 2
        assert [each.stopped for each in processes["b@1"]] == [True] * 2
    sums = [each for update in updates for each in update.sums.items()]
    timed_turns = sum(total.chances for (topic, _, _), total in sums if topic is Topic.THINKING)
    assert timed_turns == sum(update.decisions for update in updates)
    assert sum(len(update.deals) for update in updates) == 21


async def test_a_rivals_forfeits_do_not_pass_for_whole_deals(tmp_path):
    sound = await program(tmp_path, "first", FIRST_MOVE)
    broken = await program(tmp_path, "broken", sdk_bot("1 / 0", when="True"))
    bots, timing = {"a@1": sound, "b@1": sound, "c@1": broken}, Timing()
    async with open_worker() as worker:
        for update in await play(worker, bots, {("a@1", "b@1"): 3, ("a@1", "c@1"): 5}):
            timing.add(update.timings["a@1"])
    assert timing.deals == 3


@pytest.mark.parametrize(
    "slow",
    [sdk_bot("time.sleep(3600)", when="True"), "import time\ntime.sleep(3600)"],
    ids=["moving", "starting"],
)
async def test_a_bot_that_takes_for_ever_holds_up_no_other_pairing(tmp_path, slow):
    quick = await program(tmp_path, "first", FIRST_MOVE)
    bots = {"a@1": quick, "b@1": quick, "slow@1": await program(tmp_path, "slow", slow)}
    async with open_worker() as worker:
        pairings = {("a@1", "slow@1"): 2, ("a@1", "b@1"): 30}
        updates = await play(worker, bots, pairings, until=lambda worker: worker.arena.deals <= 2)
    assert [deal.pairing for update in updates for deal in update.deals] == [1] * 30
    assert not any(update.forfeits or update.absent for update in updates)


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux has affinity")
@pytest.mark.parametrize("spare_workers", [0, 1])
def test_bots_are_kept_to_one_core_only_with_a_worker_for_each(shell, spare_workers):
    cores = [str(core) for core in sorted(os.sched_getaffinity(0))]
    shell.write("bot0.py", SHOWS_ITS_CORES)
    workers = len(cores) + spare_workers
    shell.run("ladder", "bot0.py", "--games", 2, "--rule", "max_hands=1", "--workers", workers)
    lines = shell.run("logs", "bot0").stdout.splitlines()
    assert {*lines} == {" ".join(["cores", *(cores if spare_workers else cores[:1])])}
