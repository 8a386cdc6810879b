"""Keeps the workers busy with a schedule, and stores what they play."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import trio

from facedown.v1.record_pb2 import Kind
from referee.arena.deal import Deal
from referee.bots.run.program import Program
from referee.errors import RefereeFault
from referee.ladder import roster
from referee.ladder.logs import keep_output, open_log, relay
from referee.ladder.play.costs import Costs
from referee.ladder.play.forecast import Forecast, forecast
from referee.ladder.play.messages import Batch, Update
from referee.ladder.play.planner import Planner, WorkerLoad
from referee.ladder.play.pool import AnyWorker, WorkerPool
from referee.ladder.play.schedule import Pairing, make_deal
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Progress, Watcher
from referee.tasks import open_nursery

# How often one worker may fail with no game played. A kill comes from outside, and says less about
# the next try than an error does.
_MOST_ERRORS = 3
_MOST_FAILURES = 12
_WARMING_UP_SECONDS = 5


class Coordinator(ABC):
    """A subclass says what is to be played, by calling `schedule` from `refresh`."""

    kind: Kind
    log: Any
    may_end_early = False
    planner_type = Planner

    def __init__(self, ladder: Ladder, watcher: Watcher, pool: WorkerPool) -> None:
        self.ladder, self.watcher = ladder, watcher
        self.partner = roster.partner(ladder)
        self._partner_label = self.partner.label if self.partner else ""
        self.programs: dict[str, Program] = {}
        self.duplicated: set[str] = set()
        """The bots that may be dealt duplicates with each other."""
        self.absent: dict[str, str] = {}
        """The bots that cannot be run, and sit this run out. Each has the cause."""
        self.played = 0
        self.ending = trio.CancelScope()
        self._pool = pool
        self._workers: list[AnyWorker] = []
        self._costs = Costs(ladder.settings, self._partner_label)
        self._planner = self.planner_type(self._costs, ladder.settings.seats)
        self._forecast = Forecast()
        self._change = trio.Event()
        self._decisions = self._moves = 0
        self._most_tables: dict[str, int] = {}
        self._warned_of: set[tuple[str, str]] = set()

    @abstractmethod
    def refresh(self) -> None:
        """Called before play, after games are stored, and every second."""

    @property
    def is_done(self) -> bool:
        return not self._planner.deals_left

    def schedule(self, pairings: Sequence[Pairing]) -> None:
        self._planner.schedule(pairings)
        self._announce()

    async def run(self) -> None:
        with open_log(self.ladder.folder, self.watcher.warning) as self.log:
            try:
                with self.ending:
                    async with open_nursery() as self.nursery:
                        self.log.info("started")
                        await self._keep_reviewing()
            finally:
                gently = self.ending.cancelled_caught and not self._planner.deals_left
                async with open_nursery() as nursery:
                    for worker in self._workers:
                        nursery.start_soon(worker.close, gently)
                self._pool.close()
                self.log.info("stopped", games=self.played, decisions=self._decisions)

    def review(self) -> None:
        self.refresh()
        sides, (seconds, begun, *_) = self.ladder.settings.sides, self._forecast
        left, done = self._planner.deals_left * sides, self.played + begun * sides
        self.watcher.progress(
            Progress(self.played, self._decisions, left, self._moves, done, seconds)
        )
        if self.is_done:
            self.ending.cancel()

    def mark_absent(self, bot: str, cause: str) -> None:
        if bot == self._partner_label:
            raise RefereeFault(f"No game can be played, because the partner {bot} {cause}")
        if bot not in self.absent:
            self.absent[bot] = cause
            self.log.warning("absent", bot=bot, message=f"{bot} {cause}")

    def _announce(self) -> None:
        self._change.set()
        self._change = trio.Event()

    def _is_news(self, bot: str, topic: str) -> bool:
        is_news = (bot, topic) not in self._warned_of
        self._warned_of.add((bot, topic))
        return is_news

    async def _keep_reviewing(self) -> None:
        self.review()
        await trio.lowlevel.checkpoint()  # If nothing is due, no worker is wanted.
        self.nursery.start_soon(self._pool.recruit, self.ladder, self._employ)
        was_short, warmed_up = False, trio.current_time() + _WARMING_UP_SECONDS
        while True:
            await trio.sleep(1)
            self._forecast = ahead = forecast(
                self._planner, self._costs, self.ladder.settings.sides
            )
            is_sure = trio.current_time() > warmed_up and not self.may_end_early
            if ahead.warning and is_sure and self._is_news(ahead.cause, "slow"):
                self.log.warning("slow", bot=ahead.cause, message=ahead.warning)
            self.review()
            is_short = not self._planner.loads
            if is_short and not was_short:
                message = "The cluster has no workers. Waiting for one."
                self.log.warning("no workers", message=message)
            was_short = is_short

    def _employ(self, worker: AnyWorker) -> None:
        self._workers.append(worker)
        self._planner.loads.append(load := WorkerLoad(worker.memory))
        self.nursery.start_soon(self._keep_busy, worker, load)

    async def _keep_busy(self, worker: AnyWorker, load: WorkerLoad) -> None:
        failures: list[RefereeFault] = []
        while not worker.is_gone or load.deals:
            await trio.lowlevel.checkpoint()
            batch = self._plan(load)
            if not load.deals:
                await self._change.wait()
                continue
            try:
                update = await worker.exchange(batch)
            except RefereeFault as fault:
                failures.append(fault)
                self._recover(load, failures)
            else:
                if update.deals:
                    failures.clear()
                self._take(update, load)
                self.review()
            self._announce()
        self._planner.loads.remove(load)

    def _plan(self, load: WorkerLoad) -> Batch:
        planned = self._planner.plan(load)
        residents = frozenset({*load.residents, self._partner_label} - {""})
        deals = [self._deal(pairing, number) for pairing, number in planned]
        programs = {bot: self.programs[bot] for bot in residents} if deals else {}
        return Batch(deals, programs, residents, self._most_tables)

    def _deal(self, pairing: Pairing, number: int) -> Deal:
        deal = make_deal(self.ladder.settings.key, self.kind, pairing.id, pairing.bots, number)
        return deal._replace(
            independent=not self.duplicated.issuperset(pairing.bots),
            partner=self._partner_label,
        )

    def _keep(self, update: Update) -> None:
        if update.deals or update.sums:
            update.store(self.ladder, self.kind)

    def _take(self, update: Update, load: WorkerLoad) -> None:
        self._keep(update)
        self._planner.returned(load, [(deal.pairing, deal.number) for deal in update.deals])
        self._costs.learn(update.timings, update.usual_turns)
        self.played += update.games
        self._decisions += update.decisions
        self._moves += sum(timing.turns for timing in update.timings.values())

        for bot, tables in update.most_tables.items():
            self._most_tables[bot] = min(tables, self._most_tables.get(bot, tables))
        for bot, output in update.output.items():
            keep_output(self.ladder.folder, bot, output)
        for event in update.events:
            relay(self.log, event)
        for forfeit in update.forfeits:
            is_news = self._is_news(forfeit.bot, forfeit.fault)
            (self.log.warning if is_news else self.log.info)("forfeit", **forfeit._asdict())
        for bot, cause in update.absent.items():
            self.mark_absent(bot, cause)
            given_up = [key for key, pairing in load.deals.items() if bot in pairing.bots]
            self._planner.returned(load, given_up)

    def _recover(self, load: WorkerLoad, failures: Sequence[RefereeFault]) -> None:
        """The worker's processes are gone, so the deals that it held go to fresh ones."""
        fault = failures[-1]
        tracebacks = ["".join(getattr(each, "__notes__", [])) for each in failures]
        self.log.info(
            "worker lost", cause=str(fault), traceback=tracebacks[-1], deals=len(load.deals)
        )
        if sum(map(bool, tracebacks)) >= _MOST_ERRORS or len(failures) >= _MOST_FAILURES:
            raise RefereeFault(
                f"Play stopped, because the referee keeps failing: {str(fault).rstrip('.')}. No "
                "bot is to blame and every stored game is intact. See "
                f"{self.ladder.folder / 'logs' / 'referee.jsonl'}."
            )
        self._planner.lost(load)
