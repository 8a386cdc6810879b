"""Which deals a worker plays next.

Pairings advance together in rounds, so that stopping early is fair. Within a round a batch spans
few bots, which keeps frames full, and bots that the worker has running, which saves starts. A
batch is sized to take a few seconds by what its bots have cost so far. So play starts with a
deal or two and widens while games finish quickly, and a slow bot plays one deal at a time.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from referee.bots.limits import MIB
from referee.ladder.report import Cost
from referee.ladder.schedule import Pairing

BATCH_SECONDS = 3.0
_MOST_TABLES = 2000
# Round trips are much of what a fast bot costs, and a longer batch shares them among more turns.
_FAST_STRETCH = 2
# Each bot needs frames of its own, so a batch of more bots than this is made longer to fill them.
_FEW_BOTS = 4
_MOST_PROCESSES = 80
_FEWEST_BOTS = 4
_UNKNOWN_SECONDS = 0.2
_TRIAL_DEALS = 2
_LONE_TRIAL_DEALS = 8  # Enough for a lopsided comparison to end with its first batch.
_UNKNOWN_MEMORY = 40 * MIB
_MOST_GROWTH = 40
# What a pairing is given in a round, when it takes starting processes to come back to it.
_ROUND_SECONDS = 0.25


@dataclass(eq=False)
class Station:
    """What the planner knows of one worker."""

    memory: int
    running: dict[str, None] = field(default_factory=dict)
    """Its bots, in the order in which they were started."""
    playing: set[tuple[Pairing, int]] = field(default_factory=set)
    """The deals that it holds, and which have not come back."""
    deals_by_bot: Counter[str] = field(default_factory=Counter)


class Planner:
    def __init__(self, seats: int, sides: int) -> None:
        self.stations: list[Station] = []
        self._pairings: list[Pairing] = []
        self._seats, self._sides = seats, sides
        self._most_bots = max(_MOST_PROCESSES // seats, sides, _FEWEST_BOTS)
        self._seconds: dict[str, float] = {}
        self._memories: dict[str, int] = {}
        self._round_start = self._round_step = 0

    @property
    def deals_left(self) -> int:
        unsent = sum(pairing.deals - pairing.progress for pairing in self._pairings)
        return unsent + sum(len(station.playing) for station in self.stations)

    def schedule(self, pairings: Iterable[Pairing]) -> None:
        """Replace the schedule. The newest pairings go first."""
        self._pairings = sorted(pairings, key=lambda pairing: -pairing.id)
        self._round_start = self._round_step = 0

    def plan(self, station: Station) -> list[tuple[Pairing, int]]:
        """Hand out a batch, which is empty if every deal has been handed out."""
        station.deals_by_bot = Counter()
        due = self._due()
        if not due:
            return []
        share = math.ceil(self.deals_left / len(self.stations))
        most = min(share, _MOST_TABLES // self._sides)
        pairings = self._gather(due, station, most)

        batch: list[tuple[Pairing, int]] = []
        seconds, level = 0.0, min(pairing.progress for pairing in pairings)
        budget, costs = self._budget(pairings), {each: self._cost(each) for each in pairings}
        limits = {pairing: pairing.progress + self._room(pairing) for pairing in pairings}
        while level < max(limits.values()) and len(batch) < most and seconds < budget:
            level += 1
            for pairing, cost in costs.items():
                has_room = len(batch) < most and seconds < budget
                if has_room and pairing.progress < min(level, limits[pairing]):
                    batch.append((pairing, pairing.next_number()))
                    seconds += cost
        station.playing.update(batch)
        station.deals_by_bot = Counter(bot for pairing, _ in batch for bot in pairing.bots)
        self._make_room(station, due)
        return batch

    def finished(self, station: Station, costs: Mapping[str, Cost]) -> None:
        for bot in costs.keys() & station.deals_by_bot.keys():
            seconds = costs[bot].seconds / station.deals_by_bot[bot]
            self._seconds[bot] = max(
                seconds, self._seconds.get(bot, _UNKNOWN_SECONDS) / _MOST_GROWTH
            )
            self._memories[bot] = costs[bot].memory

    def lost(self, station: Station) -> None:
        """A worker has gone. Its deals are handed out again."""
        for pairing, number in station.playing:
            pairing.give_back(number)
        station.playing.clear()
        station.running.clear()

    @property
    def _quota(self) -> int:
        return self._round_start + self._round_step

    def _cost(self, pairing: Pairing) -> float:
        return sum(self._seconds.get(bot, _UNKNOWN_SECONDS) for bot in pairing.bots)

    def _room(self, pairing: Pairing) -> int:
        """How many deals it may have now. A bot that has not been timed gets a few."""
        due = min(self._quota, pairing.deals) - pairing.progress
        trial = _LONE_TRIAL_DEALS if len(self._pairings) == 1 else _TRIAL_DEALS
        return due if self._seconds.keys() >= set(pairing.bots) else min(due, trial)

    def _budget(self, pairings: Sequence[Pairing]) -> float:
        is_fast = max(map(self._cost, pairings)) < _ROUND_SECONDS
        bots = len({bot for pairing in pairings for bot in pairing.bots})
        return BATCH_SECONDS * (max(_FAST_STRETCH, bots / _FEW_BOTS) if is_fast else 1)

    def _due(self) -> list[Pairing]:
        """The pairings that have not finished this round. If there are none, the next begins."""
        unfinished = [pairing for pairing in self._pairings if pairing.progress < pairing.deals]
        if not unfinished:
            return []
        least = min(pairing.progress for pairing in unfinished)
        if least >= self._quota:
            self._round_start, self._round_step = least, 1
        bots = {bot for pairing in unfinished for bot in pairing.bots}
        known = [self._seconds[bot] for bot in bots if bot in self._seconds] or [_UNKNOWN_SECONDS]
        deal = self._sides * sum(known) / len(known)
        to_fill_batches = BATCH_SECONDS * len(self.stations) / len(unfinished) / deal
        to_save_starts = min(_ROUND_SECONDS / deal, unfinished[0].deals / 2) * (
            len(bots) > self._most_bots
        )
        step = math.ceil(max(to_fill_batches, to_save_starts))
        # A round lengthens only in leaps: going back for a few deals would make thin frames.
        if step >= 2 * self._round_step:
            self._round_step = step
        return [pairing for pairing in unfinished if pairing.progress < self._quota]

    def _gather(self, due: Sequence[Pairing], station: Station, most: int) -> list[Pairing]:
        """Grow a group of bots from one pairing, until its pairings can fill a batch."""
        running = station.running.keys()
        first = min(due, key=lambda pairing: (len(pairing.bots - running), pairing.progress))
        bots, pairings = set(first.bots), [first]
        if bots <= running:
            due = [pairing for pairing in due if running >= set(pairing.bots)]
        while len(bots) < max(self._most_bots // 2, self._sides + 1):
            room = {pairing: self._room(pairing) for pairing in pairings}
            seconds = sum(deals * self._cost(pairing) for pairing, deals in room.items())
            is_full = sum(room.values()) >= most or seconds >= self._budget(pairings)
            if is_full and len(bots) > self._sides:
                break
            opened: dict[str, list[Pairing]] = {}
            for pairing in due:
                if (
                    not bots.isdisjoint(pairing.bots)
                    and len(others := set(pairing.bots) - bots) == 1
                ):
                    opened.setdefault(others.pop(), []).append(pairing)
            newcomer = max(opened, key=lambda bot: (len(opened[bot]), bot in running), default=None)
            if newcomer is None or self._size([*bots, newcomer]) > station.memory:
                break
            bots.add(newcomer)
            pairings += opened[newcomer]
        return pairings

    def _size(self, bots: Iterable[str]) -> int:
        return self._seats * sum(self._memories.get(bot, _UNKNOWN_MEMORY) for bot in bots)

    def _make_room(self, station: Station, due: Sequence[Pairing]) -> None:
        """Drop bots that have finished the round, then the newest: the rest meet each newcomer."""
        station.running.update(dict.fromkeys(station.deals_by_bot))
        still_due = {bot for pairing in due for bot in pairing.bots}
        idle = [bot for bot in reversed(station.running) if bot not in station.deals_by_bot]
        for bot in sorted(idle, key=still_due.__contains__):
            if (
                len(station.running) > self._most_bots
                or self._size(station.running) > station.memory
            ):
                del station.running[bot]
