from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

from referee.arena.running_bot import Cost
from referee.ladder.play.planner import Planner, WorkerLoad
from referee.ladder.play.schedule import Pairing, round_robin
from referee.sizes import GIB, MIB


class Simulation:
    def __init__(self, seconds, deals, workers=2, sides=2, seats=4, memory=40 * MIB, **options):
        self.seconds, self.memory = seconds, memory
        self.pairings = [
            Pairing(id, bots, deals) for id, bots in enumerate(round_robin(seconds, sides))
        ]
        self.planner = Planner(seats, sides, **options)
        self.planner.stations = [WorkerLoad(4 * GIB) for _ in range(workers)]
        self.planner.schedule(self.pairings)
        self.busy, self.played, self.starts = Counter(), Counter(), 0

    def batches(self, is_lost=lambda: False):
        """Each worker holds its batch for as long as its deals take."""
        now, ends = 0, {}
        while self.planner.deals_left:
            for station in self.planner.stations:
                before = set(station.running)
                if station not in ends and (batch := self.planner.plan(station)):
                    self.starts += len(station.running - before)
                    seconds = sum(cost.seconds for cost in self._costs(station).values())
                    ends[station] = now + seconds
                    self.busy[station] += seconds
                    yield station, batch
            now = ends.pop(station := min(ends, key=ends.get))
            if is_lost():
                self.planner.lost(station)
            else:
                self.played.update((pairing.id, number) for pairing, number in station.playing)
                self.planner.finished(self._costs(station))
                station.playing.clear()

    def _costs(self, station):
        deals = Counter(bot for pairing, _ in station.playing for bot in pairing.bots)
        return {bot: Cost(self.seconds[bot] * n, n, self.memory) for bot, n in deals.items()}


def fast(count):
    return {f"bot{number}": 0.002 for number in range(count)}


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([0.001, 0.1, 20]), min_size=3, max_size=8),
    st.integers(1, 12),
    st.integers(1, 3),
    st.integers(2, 3),
    st.randoms(use_true_random=False),
)
def test_every_deal_is_played_once_whatever_is_lost(seconds, deals, workers, sides, random):
    run = Simulation({f"bot{n}": cost for n, cost in enumerate(seconds)}, deals, workers, sides)
    losses = iter([random.random() < 0.3 for _ in range(20)])
    assert all(batch for _, batch in run.batches(lambda: next(losses, False)))
    assert run.played == Counter(
        (pairing.id, number + 1) for pairing in run.pairings for number in range(deals)
    )


def test_play_starts_narrow_and_widens():
    sizes = [len(batch) for _, batch in Simulation(fast(2), 5000).batches()]
    assert sizes[0] < 10 and max(sizes) > 500


@pytest.mark.parametrize("losses", [0, 1, 3])
def test_a_run_that_may_end_early_no_more_than_doubles_what_it_has_played(losses):
    run, lost = Simulation(fast(2), 5000, may_end_early=True), iter([True] * losses)
    batches = [batch for _, batch in run.batches(lambda: next(lost, False))]
    assert all(len(batch) <= max(8, batch[-1][1] - len(batch)) for batch in batches)
    assert (len(run.played), max(map(len, batches)) > 500) == (5000, True)


def test_a_slow_bot_plays_one_deal_at_a_time_and_both_workers_finish_together():
    run = Simulation({**fast(4), "slow": 10}, 30)
    slow_deals = [sum("slow" in pairing.bots for pairing, _ in batch) for _, batch in run.batches()]
    assert max(slow_deals[6:]) == 1
    assert max(run.busy.values()) - min(run.busy.values()) < 11


@pytest.mark.parametrize("deals", [20, 30, 45, 70])
def test_the_last_batches_are_shared_by_their_seconds(deals):
    run = Simulation({**fast(4), "slow": 0.6}, deals)
    assert all(batch for _, batch in run.batches())
    assert max(run.busy.values()) - min(run.busy.values()) < 6


def test_pairings_advance_together():
    run = Simulation(dict.fromkeys(fast(6), 0.1), 100)
    for _ in run.batches():
        progress = [pairing.progress for pairing in run.pairings]
        assert max(progress) - min(progress) <= 8


def test_more_bots_than_a_worker_holds_have_all_met_by_half_way():
    run = Simulation(fast(40), 200)
    next(_ for _ in run.batches() if run.played.total() > 780 * 100)
    assert min(pairing.progress for pairing in run.pairings) >= 64


def test_forty_bots_are_each_started_twice_and_stay_under_the_cap():
    run = Simulation(fast(40), 50)
    assert max(len(station.running) for station, _ in run.batches()) == 20
    assert run.starts == 80


def test_a_wide_batch_leaves_no_remnant():
    run = Simulation(fast(40), 50)
    assert all(not 10 < len(batch) < 2000 for _, batch in run.batches())


def test_a_newcomer_meets_every_bot_with_one_start_each():
    run = Simulation(fast(60), 50, workers=1)
    run.planner.schedule(pairing for pairing in run.pairings if "bot7" in pairing.bots)
    assert all(len(station.running) <= 20 for station, _ in run.batches())
    assert run.starts == 60


def test_fewer_large_bots_are_kept_running():
    run = Simulation(fast(10), 300, memory=250 * MIB)
    assert max([len(station.running) for station, _ in run.batches()][10:]) == 4
