"""Trying values: each trial plays the same cards, in the same seats, against the same rivals.

A trial has fresh processes, and so have its rivals unless they are bundled. It is no version of the
bot, and its games are not stored.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import trio

from facedown.v1.record_pb2 import KIND_COMPARE
from referee.arena.deal import Deal
from referee.bots.run.program import Program
from referee.errors import Refused
from referee.improve.cast import Cast
from referee.improve.matchup import copies, tables_of
from referee.improve.method import Measure
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.messages import Batch, Update
from referee.ladder.play.planner import Planned, Planner, WorkerLoad
from referee.ladder.play.pool import WorkerPool
from referee.ladder.play.schedule import Pairing, make_deal
from referee.ladder.store.deals import unpack
from referee.ladder.watcher import Watcher
from referee.ladder.worths import worth_to


@dataclass
class Trial:
    parameters: str
    program: Program
    worth: float = 0
    """Summed over its games."""
    moves: int = 0
    """A checksum of every step of them."""


class _OneAtATime(Planner):
    def plan(self, load: WorkerLoad) -> list[Planned]:
        waiting = [] if load.deals else [each for each in self._pairings if each.unsent]
        return [*self._hand_out(waiting[0], waiting[0].unsent, load)] if waiting else []


class Trials(Coordinator):
    """Call `play` while `run` is running, and then cancel `ending`."""

    kind = KIND_COMPARE
    may_end_early = True
    planner_type = _OneAtATime
    is_done = False

    def __init__(self, cast: Cast, measure: Measure, pool: WorkerPool, watcher: Watcher) -> None:
        super().__init__(cast.ladder, watcher, pool)
        self.busy_seconds = 0.0
        """What the last trials' games took of the workers, without their starts."""
        self._cast, self._measure = cast, measure
        self._label = f"{cast.old.name}~trial"
        self._rivals = cast.rival_labels or (cast.old.label,)
        self._tables = tables_of(self._rivals, cast.ladder.settings.sides)
        self._trials: Sequence[Trial] = ()
        self._cards, self._side = "", 0
        self._played = trio.Event()

    @property
    def workers(self) -> int:
        return max(len(self._planner.loads), 1)

    async def play(self, trials: Sequence[Trial], games: int, cards: str, side: int) -> None:
        self._trials, self._cards, self._side = trials, cards, side % self.ladder.settings.sides
        self.busy_seconds, self._played = 0, trio.Event()
        self.schedule([Pairing(index, (self._label,), games) for index in range(len(trials))])
        await self._played.wait()

    def refresh(self) -> None:
        if not self._planner.deals_left:
            self._played.set()

    def _plan(self, load: WorkerLoad) -> Batch:
        staying = frozenset({*self._cast.bundled, self._partner_label})
        if not (planned := self._planner.plan(load)):
            return Batch([], {}, staying | {self._label, *self._rivals}, {})
        trial = self._trials[planned[0][0].id]
        return Batch(
            [self._deal(*each) for each in planned],
            {**self._cast.programs, self._label: trial.program},
            staying,
            {},
            {self._label: replace(self._cast.old, parameters=trial.parameters)},
        )

    def _deal(self, pairing: Pairing, number: int) -> Deal:
        settings, table = self.ladder.settings, self._tables[number % len(self._tables)]
        sides = (*table[: self._side], self._label, *table[self._side :])
        (seated,) = copies([sides], self._cast.bundled)
        partners = settings.seats // settings.sides - 1
        cards = (self._cards, *[str(pairing.id)] * (not self._cast.is_duplicated))
        return make_deal(settings.key, self.kind, pairing.id, cards, number)._replace(
            bots=sides
            + ((self._partner_label,) * len(sides) if self.partner else sides) * partners,
            copies=seated + ((0,) * len(sides) if self.partner else seated) * partners,
            single=True,
            method=self._measure.method,
        )

    def _keep(self, update: Update) -> None:
        self._measure.check_observers(update.observers)
        self.busy_seconds += sum(timing.seconds for timing in update.timings.values())
        game, rules = self.ladder.settings.game, self.ladder.settings.settled_rules
        for deal in update.deals:
            (record,), trial = unpack(deal.records), self._trials[deal.pairing]
            trial.worth += worth_to(self._label, record, game, rules)
            trial.moves += zlib.crc32(b"".join(record.steps), deal.number)

    def _take(self, update: Update, load: WorkerLoad) -> None:
        for bot, cause in update.absent.items():
            if bot == self._label:
                values = self._trials[next(iter(load.deals.values())).id].parameters
                bot = f"{self._cast.old.name}{f' with {values}' * bool(values)}"
            raise Refused(f"There is nothing to tune, because {bot} {cause}")
        super()._take(update, load)
