"""The planner, with imaginary workers on an imaginary clock."""

from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

from referee.arena.timing import Timing
from referee.ladder.play.costs import Costs
from referee.ladder.play.forecast import forecast
from referee.ladder.play.planner import Planner, WorkerLoad
from referee.ladder.play.schedule import Pairing, round_robin
from referee.ladder.settings import RequestedSettings
from referee.sizes import GIB, MIB

EUCHRE = RequestedSettings().for_new_ladder()
TURNS = 100


class Simulation:
    """`seconds` are what each bot takes for a deal. A worker shares its time between its bots."""

    def __init__(self, seconds, deals, workers=2, sides=2, memory=40 * MIB):
        self.seconds, self.memory, self.costs = seconds, memory, Costs(EUCHRE)
        self.pairings = [
            Pairing(id, bots, deals) for id, bots in enumerate(round_robin(seconds, sides))
        ]
        self.planner = Planner(self.costs, EUCHRE.seats)
        self.planner.loads = [WorkerLoad(4 * GIB) for _ in range(workers)]
        self.planner.schedule(self.pairings)
        self.now, self.starts, self.played, self.ended = 0, 0, Counter(), {}
        self._work = {load: {} for load in self.planner.loads}

    def ticks(self, is_lost=lambda: False):
        """Yield each worker and its new deals, once a second."""
        while self.planner.deals_left:
            assert self.now < 10_000
            for load in self.planner.loads:
                before = set(load.residents)
                batch = self.planner.plan(load)
                self.starts += len(load.residents - before)
                assert all(load.residents.issuperset(each.bots) for each in load.deals.values())
                for pairing, number in batch:
                    self._work[load][pairing.id, number] = {
                        b: self.seconds[b] for b in pairing.bots
                    }
                yield load, batch
                if is_lost():
                    self.planner.lost(load)
                    self._work[load].clear()
                else:
                    self._play(load)
            self.now += 1

    def run(self):
        for _ in self.ticks():
            pass
        return self

    def _play(self, load):
        work, spent, left = self._work[load], Counter(), 1.0
        queues = {}
        for deal in work.values():
            for bot, seconds in deal.items():
                if seconds:
                    queues.setdefault(bot, []).append(deal)
        lightest = sorted(queues, key=lambda bot: sum(deal[bot] for deal in queues[bot]))
        for done, bot in enumerate(lightest):
            share = left / (len(lightest) - done)
            for deal in queues[bot]:
                seconds = min(deal[bot], share - spent[bot])
                deal[bot] -= seconds
                spent[bot] += seconds
            left -= spent[bot]
        ended = [key for key, deal in work.items() if max(deal.values()) < 1e-12]
        finished = Counter(bot for key in ended for bot in load.deals[key].bots)
        for key in ended:
            del work[key]
            self.ended[load.deals[key].bots] = self.now
        self.played.update(ended)
        self.planner.returned(load, ended)
        timings = {
            bot: Timing(seconds, seconds, TURNS * seconds / self.seconds[bot], memory=self.memory)
            for bot, seconds in spent.items()
        }
        for bot, deals in finished.items():
            timings.setdefault(bot, Timing()).add(Timing(deals=deals, deal_turns=deals * TURNS))
        self.costs.learn(timings, TURNS)


def quick(count):
    return {f"bot{number}": 0.002 for number in range(count)}


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([0.001, 0.1, 4]), min_size=3, max_size=6),
    st.integers(1, 12),
    st.integers(1, 3),
    st.integers(2, 3),
    st.sampled_from([40 * MIB, GIB]),
    st.randoms(use_true_random=False),
)
def test_every_deal_is_played_once_whatever_is_lost(seconds, deals, workers, sides, memory, random):
    bots = {f"bot{n}": cost for n, cost in enumerate(seconds)}
    run = Simulation(bots, deals, workers, sides, memory)
    losses = iter([random.random() < 0.3 for _ in range(20)])
    for _ in run.ticks(lambda: next(losses, False)):
        pass
    assert run.played == Counter(
        (pairing.id, number + 1) for pairing in run.pairings for number in range(deals)
    )


def test_play_starts_narrow_and_widens():
    sizes = [len(batch) for _, batch in Simulation(quick(2), 5000).ticks()]
    assert sizes[0] < 10 and max(sizes) > 500


@pytest.mark.parametrize("slow", [0.4, 10, 90])
@pytest.mark.parametrize("workers", [1, 2])
def test_quick_pairings_are_not_held_to_a_slow_bots_pace(slow, workers):
    alone = Simulation(quick(3), 1000, workers).run().now
    run = Simulation({**quick(3), "slow": slow}, 1000, workers)
    of_quick_bots = [each for each in run.pairings if "slow" not in each.bots]
    for _ in run.ticks():
        if all(run.played[each.id, 1000] for each in of_quick_bots):
            break
    assert run.now <= 2 * alone


@pytest.mark.parametrize("rival", [Timing(2), Timing(is_slow_to_start=True)], ids=["move", "start"])
def test_a_bot_that_was_tried_against_a_slow_one_does_not_wait_for_it(rival):
    run = Simulation({"a": 1, "b": 1, "slow": 1}, 100, workers=1)
    (load,) = run.planner.loads
    assert {pairing.bots for pairing, _ in run.planner.plan(load)} == {("b", "slow")}
    run.costs.learn({"slow": rival}, TURNS)
    assert {pairing.bots for pairing, _ in run.planner.plan(load)} == {("a", "b")}


def test_quick_moves_alone_earn_no_more_deals():
    run = Simulation(quick(2), 500, workers=1)
    (load,) = run.planner.loads
    run.planner.plan(load)
    run.costs.learn(dict.fromkeys(run.seconds, Timing(0.001, turns=100)), TURNS)
    assert run.planner.plan(load) == []


def test_a_bot_that_turns_slow_with_its_hands_full_holds_up_no_other():
    run = Simulation({**quick(30), "sly": 0.002}, 64, workers=1)
    (load,) = run.planner.loads
    next(_ for _ in run.ticks() if load.held["sly"] > 300)
    run.seconds["sly"] = 1000
    for deal in run._work[load].values():
        deal.update({"sly": 1000} if "sly" in deal else {})
    honest = [each for each in run.pairings if "sly" not in each.bots]
    next(_ for _ in run.ticks() if all(run.played[each.id, 64] for each in honest))
    assert run.now < 1000


def test_a_partners_time_counts():
    costs = Costs(EUCHRE, partner="search")
    costs.learn({"search": Timing(2, turns=1000), "a": Timing(1e-9, turns=1000)}, TURNS)
    assert (costs.added_seconds("ab"), costs.mean_seconds("a")) == pytest.approx((0.2, 0.1))


def test_a_very_slow_bot_holds_up_no_slow_one():
    run = Simulation({"quick": 0.002, "slow": 4, "slowest": 900}, 10, workers=1)
    next(_ for _ in run.ticks() if not run.planner.unsent["slow"] - run.pairings[-1].unsent)
    assert run.now < 200


def test_in_a_class_the_quick_bots_finish_first_and_no_worker_idles():
    run = Simulation({**quick(25), **{f"slow{n}": 20 for n in range(5)}}, 1)
    for load, _ in run.ticks():
        assert load.deals or not +run.planner.unsent
    by_kind = {True: [], False: []}
    for bots, ended in run.ended.items():
        by_kind[any("slow" in bot for bot in bots)].append(ended)
    assert max(by_kind[False]) < max(by_kind[True]) / 20


def test_a_newcomer_is_tried_at_once_beside_a_backlog():
    run = Simulation({**dict.fromkeys(quick(30), 0.2), "new": 0.002}, 200, workers=1)
    run.planner.schedule([each for each in run.pairings if "new" not in each.bots])
    ticks = run.ticks()
    next(_ for _ in ticks if run.now == 20)
    for pairing in run.pairings:
        pairing.id += 1000 * ("new" in pairing.bots)
    run.planner.schedule(run.pairings)
    assert any("new" in pairing.bots for pairing, _ in next(ticks)[1])


def test_the_workers_finish_together():
    run = Simulation({**quick(4), "slower": 0.6}, 30)
    idle = [not load.deals for load, _ in run.ticks()]
    assert sum(idle) <= 3


def test_like_pairings_advance_together():
    run = Simulation(dict.fromkeys(quick(6), 0.1), 100)
    for _ in run.ticks():
        progress = [pairing.progress for pairing in run.pairings]
        assert run.now < 4 or max(progress) - min(progress) <= 8


def test_more_bots_than_a_worker_holds_have_all_met_by_half_way():
    run = Simulation(quick(30), 200)
    next(_ for _ in run.ticks() if run.played.total() > 435 * 100)
    assert min(pairing.progress for pairing in run.pairings) >= 50


def test_forty_bots_are_started_few_times_and_stay_under_the_cap():
    run = Simulation(quick(40), 50)
    assert max(len(load.residents) for load, _ in run.ticks()) <= 22
    assert run.starts <= 110


def test_a_newcomer_meets_every_bot_with_one_start_each():
    run = Simulation(quick(60), 50, workers=1)
    run.planner.schedule(pairing for pairing in run.pairings if "bot7" in pairing.bots)
    assert run.run().starts == 60


def test_fewer_large_bots_are_kept_running():
    run = Simulation(quick(10), 300, memory=250 * MIB)
    assert max([len(load.residents) for load, _ in run.ticks()][10:]) == 4


def test_the_forecast_is_right_before_any_slow_game_has_ended_and_names_the_cause():
    run = Simulation({**quick(3), "slow": 90}, 200)
    next(_ for _ in run.ticks() if run.now == 8)
    ahead = forecast(run.planner, run.costs, 2)
    assert ahead.seconds == pytest.approx(600 * 90 / 2, rel=0.02)
    assert "7.5 h. 100% of that is slow, at 900 ms a move" in ahead.warning
