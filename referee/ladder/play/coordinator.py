"""Keeps the workers busy with a schedule, and stores what they play."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import trio

from facedown.v1.record_pb2 import Kind
from referee.bots.run.program import Program
from referee.errors import RefereeFault
from referee.ladder.logs import keep_output, open_log, relay
from referee.ladder.play.messages import Batch, Report, store_report
from referee.ladder.play.planner import Planner, WorkerLoad
from referee.ladder.play.pool import AnyWorker, WorkerPool
from referee.ladder.play.schedule import Pairing, make_deal
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Watcher
from referee.tasks import open_nursery

# How often one worker may fail in a row. A kill comes from outside, and says less about the next
# try than an error does.
_MOST_ERRORS = 3
_MOST_FAILURES = 12


class Coordinator(ABC):
    """A subclass says what is to be played, by calling `schedule` from `refresh`."""

    kind: Kind
    log: Any
    may_end_early = False

    def __init__(self, ladder: Ladder, watcher: Watcher, pool: WorkerPool) -> None:
        self.ladder, self.watcher = ladder, watcher
        self.programs: dict[str, Program] = {}
        self.absent: dict[str, str] = {}
        """The bots that are withdrawn for this run, with the cause."""
        self.ending = trio.CancelScope()
        self._pool = pool
        self._workers: list[AnyWorker] = []
        self._planner = Planner(ladder.settings.seats, ladder.settings.sides, self.may_end_early)
        self._change = trio.Event()
        self._played = self._decisions = 0
        self._most_tables: dict[str, int] = {}
        self._forfeits_shown: set[tuple[str, str]] = set()

    @abstractmethod
    def refresh(self) -> None:
        """Called before play, after each report is stored, and every second."""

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
                self.log.info("stopped", games=self._played, decisions=self._decisions)

    def review(self) -> None:
        self.refresh()
        self.watcher.progress(
            self._played, self._planner.deals_left * self.ladder.settings.sides, self._decisions
        )
        if self.is_done:
            self.ending.cancel()

    def _announce(self) -> None:
        self._change.set()
        self._change = trio.Event()

    async def _keep_reviewing(self) -> None:
        self.review()
        await trio.lowlevel.checkpoint()  # If nothing is due, no worker is wanted.
        self.nursery.start_soon(self._pool.recruit, self.ladder, self._employ)
        was_short = False
        while True:
            await trio.sleep(1)
            self.review()
            is_short = not self._planner.stations
            if is_short and not was_short:
                message = "The cluster has no workers. Waiting for one."
                self.log.warning("no workers", message=message)
            was_short = is_short

    def _employ(self, worker: AnyWorker) -> None:
        self._workers.append(worker)
        self._planner.stations.append(station := WorkerLoad(worker.memory))
        self.nursery.start_soon(self._keep_busy, worker, station)

    async def _keep_busy(self, worker: AnyWorker, station: WorkerLoad) -> None:
        failures: list[RefereeFault] = []
        while not worker.is_gone or station.playing:
            await trio.lowlevel.checkpoint()
            if not self._send(worker, station):
                await self._change.wait()
                continue
            try:
                report = await worker.receive()
                while report.costs is None:
                    self._take(report, station)
                    report = await worker.receive()
            except RefereeFault as fault:
                failures.append(fault)
                self._recover(station, failures)
            else:
                failures.clear()
                self._take(report, station)
                self._planner.finished(report.costs)
                self._announce()
                self.review()
        self._planner.stations.remove(station)

    def _send(self, worker: AnyWorker, station: WorkerLoad) -> bool:
        key = self.ladder.settings.key
        planned = self._planner.plan(station)
        if planned or station.playing:
            deals = [
                make_deal(key, self.kind, pairing.id, pairing.bots, number)
                for pairing, number in planned
            ]
            programs = {bot: self.programs[bot] for pairing, _ in planned for bot in pairing.bots}
            worker.send(Batch(deals, programs, frozenset(station.running), self._most_tables))
        return bool(station.playing)

    def _take(self, report: Report, station: WorkerLoad) -> None:
        if report.deals or report.sums:
            store_report(self.ladder, report, self.kind)
        back = {(deal.pairing, deal.number) for deal in report.deals}
        station.playing = {
            (pairing, number)
            for pairing, number in station.playing
            if (pairing.id, number) not in back and report.absent.keys().isdisjoint(pairing.bots)
        }
        self._played += report.games
        self._decisions += report.decisions

        for bot, tables in report.most_tables.items():
            self._most_tables[bot] = min(tables, self._most_tables.get(bot, tables))
        for bot, output in report.output.items():
            keep_output(self.ladder.folder, bot, output)
        for event in report.events:
            relay(self.log, event)
        for forfeit in report.forfeits:
            is_new = (forfeit.bot, forfeit.fault) not in self._forfeits_shown
            self._forfeits_shown.add((forfeit.bot, forfeit.fault))
            (self.log.warning if is_new else self.log.info)("forfeit", **forfeit._asdict())
        for bot, cause in report.absent.items():
            self.withdraw(bot, cause)
        if report.costs is None:
            self.review()

    def withdraw(self, bot: str, cause: str) -> None:
        if bot not in self.absent:
            self.absent[bot] = cause
            self.log.warning("withdrawn for this run", bot=bot, message=f"{bot} {cause}")

    def _recover(self, station: WorkerLoad, failures: Sequence[RefereeFault]) -> None:
        """The worker's processes are gone, so the deals that it held go to fresh ones."""
        fault = failures[-1]
        tracebacks = ["".join(getattr(each, "__notes__", [])) for each in failures]
        self.log.info(
            "worker lost", cause=str(fault), traceback=tracebacks[-1], deals=len(station.playing)
        )
        if sum(map(bool, tracebacks)) >= _MOST_ERRORS or len(failures) >= _MOST_FAILURES:
            raise RefereeFault(
                f"Play stopped, because the referee keeps failing: {fault}. No bot is to blame and "
                f"every stored game is intact. See {self.ladder.folder / 'logs' / 'referee.jsonl'}."
            )
        self._planner.lost(station)
        self._announce()
