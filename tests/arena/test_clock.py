"""The clock's rules, on trio's mock clock, with a process that follows a script."""

import math

import pytest
import trio

from referee.arena.clock import Clock, Wait
from referee.arena.game_time import GameTime


class Scripted:
    """It gets `cores` of CPU until it answers. With none it sleeps, unless it is `starved`."""

    breach = ""

    def __init__(self, answers_after, cores=0.0, starved=False):
        self._start, self._seconds = trio.current_time(), answers_after
        self._cores, self._is_runnable, self.meter = cores, starved or bool(cores), self

    @property
    def has_frame(self):
        return trio.current_time() >= self._start + self._seconds

    async def wait(self, eagerly=False):
        await trio.sleep_until(self._start + self._seconds)

    def read(self):
        return self._cores * min(trio.current_time() - self._start, self._seconds)

    def waits_for_a_core(self):
        return self._is_runnable

    def inspect(self):
        pass

    def has_exited(self):
        return False


def clock_of(*script, **options):
    process = Scripted(*script, **options)
    return Clock(process, process)


@pytest.mark.parametrize(
    ("seconds", "cores", "charged"),
    [
        (4, 1, 4),
        (4, 0, 4),
        (0.05, 0, 0.05),
        (8, 0.5, 4),
        (12, 1 / 3, 4),
        (1, 4, 4),
        (0.002, 1, 0.002),
    ],
)
async def test_a_bot_is_charged_its_cpu_and_its_sleep(autojump_clock, seconds, cores, charged):
    clock = clock_of(seconds, cores)
    assert await clock.wait(5, closely=True) is Wait.OVER
    assert clock.take() == pytest.approx(charged)


@pytest.mark.parametrize(("cores", "after"), [(1, 1), (0, 1), (0.25, 4), (2, 0.5)])
async def test_it_is_late_once_it_has_had_its_limit(autojump_clock, cores, after):
    assert await clock_of(math.inf, cores).wait(1) is Wait.LATE
    assert trio.current_time() == pytest.approx(after, abs=0.101)


async def test_however_starved_it_is_late_after_ten_limits(autojump_clock):
    assert await clock_of(math.inf, starved=True).wait(1) is Wait.LATE
    assert trio.current_time() == pytest.approx(10, abs=0.101)


async def test_a_referee_that_was_stopped_costs_it_nothing(autojump_clock):
    async def stop_the_world():
        await trio.sleep(0.35)
        autojump_clock.jump(60)

    clock = clock_of(60.7)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(stop_the_world)
        assert await clock.wait(1) is Wait.OVER
    assert clock.take() < 0.8


async def test_an_interrupted_wait_goes_on_where_it_was_and_the_pause_is_free(autojump_clock):
    clock = clock_of(math.inf)
    assert await clock.wait(3, until=2) is Wait.INTERRUPTED
    await trio.sleep(100)
    assert await clock.wait(3) is Wait.LATE
    assert trio.current_time() == pytest.approx(103, abs=0.101)


async def test_cpu_that_it_used_between_turns_is_charged_with_the_next(autojump_clock):
    clock = clock_of(3, cores=1)
    await trio.sleep(2.9)
    await clock.wait(5, closely=True)
    assert clock.take() == pytest.approx(3)


class Game:
    def __init__(self, seconds=5):
        self.time_left = [seconds]


def left_after(frames, *left):
    """Each frame is its games by index, its seconds, and what the bot says of those."""
    games, account = [Game(seconds) for seconds in left], GameTime(0, 5)
    account.open(games)
    for number, (indices, seconds, stated) in enumerate(frames, start=1):
        said = {games[index]: own for index, own in stated.items()}
        if not account.charge([games[n] for n in indices], seconds, said, number == len(frames)):
            return None
    return pytest.approx([game.time_left[0] for game in games])


def test_time_is_shared_equally_but_for_what_the_bot_states():
    assert left_after([([0, 1, 2], 3, {})], 5, 5, 5) == [4, 4, 4]
    assert left_after([([0, 1, 2], 4.3, {1: 4})], 5, 5, 5) == [4.9, 0.9, 4.9]


def test_what_it_states_never_changes_the_total():
    assert left_after([([0, 1], 3, {0: 100, 1: 200})], 5, 5) == [4, 3]
    assert left_after([([0], 3, {0: 0.001}), ([1], 1, {1: 0.001})], 5, 5) == [2.001, 3.999]


def test_the_start_of_the_next_turn_is_not_charged_to_an_answer_that_was_sent_late():
    assert left_after([([0], 1.05, {0: 1}), ([1], 0.95, {1: 1})], 5, 5) == [4, 4]


def test_no_game_can_be_overdrawn_for_anothers_sake():
    assert left_after([([0, 1], 3, {0: 3})], 1, 5) is None
    assert left_after([([0, 1], 3, {})], 1, 5) is None
    assert left_after([([0], 0.9, {}), ([1], 4.9, {})], 1, 5) == [0.1, 0.1]
