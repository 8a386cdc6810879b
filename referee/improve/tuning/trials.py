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
from referee.arena.faults import SEE_AGAIN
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
    forfeits: int = 0
    """Its own, and its rivals'."""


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
        self._tables: Sequence[tuple[str, ...]] = ()
        self.share_cards = self._is_sharing = cast.is_duplicated
        self._trials: Sequence[Trial] = ()
        self._cards, self._side = "", 0
        self._played = trio.Event()

    @property
    def workers(self) -> int:
        return max(len(self._planner.loads), 1)

    async def play(
        self, trials: Sequence[Trial], games: int, cards: str, side: int, must_share: bool
    ) -> None:
        """Trials that `must_share` cards, where the rivals may not, play the bot as it stands."""
        rivals = [self._cast.old.label] if must_share and not self.share_cards else self._rivals
        self._tables = tables_of(rivals, self.ladder.settings.sides)
        self._is_sharing = must_share or self.share_cards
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
            return Batch([], {}, staying.union([self._label], *self._tables), {})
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
        cards = (self._cards, *[str(pairing.id)] * (not self._is_sharing))
        bots = sides + ((self._partner_label,) * len(sides) if self.partner else sides) * partners
        return make_deal(settings.key, self.kind, pairing.id, bots, number, cards)._replace(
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
            trial.forfeits += bool(record.forfeits)
            trial.moves += zlib.crc32(b"".join(record.steps), deal.number)

    def _take(self, update: Update, load: WorkerLoad) -> None:
        """Its games are not stored, so a forfeit is told without its id or its command."""
        for bot, cause in update.absent.items():
            raise Refused(f"The search cannot go on, because {self._name(bot, load)} {cause}")
        for bot, fault, _, message in update.forfeits:
            if self._is_news(bot, fault):
                cause = message.partition(": ")[2].partition(f"\n{SEE_AGAIN}")[0]
                self.log.warning("trial", message=f"{self._name(bot, load)} forfeits: {cause}")
        super()._take(replace(update, forfeits=[]), load)

    def _name(self, bot: str, load: WorkerLoad) -> str:
        if bot != self._label:
            return bot
        values = self._trials[next(iter(load.deals.values())).id].parameters
        return self._cast.old.name + f" with {values}" * bool(values)
