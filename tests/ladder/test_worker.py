"""A worker, with real bots."""

import os

import pytest

from facedown.v1.record_pb2 import KIND_LADDER
from referee.arena.arena import open_arena
from referee.bots.run.limits import Limits
from referee.games.options import read_rules
from referee.ladder.play.messages import Batch
from referee.ladder.play.schedule import make_deal, round_robin
from referee.ladder.play.worker import Worker
from referee.ladder.tally import Topic
from tests.arena.matches import EUCHRE, FIRST_MOVE, program, sdk_bot

SHOWS_ITS_CORES = """
    import os, facedown

    def choose(view):
        print("cores", *sorted(os.sched_getaffinity(0)))
        return view.legal_moves[0]

    facedown.run(choose)
"""


async def test_bots_that_make_way_finish_their_games_and_end_before_others_start(tmp_path):
    rules = read_rules(EUCHRE, ["stick_the_dealer"])
    bot = await program(tmp_path, "first", FIRST_MOVE)
    worker, reports = Worker(EUCHRE, rules), []

    async def play(pairing, bots, count):
        deals = [make_deal(b"key", KIND_LADDER, pairing, bots, n) for n in range(count)]
        await worker.play(
            Batch(deals, dict.fromkeys(bots, bot), frozenset(bots), {}), reports.append
        )
        return [(deal.pairing, deal.number) for report in reports for deal in report.deals]

    async with open_arena(EUCHRE, rules, Limits()) as worker.arena:
        assert 10 <= len(await play(1, ("a@1", "b@1"), 20)) < 20
        first_processes = {
            bot: [*each.processes.values()] for bot, each in worker.arena.entrants.items()
        }
        played = await play(2, ("a@1", "c@1"), 1)
        assert sorted(played[:-1]) == [(1, number) for number in range(20)]
        assert played[-1] == (2, 0)
        assert [each.stopped for each in first_processes["a@1"]] == [False] * 4
        assert [each.stopped for each in first_processes["b@1"]] == [True] * 4
    sums = [each for report in reports for each in report.sums.items()]
    timed_turns = sum(total.chances for (topic, _, _), total in sums if topic is Topic.THINKING)
    assert timed_turns == sum(report.decisions for report in reports)


async def test_a_rivals_forfeits_do_not_pass_for_whole_deals(tmp_path):
    rules, reports = read_rules(EUCHRE, ["stick_the_dealer"]), []
    sound = await program(tmp_path, "first", FIRST_MOVE)
    broken = await program(tmp_path, "broken", sdk_bot("1 / 0", when="True"))
    bots = {"a@1": sound, "b@1": sound, "c@1": broken}
    pairings = enumerate(round_robin(bots, 2))
    deals = [make_deal(b"key", KIND_LADDER, *each, n) for each in pairings for n in range(3)]
    worker = Worker(EUCHRE, rules)
    async with open_arena(EUCHRE, rules, Limits()) as worker.arena:
        await worker.play(Batch(deals, bots, frozenset(bots), {}), reports.append)
    assert sum(len(report.deals) for report in reports) == 9
    assert reports[-1].costs["a@1"].deals == pytest.approx(3, abs=0.3)


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux has affinity")
@pytest.mark.parametrize("spare_workers", [0, 1])
def test_bots_are_kept_to_one_core_only_with_a_worker_for_each(shell, spare_workers):
    cores = [str(core) for core in sorted(os.sched_getaffinity(0))]
    shell.write("bot0.py", SHOWS_ITS_CORES)
    workers = len(cores) + spare_workers
    shell.run("ladder", "bot0.py", "--games", 2, "--rule", "max_hands=1", "--workers", workers)
    lines = shell.run("logs", "bot0").stdout.splitlines()
    assert {*lines} == {" ".join(["cores", *(cores if spare_workers else cores[:1])])}
