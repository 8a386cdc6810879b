"""Which deals a worker plays next.

No pairing gets more than a round ahead of another, so that stopping early is fair. A batch spans
few bots, which keeps frames full, and bots that the worker has running, which saves starts. It is
sized by what its bots have cost so far. So play starts with a few deals and widens while games
finish quickly, and a slow bot plays one deal at a time.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from referee.bots.limits import MIB
from referee.ladder.report import Cost
from referee.ladder.schedule import Pairing

# A bot needs as many frames for one deal as for a thousand, and they take it about a second. So a
# batch is longer and wider the more bots it has.
SECONDS_A_BOT = 3.0
_TABLES_A_BOT = 1000
_MOST_TABLES = 8000
_LARGEST_GROUP = 14
_MOST_PROCESSES = 80
_FEWEST_BOTS = 4
_TRIAL_DEALS = 8  # Enough for a lopsided comparison to end with its first batch.
_SHORT_ROUND = 8
# What a pairing is given in a round, when it takes starting processes to come back to it.
_ROUND_SECONDS = 1.0
# Next to no evidence that a bot is slow, which keeps one lucky deal from being believed.
_UNTIMED = Cost(seconds=0.01, deals=0.05, memory=40 * MIB)


@dataclass(eq=False)
class Station:
    """What the planner knows of one worker."""

    memory: int
    running: dict[str, None] = field(default_factory=dict)
    """Its bots, in the order in which they were started."""
    playing: set[tuple[Pairing, int]] = field(default_factory=set)
    """The deals that it holds, and which have not come back."""


class Planner:
    def __init__(self, seats: int, sides: int) -> None:
        self.stations: list[Station] = []
        self._pairings: list[Pairing] = []
        self._seats, self._sides = seats, sides
        self._most_bots = max(_MOST_PROCESSES // seats, sides, _FEWEST_BOTS)
        self._costs: dict[str, Cost] = {}

    @property
    def deals_left(self) -> int:
        unsent = sum(pairing.deals - pairing.progress for pairing in self._pairings)
        return unsent + sum(len(station.playing) for station in self.stations)

    def schedule(self, pairings: Iterable[Pairing]) -> None:
        """Replace the schedule. The newest pairings go first."""
        self._pairings = sorted(pairings, key=lambda pairing: -pairing.id)

    def plan(self, station: Station) -> list[tuple[Pairing, int]]:
        """Hand out a batch, which is empty if every deal has been handed out."""
        due = self._due()
        if not due:
            return []
        group = self._gather(due, station)
        seconds, deals = self._budget(group)
        costs = {pairing: self._seconds(pairing.bots) for pairing in group}

        batch: list[tuple[Pairing, int]] = []
        levels = range(min(each.progress for each in group), max(due[each] for each in group))
        for level, pairing in product(levels, group):
            if pairing.progress == level < due[pairing]:
                batch.append((pairing, pairing.next_number()))
                seconds -= costs[pairing]
                if seconds <= 0 or len(batch) == deals:
                    break
        station.playing.update(batch)
        self._make_room(station, due)
        return batch

    def finished(self, costs: Mapping[str, Cost]) -> None:
        """Each batch halves the weight of those before it. A wide one outweighs a thin one."""
        for bot, cost in costs.items():
            seconds, deals, _ = self._costs.get(bot, _UNTIMED)
            self._costs[bot] = Cost(seconds / 2 + cost.seconds, deals / 2 + cost.deals, cost.memory)

    def lost(self, station: Station) -> None:
        """A worker has gone. Its deals are handed out again."""
        for pairing, number in station.playing:
            pairing.give_back(number)
        station.playing.clear()
        station.running.clear()

    def _seconds(self, bots: Iterable[str]) -> float:
        """What these bots take for one deal each."""
        costs = [self._costs.get(bot, _UNTIMED) for bot in bots]
        return sum([cost.seconds / cost.deals for cost in costs])

    def _size(self, bots: Iterable[str]) -> int:
        return self._seats * sum(self._costs.get(bot, _UNTIMED).memory for bot in bots)

    def _is_timed(self, pairing: Pairing) -> bool:
        return self._costs.keys() >= set(pairing.bots)

    def _budget(self, group: Sequence[Pairing]) -> tuple[float, int]:
        """The most seconds and deals for a batch."""
        bots = len({bot for pairing in group for bot in pairing.bots})
        deals = min(bots * _TABLES_A_BOT, _MOST_TABLES) // self._sides
        share = math.ceil(self.deals_left / len(self.stations))
        return SECONDS_A_BOT * bots, min(deals if self._is_timed(group[0]) else _TRIAL_DEALS, share)

    def _due(self) -> dict[Pairing, int]:
        """The pairings that are behind, each with the progress that it may be brought up to."""
        unfinished = [pairing for pairing in self._pairings if pairing.progress < pairing.deals]
        if not unfinished:
            return {}
        least, length = min(each.progress for each in unfinished), self._round(unfinished)
        trial = math.ceil(_TRIAL_DEALS / min(len(unfinished), 3))
        return {
            pairing: min(
                pairing.deals,
                least + length if self._is_timed(pairing) else pairing.progress + trial,
            )
            for pairing in unfinished
            if pairing.progress <= least + length // 2  # A few deals would make thin frames.
        }

    def _round(self, unfinished: Sequence[Pairing]) -> int:
        """How many deals a pairing gets in a round."""
        bots = {bot for pairing in unfinished for bot in pairing.bots}
        timed = bots & self._costs.keys() or bots
        deal = self._sides * self._seconds(timed) / len(timed)
        to_fill_batches = SECONDS_A_BOT * len(bots) / len(unfinished)
        to_fill_frames = min(_SHORT_ROUND * deal, SECONDS_A_BOT * self._sides)
        to_save_starts = _ROUND_SECONDS * (len(bots) > self._most_bots)
        return math.ceil(max(to_fill_batches, to_fill_frames, to_save_starts) / deal)

    def _choose(self, due: Collection[Pairing], station: Station) -> list[Pairing]:
        """The pairings to make a batch from.

        New bots are timed while the worker has room, so that it has many to group afterwards.
        """
        running = station.running.keys()
        timed = [pairing for pairing in due if self._is_timed(pairing)]
        if not timed or len(running) + self._sides <= self._most_bots:
            met = set(self._costs).union(*(each.running for each in self.stations))
            if new := [pairing for pairing in due if met.isdisjoint(pairing.bots)] or [
                pairing for pairing in due if not met.issuperset(pairing.bots)
            ]:
                return new
        return [each for each in timed if running >= set(each.bots)] or timed or [*due]

    def _gather(self, due: Mapping[Pairing, int], station: Station) -> list[Pairing]:
        """Grow a group of bots from one pairing, until its pairings can fill a batch."""
        running, chosen = station.running.keys(), self._choose(due, station)
        first = min(chosen, key=lambda pairing: (len(pairing.bots - running), pairing.progress))
        bots, group = set(first.bots), [first]
        while len(bots) < min(_LARGEST_GROUP, self._most_bots):
            room = {pairing: due[pairing] - pairing.progress for pairing in group}
            needed = sum(deals * self._seconds(pairing.bots) for pairing, deals in room.items())
            seconds, deals = self._budget(group)
            if needed >= seconds or sum(room.values()) >= deals:
                break
            opened: dict[str, list[Pairing]] = {}
            for pairing in chosen:
                if not bots.isdisjoint(pairing.bots) and len(new := set(pairing.bots) - bots) == 1:
                    opened.setdefault(new.pop(), []).append(pairing)
            newcomer = max(opened, key=lambda bot: (len(opened[bot]), bot in running), default=None)
            if newcomer is None or self._size([*bots, newcomer]) > station.memory:
                break
            bots.add(newcomer)
            group += opened[newcomer]
        return group

    def _make_room(self, station: Station, due: Iterable[Pairing]) -> None:
        """Drop bots that have finished the round, then the newest: the rest meet each newcomer."""
        busy = dict.fromkeys(sorted({bot for each, _ in station.playing for bot in each.bots}))
        station.running.update(busy)
        still_due = {bot for pairing in due for bot in pairing.bots}
        idle = [bot for bot in reversed(station.running) if bot not in busy]
        for bot in sorted(idle, key=still_due.__contains__):
            if (
                len(station.running) > self._most_bots
                or self._size(station.running) > station.memory
            ):
                del station.running[bot]
