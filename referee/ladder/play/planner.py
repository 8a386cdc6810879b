"""Which deals a worker plays next.

A worker keeps some bots running, its residents, and each of those holds as many deals as it can
play in about five seconds. As deals come back it is topped up, from the pairings that have had
least time. So frames stay full, and quick pairings are not held to a slow one's pace. A pairing
whose single deal takes longer than that plays one deal at a time, beside the rest. If the bots do
not all fit in a worker, it plays a round among those that do, and then takes others.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from referee.ladder.play.costs import Costs
from referee.ladder.play.residents import choose_residents
from referee.ladder.play.schedule import Pairing

_SECONDS_A_BOT = 5.0
_SECONDS_A_WORKER = 30.0
"""All that a worker holds, and so the most that stopping a ladder of quick bots loses."""
_TRIAL_DEALS = 4
"""What a bot holds until it has finished one, since it may be slow only late in a game."""
_TRIAL_TURNS = 1500
"""Where games are long, this many turns count as a finished deal."""
_MOST_GROWTH = 128
_FIRST_ROUND = 0.4
"""Seconds for each pairing. Later rounds double, since each costs the bots' starts."""
_MOST_PROCESSES = 80

Planned = tuple[Pairing, int]
"""A pairing, and the number of one of its deals."""


@dataclass(eq=False)
class WorkerLoad:
    """What the planner knows of one worker."""

    memory: int
    residents: set[str] = field(default_factory=set)
    deals: dict[tuple[int, int], Pairing] = field(default_factory=dict)
    """Those that it holds, by their pairing's id and their number."""
    held: Counter[str] = field(default_factory=Counter)
    """How many of them each bot is in."""
    lingering: set[str] = field(default_factory=set)
    """The bots that are in a slow one."""
    pairings: list[Pairing] = field(default_factory=list)
    """Those of its round, which lasts until each has had `round_seconds` in all."""
    round_seconds: float = math.inf


class Planner:
    def __init__(self, costs: Costs, seats: int) -> None:
        self.loads: list[WorkerLoad] = []
        self.unsent: Counter[str] = Counter()
        """How many deals that are still to be handed out each bot is in."""
        self._costs, self._most_bots = costs, _MOST_PROCESSES // seats
        self._pairings: list[Pairing] = []
        self._unsent_deals = 0

    @property
    def deals_left(self) -> int:
        return self._unsent_deals + sum(len(load.deals) for load in self.loads)

    def held(self, bot: str) -> int:
        return sum(load.held[bot] for load in self.loads)

    def schedule(self, pairings: Iterable[Pairing]) -> None:
        """Replace the schedule. Of pairings that are level, the newest go first."""
        self._pairings = sorted(pairings, key=lambda pairing: -pairing.id)
        self._unsent_deals, self.unsent = 0, Counter()
        for pairing in self._pairings:
            self._count_unsent(pairing, pairing.unsent)
        for load in self.loads:
            load.pairings = []

    def plan(self, load: WorkerLoad) -> list[Planned]:
        """Hand out what the worker has room for, and settle its residents."""
        slow = [each for each in set(load.deals.values()) if self._is_slow(each)]
        load.lingering = {bot for each in slow for bot in each.bots}
        wanted = {bot for each in load.pairings if self._due(each, load) for bot in each.bots}
        if not wanted or (len(load.pairings) > 1 and not self._fit(wanted, load)):
            self._begin_round(load)
        planned = self._top_up(load)
        if pairing := self._next_slow_pairing(slow, load):
            planned += self._hand_out(pairing, 1, load)
        return planned

    def returned(self, load: WorkerLoad, deals: Iterable[tuple[int, int]]) -> None:
        for key in deals:
            load.held.subtract(set(load.deals.pop(key).bots))

    def lost(self, load: WorkerLoad) -> None:
        """A worker's processes have gone. Its deals are handed out again."""
        for (_, number), pairing in load.deals.items():
            pairing.give_back(number)
        self.returned(load, [*load.deals])
        load.residents.clear()
        self.schedule(self._pairings)

    def _seconds(self, pairing: Pairing) -> float:
        return self._costs.added_seconds(set(pairing.bots))

    def _spent(self, pairing: Pairing) -> float:
        return pairing.progress * self._seconds(pairing)

    def _is_slow(self, pairing: Pairing) -> bool:
        return self._seconds(pairing) > _SECONDS_A_BOT

    def _due(self, pairing: Pairing, load: WorkerLoad) -> int:
        """How many more deals it gets in this round. A few are not left over for another."""
        if not pairing.unsent or self._is_slow(pairing):
            return 0
        in_round = load.round_seconds / self._seconds(pairing)
        if pairing.deals <= 2 * in_round:
            return pairing.unsent
        return max(0, math.ceil(in_round) - pairing.progress)

    def _fit(self, bots: set[str], load: WorkerLoad) -> bool:
        """Bots in slow deals stay, however long those take. So they take memory, but no place."""
        memory = self._costs.memory(bots | load.lingering)
        return len(bots - load.lingering) <= self._most_bots and memory <= load.memory

    def _begin_round(self, load: WorkerLoad) -> None:
        due = [each for each in self._pairings if each.unsent and not self._is_slow(each)]
        load.pairings, load.round_seconds = due, math.inf
        if not due or self._fit({bot for pairing in due for bot in pairing.bots}, load):
            return
        due.sort(key=self._spent)
        load.round_seconds = max(_FIRST_ROUND, 2 * self._spent(due[0]))
        due = [pairing for pairing in due if self._spent(pairing) < load.round_seconds * 3 / 4]
        taken = {pairing for other in self.loads if other is not load for pairing in other.pairings}
        due = [pairing for pairing in due if pairing not in taken] or due
        chosen = choose_residents(due, load.residents, lambda bots: self._fit(bots, load))
        load.pairings = [pairing for pairing in due if chosen.issuperset(pairing.bots)]

    def _top_up(self, load: WorkerLoad) -> list[Planned]:
        due = {each: deals for each in load.pairings if (deals := self._due(each, load))}
        wanted = {bot for pairing in due for bot in pairing.bots}
        if not self._fit(load.residents | wanted, load):
            load.residents &= wanted | set(+load.held)
        room = {bot: self._window(bot, len(wanted)) - load.held[bot] for bot in wanted}
        for pairing, deals in Counter(load.deals.values()).items():
            for bot in self._kept_waiting(pairing) & wanted:
                room[bot] += deals
        planned: list[Planned] = []
        # A new bot is tried in one pairing, with another new one if there is any.
        queue = [
            (self._spent(each), sum(map(self._costs.is_timed, each.bots)), order, each)
            for order, each in enumerate(due)
        ]
        heapq.heapify(queue)
        while queue:
            _, timed, order, pairing = heapq.heappop(queue)
            most = min(due[pairing], *(room[bot] for bot in pairing.bots))
            if most > 0 and self._admits(pairing, load):
                is_trial = timed < len(pairing.bots)
                count = min(most, _TRIAL_DEALS) if is_trial else math.ceil(most / len(due))
                planned += self._hand_out(pairing, count, load)
                due[pairing] -= count
                for bot in set(pairing.bots):
                    room[bot] -= count
                heapq.heappush(queue, (self._spent(pairing), timed, order, pairing))
        return planned

    def _kept_waiting(self, pairing: Pairing) -> set[str]:
        """Its bots that only wait for a slow rival, and so have room for other deals."""
        bots = set(pairing.bots)
        if starting := {bot for bot in bots if self._costs.timing(bot).is_slow_to_start}:
            return bots - starting
        return bots if self._is_slow(pairing) else set()

    def _window(self, bot: str, residents: int) -> int:
        """How many deals a bot may hold in one worker."""
        timing = self._costs.timing(bot)
        if not (finished := max(timing.deals, timing.turns // _TRIAL_TURNS)):
            return _TRIAL_DEALS
        seconds = min(_SECONDS_A_BOT, _SECONDS_A_WORKER / residents)
        deals = seconds / self._costs.added_seconds([bot])
        # Towards the end, the workers share what is left.
        share = (self.unsent[bot] + self.held(bot)) / len(self.loads)
        deals = min(deals, max(share, deals / 10), finished * _MOST_GROWTH)
        return math.ceil(deals)

    def _admits(self, pairing: Pairing, load: WorkerLoad) -> bool:
        """Newcomers wait for other bots to make way, unless they have yet to be tried."""
        newcomers = set(pairing.bots) - load.residents
        if not newcomers or load.lingering.issuperset(+load.held):
            return True
        is_trial = not any(map(self._costs.is_timed, newcomers))
        return self._fit(load.residents if is_trial else load.residents | newcomers, load)

    def _next_slow_pairing(self, held: Sequence[Pairing], load: WorkerLoad) -> Pairing | None:
        """One slow deal waits for another, unless it is less than half as long."""
        slowest = max((self._costs.added_seconds([bot]) for bot in +self.unsent), default=0)
        if not self._pairings or slowest * len(self._pairings[0].bots) <= _SECONDS_A_BOT:
            return None
        longest = min(map(self._seconds, held), default=math.inf) / 2
        slow = [
            p for p in self._pairings if p.unsent and _SECONDS_A_BOT < self._seconds(p) < longest
        ]
        return min(
            slow, key=lambda p: (self._spent(p), len({*p.bots} - load.residents)), default=None
        )

    def _hand_out(self, pairing: Pairing, count: int, load: WorkerLoad) -> Sequence[Planned]:
        numbers = [pairing.next_number() for _ in range(count)]
        load.deals.update({(pairing.id, number): pairing for number in numbers})
        load.held.update(dict.fromkeys(pairing.bots, count))
        load.residents.update(pairing.bots)
        self._count_unsent(pairing, -count)
        return [(pairing, number) for number in numbers]

    def _count_unsent(self, pairing: Pairing, deals: int) -> None:
        self._unsent_deals += deals
        for bot in set(pairing.bots):
            self.unsent[bot] += deals
