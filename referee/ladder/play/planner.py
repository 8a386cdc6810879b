"""Which deals a worker plays next.

No pairing gets more than a round ahead of another, so that stopping early is fair. A worker plays
all that is due within one company of bots before it takes another, which saves starts. A batch
spans few of them, which keeps frames full, and is sized by what they have cost so far. So play
starts with a few deals, and widens while games finish quickly.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from referee.arena.running_bot import Cost
from referee.ladder.play.residents import Group
from referee.ladder.play.schedule import Pairing
from referee.sizes import MIB

# A bot needs as many frames for one deal as for a thousand. So a batch is longer the more bots it
# has, and is never made shorter than those frames take.
_FRAME_SECONDS = 0.3
_SECONDS_A_BOT = 10 * _FRAME_SECONDS
_LONGEST_BATCH = 30.0
_STRETCH = 1.25  # Better that much longer, than to leave a few deals for thin frames.
# A game counts as at least this long, which limits a batch's tables too.
_QUICKEST_GAME = 0.003
_TRIAL_DEALS = 8  # Enough for a lopsided comparison to end with its first batch.
_MOST_PROCESSES = 80
_FEWEST_BOTS = 4
_SHORT_ROUND = 8
# When it takes starting processes to come back to a pairing, its rounds double up to this long.
_ROUND_SECONDS = 1.0
_FIRST_ROUND = 64
# Next to no evidence that a bot is slow, which keeps one lucky deal from being believed.
_UNTIMED = Cost(seconds=0.01, deals=0.05, memory=40 * MIB)


@dataclass(eq=False)
class WorkerLoad:
    """What the planner knows of one worker."""

    memory: int
    company: set[str] = field(default_factory=set)
    """The bots that it may have running."""
    running: set[str] = field(default_factory=set)
    playing: set[tuple[Pairing, int]] = field(default_factory=set)
    """The deals that it holds, and which have not come back."""

    def hosts(self, pairings: Iterable[Pairing]) -> list[Pairing]:
        return [pairing for pairing in pairings if self.company.issuperset(pairing.bots)]


class Planner:
    def __init__(self, seats: int, sides: int, may_end_early: bool = False) -> None:
        self._may_end_early = may_end_early
        self.stations: list[WorkerLoad] = []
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

    def plan(self, station: WorkerLoad) -> list[tuple[Pairing, int]]:
        """Hand out a batch, which is empty if every deal has been handed out."""
        due = self._due()
        if not due:
            return []
        if not (station.hosts(due) and self._fit(station.company, station)):
            self._change_company(station, due)
        group, seconds = self._gather(station, due)
        batch: list[tuple[Pairing, int]] = []
        costs = {pairing: self._deal_seconds(pairing) for pairing in group}
        levels = range(min(each.progress for each in group), max(due[each] for each in group))
        for level, pairing in product(levels, group):
            if seconds > 0 and pairing.progress == level < due[pairing]:
                batch.append((pairing, pairing.next_number()))
                seconds -= costs[pairing]
        station.playing.update(batch)
        station.running.update(*(pairing.bots for pairing, _ in batch))
        return batch

    def finished(self, costs: Mapping[str, Cost]) -> None:
        """Each batch halves the weight of those before it. A wide one outweighs a thin one."""
        for bot, cost in costs.items():
            seconds, deals, _ = self._costs.get(bot, _UNTIMED)
            self._costs[bot] = Cost(seconds / 2 + cost.seconds, deals / 2 + cost.deals, cost.memory)

    def lost(self, station: WorkerLoad) -> None:
        """A worker has gone. Its deals are handed out again."""
        for pairing, number in station.playing:
            pairing.give_back(number)
        station.playing.clear()
        station.running.clear()
        station.company.clear()

    def _seconds(self, bots: Iterable[str]) -> float:
        """What these bots take for one deal each."""
        costs = [self._costs.get(bot, _UNTIMED) for bot in bots]
        return sum([cost.seconds / cost.deals for cost in costs])

    def _deal_seconds(self, pairing: Pairing) -> float:
        if self._is_timed(pairing):
            return max(self._seconds(pairing.bots), _QUICKEST_GAME * self._sides)
        return max(self._seconds(self._costs.keys() & pairing.bots), _SECONDS_A_BOT / _TRIAL_DEALS)

    def _is_timed(self, pairing: Pairing) -> bool:
        return self._costs.keys() >= set(pairing.bots)

    def _fit(self, bots: Collection[str], station: WorkerLoad) -> bool:
        memory = self._seats * sum(self._costs.get(bot, _UNTIMED).memory for bot in bots)
        return len(bots) <= self._most_bots and memory <= station.memory

    def _share(self) -> float:
        """One worker's part of the seconds that are left, so that all finish together."""
        deals = Counter(pairing for station in self.stations for pairing, _ in station.playing)
        deals.update({pairing: pairing.deals - pairing.progress for pairing in self._pairings})
        seconds = sum(self._deal_seconds(each) * left for each, left in deals.items() if left)
        return seconds / len(self.stations)

    def _due(self) -> dict[Pairing, int]:
        """The pairings that are behind, each with the progress that it may be brought up to."""
        unfinished = [pairing for pairing in self._pairings if pairing.progress < pairing.deals]
        if not unfinished:
            return {}
        least = min(pairing.progress for pairing in unfinished)
        length = self._round(unfinished, least)
        if self._may_end_early:  # The next deal may be the last that is needed.
            length = min(length, max(least, _TRIAL_DEALS))
        trial = math.ceil(_TRIAL_DEALS / min(len(unfinished), 3))
        return {
            pairing: min(
                pairing.deals,
                least + length if self._is_timed(pairing) else pairing.progress + trial,
            )
            for pairing in unfinished
            if pairing.progress <= least + length // 2  # A few deals would make thin frames.
        }

    def _round(self, unfinished: Sequence[Pairing], progress: int) -> int:
        """How many deals a pairing gets in a round."""
        bots = {bot for pairing in unfinished for bot in pairing.bots}
        timed = bots & self._costs.keys() or bots
        deal = self._sides * self._seconds(timed) / len(timed)
        to_fill_batches = _SECONDS_A_BOT * len(bots) / len(unfinished)
        to_fill_frames = min(_SHORT_ROUND * deal, _SECONDS_A_BOT * self._sides)
        doubled = min(max(_FIRST_ROUND, progress) * deal, _ROUND_SECONDS)
        to_save_starts = doubled * (len(bots) > self._most_bots)
        return math.ceil(max(to_fill_batches, to_fill_frames, to_save_starts) / deal)

    def _change_company(self, station: WorkerLoad, due: Collection[Pairing]) -> None:
        """Take the bots that meet most, in the pairings that no other worker could play now."""
        others = [other for other in self.stations if other is not station]
        taken = {pairing for other in others for pairing in other.hosts(due)}
        group = Group(dict.fromkeys([each for each in due if each not in taken] or due, 1))
        group.narrow(station.running, until=lambda bots, _: self._fit(bots, station))
        station.company = set(group.by_bot)
        if self._fit(station.company | station.running, station):
            station.company |= station.running
        station.running &= station.company

    def _choose(self, hosted: list[Pairing]) -> list[Pairing]:
        """New bots are timed first, and by a second worker only if it has nothing else to do."""
        met = set(self._costs).union(*(station.running for station in self.stations))
        return (
            [pairing for pairing in hosted if met.isdisjoint(pairing.bots)]
            or [pairing for pairing in hosted if not met.issuperset(pairing.bots)]
            or [pairing for pairing in hosted if self._is_timed(pairing)]
            or hosted
        )

    def _gather(
        self, station: WorkerLoad, due: Mapping[Pairing, int]
    ) -> tuple[list[Pairing], float]:
        """The fewest bots' pairings that fill a batch, and its seconds."""
        chosen, share = self._choose(station.hosts(due)), self._share()
        longest = _LONGEST_BATCH if self._is_timed(chosen[0]) else _SECONDS_A_BOT

        def length(bots: int, stretch: float = 1) -> float:
            usual, shortest = min(_SECONDS_A_BOT * bots, longest), _FRAME_SECONDS * bots
            return min(usual * stretch, max(share, shortest * stretch))

        group = Group(
            {each: self._deal_seconds(each) * (due[each] - each.progress) for each in chosen}
        )
        group.narrow(station.running, until=lambda bots, rest: rest < length(len(bots) - 1))
        usual, stretched = (length(len(group.by_bot), stretch) for stretch in (1, _STRETCH))
        return [*group.by_pairing], stretched if group.work < stretched else usual
