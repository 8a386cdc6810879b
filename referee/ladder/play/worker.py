"""A worker: one core's arena. It takes batches and returns records, and never opens the store."""

import gc
import os
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
import trio

from referee.arena.arena import Arena, open_arena
from referee.arena.events import Event
from referee.arena.running_bot import MOST_TABLES
from referee.arena.table import Table
from referee.bots.run.cores import keep_to, take_turns
from referee.bots.run.limits import MOST_OUTPUT
from referee.children import Link, link_to_parent
from referee.errors import RefereeFault
from referee.games import Game, load_game
from referee.ladder.play.messages import Batch, Report, WorkerConfig
from referee.ladder.tally import Tally, Topic
from referee.tasks import open_nursery

_REPORT_SECONDS = 1.0
_WIDE_BATCH = 16  # More than a trial, whose deals should all be timed.
_SECONDS_TO_LEAVE = 3.0


class Worker:
    arena: Arena

    def __init__(self, game: Game, rules: bytes) -> None:
        self._game, self._rules = game, rules
        self._report, self._tally = Report(), Tally(game)
        self._has_played = trio.Event()

    async def play(self, batch: Batch, send: Callable[[Report], None]) -> None:
        """Report the first deal at once, then every second, and when ready for another batch.

        Some deals of a wide batch end during the next, which may be empty.
        """

        async def keep_reporting() -> None:
            while True:
                with trio.move_on_after(_REPORT_SECONDS):
                    await (
                        trio.sleep_forever()
                        if self._has_played.is_set()
                        else self._has_played.wait()
                    )
                send(self._take_report())

        self.arena.most_tables = dict(batch.most_tables)
        leave = len(batch.deals) // 2 if len(batch.deals) >= _WIDE_BATCH else 0
        async with open_nursery() as nursery:
            nursery.start_soon(keep_reporting)
            if leaving := self.arena.entrants.keys() - batch.keep:
                await self.arena.play([], {}, self._finished)
                send(self._take_report())
                await self.arena.dismiss(leaving)
            await self.arena.play(batch.deals, batch.programs, self._finished, leave)
            nursery.cancel_scope.cancel()
        report = self._take_report()
        report.costs = {
            label: each.take_cost()
            for label, each in self.arena.entrants.items()
            if each.frames or each.recovering
        }
        send(report)

    def keep_output(self, bot: str, output: bytes) -> None:
        self._report.output[bot] = (self._report.output.get(bot, b"") + output)[-MOST_OUTPUT:]

    def keep_event(self, event: Event) -> None:
        self._report.events.append(event)

    def _finished(self, tables: list[Table]) -> None:
        self._report.add(self._game, self._rules, tables, self._tally)
        self._has_played.set()

    def _take_report(self) -> Report:
        for label, entrant in self.arena.entrants.items():
            if entrant.most_tables < MOST_TABLES:
                self._report.most_tables[label] = entrant.most_tables
            if entrant.turns:
                self._tally.add(
                    Topic.THINKING, label, "", round(entrant.thinking * 1e6), entrant.turns
                )
                entrant.thinking, entrant.turns = 0.0, 0
        report = self._report
        report.sums, report.absent = self._tally.sums(), dict(self.arena.absent)
        self._report, self._tally = Report(), Tally(self._game)
        return report


async def _serve(link: Link) -> None:
    inbox, requests = trio.open_memory_channel[Any](1)
    token = trio.lowlevel.current_trio_token()
    life = trio.CancelScope()

    def listen() -> None:
        """On a thread, so that even a game that never returns cannot keep the bots alive."""
        with suppress(EOFError, OSError, trio.RunFinishedError):
            while True:
                token.run_sync_soon(inbox.send_nowait, link.recv())
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(life.cancel)
        time.sleep(_SECONDS_TO_LEAVE)
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    with life:
        terms: WorkerConfig
        terms, cores = await requests.receive()
        game = load_game(terms.game)
        worker = Worker(game, terms.rules)
        # Tables are freed by their reference counts. Searching them for cycles is wasted time.
        gc.freeze()
        gc.set_threshold(100_000)
        async with open_arena(
            game, terms.rules, terms.limits, worker.keep_output, log=worker.keep_event
        ) as worker.arena:
            # Bots start where the warden runs. The first may use every core, for a quick result.
            keep_to(cores, [os.getpid()])
            wardens = [child.pid for child in psutil.Process().children()]
            while (batch := await requests.receive()) is not None:
                await worker.play(batch, link.send)
                keep_to(cores, wardens)


def main() -> None:
    link = link_to_parent()
    take_turns()
    try:
        trio.run(_serve, link)
    except Exception as error:
        fault = RefereeFault(error if isinstance(error, RefereeFault | OSError) else repr(error))
        fault.add_note(traceback.format_exc())
        with suppress(OSError):
            link.send(fault)
    os._exit(0)  # The bots have ended, and gRPC's threads are not worth waiting for.


if __name__ == "__main__":
    main()
