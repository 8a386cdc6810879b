"""A worker: one core's arena. It takes batches and returns records, and never opens the store."""

import gc
import os
import traceback
from collections.abc import Collection

import psutil
import trio

from referee.arena.arena import Arena, open_arena
from referee.arena.events import Event
from referee.arena.running_bot import MOST_TABLES
from referee.arena.table import Table
from referee.bots.run.cores import keep_to, take_turns
from referee.bots.run.limits import MOST_OUTPUT
from referee.errors import RefereeFault
from referee.games import Game, load_game
from referee.games.length import usual_turns
from referee.jobs import Parent
from referee.ladder.play.messages import Batch, Update, WorkerConfig
from referee.ladder.tally import Tally, Topic

_UPDATE_SECONDS = 1.0
_WIDENING_SECONDS = 0.25
"""The planner is told sooner how a batch is going that has more than doubled the deals."""


class Worker:
    arena: Arena

    def __init__(self, game: Game, rules: bytes) -> None:
        self._game, self._rules, self._usual_turns = game, rules, usual_turns(game, rules)
        self._update, self._tally = Update(), Tally()
        self._has_played = False

    async def take(self, batch: Batch) -> Update:
        """Answer after a second, or once half of its deals have ended, or its very first has.

        The arena plays on until the next batch comes.
        """
        arena = self.arena
        arena.most_tables, arena.finished = dict(batch.most_tables), self._finished
        await arena.dismiss(arena.bots.keys() - batch.residents)
        is_widening = 0 < arena.deals < len(batch.deals)
        arena.add(batch.deals, batch.programs)
        enough = arena.deals // 2 if self._has_played else max(arena.deals - 1, 0)
        with trio.move_on_after(_WIDENING_SECONDS if is_widening else _UPDATE_SECONDS):
            await arena.wait_until(lambda: arena.deals <= enough)
        return self._take_update()

    def keep_output(self, bot: str, output: bytes) -> None:
        self._update.output[bot] = (self._update.output.get(bot, b"") + output)[-MOST_OUTPUT:]

    def keep_event(self, event: Event) -> None:
        self._update.events.append(event)

    def _finished(self, tables: list[Table]) -> None:
        self._update.add(self._game, self._rules, tables, self._tally)
        self._has_played = True

    def _take_update(self) -> Update:
        update, tally = self._update, self._tally
        self._update, self._tally = Update(), Tally()
        for label, bot in self.arena.bots.items():
            timing = update.timings[label] = bot.take_timing()
            if timing.turns:
                tally.add(Topic.THINKING, label, "", round(timing.thinking * 1e6), timing.turns)
            if bot.most_tables < MOST_TABLES:
                update.most_tables[label] = bot.most_tables
        update.sums, update.usual_turns = tally.sums(), self._usual_turns
        update.observers = {*self.arena.observers}
        for label, failure in self.arena.absent.items():
            if label not in self.arena.bots:  # Until it has been dismissed, a deal may yet end.
                update.absent[label] = str(failure)
        return update


async def work(parent: Parent, config: WorkerConfig, cores: Collection[int]) -> None:
    """The job. It ends in good order when it is sent None for a batch."""
    take_turns()
    try:
        worker = Worker(game := load_game(config.game), config.rules)
        # Tables are freed by their reference counts. Searching them for cycles is wasted time.
        gc.freeze()
        gc.set_threshold(100_000)
        async with open_arena(
            game, config.rules, config.limits, worker.keep_output, log=worker.keep_event
        ) as worker.arena:
            # Bots start where the warden runs. The first may use every core, for a quick result.
            keep_to(cores, [os.getpid()])
            wardens = [child.pid for child in psutil.Process().children()]
            while (batch := await parent.messages.receive()) is not None:
                parent.send(await worker.take(batch))
                keep_to(cores, wardens)
    except Exception as error:
        fault = RefereeFault(error if isinstance(error, RefereeFault | OSError) else repr(error))
        fault.add_note(traceback.format_exc())
        parent.send(fault)
