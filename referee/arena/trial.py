"""Some unrated games of a bot, played by fresh processes up to its first forfeit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import trio

from facedown.running import OBSERVE_FAILED
from facedown.v1.record_pb2 import KIND_PLAY
from referee.arena.arena import Arena, open_arena
from referee.arena.deal import Deal
from referee.arena.table import Table
from referee.arena.timing import Timing
from referee.bots.run.limits import Limits
from referee.bots.run.program import Program
from referee.games import Game
from referee.tasks import open_nursery

BOT, _RIVAL = "bot", "rival"
SECONDS_OF_PLAY = 4.0
_PATIENCE = 20
"""A run is cut short once the bot has taken so many seconds, or so many move times if longer."""
_OUTPUT_KEPT = 3000


class ObserveFailed(Exception):
    """In a ladder that costs no game, but leaves the bot wrong. The message is what it printed."""


class Run(NamedTuple):
    tables: list[Table]
    failure: str
    timing: Timing
    rivals_timing: Timing
    start_seconds: float

    @property
    def is_whole(self) -> bool:
        return all(table.is_over for table in self.tables)

    def repeats(self, earlier: "Run") -> bool:
        pairs = zip(self.tables, earlier.tables, strict=False)
        return all(table.steps == other.steps for table, other in pairs)


@dataclass(frozen=True)
class Trial:
    """The bot plays every seat, against a rival that moves at random and so reaches rare phases."""

    game: Game
    rules: bytes
    limits: Limits
    bot: Program
    rival: Program
    show: Callable[[bytes], None] = lambda output: None

    def games(self, deals: int) -> list[Deal]:
        state = self.game.restart(self.rules).state
        lineups = [
            tuple(BOT if seat % state.sides == side else _RIVAL for seat in range(state.seats))
            for side in range(state.sides)
        ]
        return [
            Deal(KIND_PLAY, 0, number, lineup, b"check %d" % number, single=True)
            for number, lineup in enumerate(lineups * deals)
        ]

    async def play(self, games: Sequence[Deal], tables: int, at_first: int | None = None) -> Run:
        """Games after those `at_first` are played if time is left, as when a JIT has warmed up.

        Raises CannotStart or ObserveFailed.
        """
        played: list[Table] = []
        printed, observe_failed = b"", False

        def finished(tables: list[Table]) -> None:
            played.extend(tables)
            if tables[0].forfeits:
                nursery.cancel_scope.cancel()

        def show(bot: str, output: bytes) -> None:
            nonlocal printed, observe_failed
            if bot == BOT and not observe_failed:
                output, mark, _ = output.partition(OBSERVE_FAILED.encode())
                printed, observe_failed = (printed + output)[-_OUTPUT_KEPT:], bool(mark)
                self.show(output)

        async with open_arena(self.game, self.rules, self.limits, show, tables) as arena:
            async with open_nursery() as nursery:
                nursery.start_soon(self._cut_short, arena, nursery.cancel_scope)
                wave = games[:at_first]
                while wave and not (arena.absent or observe_failed):
                    before = _seconds(arena)
                    await arena.play(wave, {BOT: self.bot, _RIVAL: self.rival}, finished)
                    spent = _seconds(arena)
                    more = len(wave) * (SECONDS_OF_PLAY - spent) / max(spent - before, 1e-9)
                    wave = games[len(played) :][: max(0, int(more))]
                nursery.cancel_scope.cancel()
            for failure in arena.absent.values():
                raise failure
            played += arena.unfinished
            bot, rival = arena.bots[BOT], arena.bots[_RIVAL]
            for process in filter(None, bot.processes.values()):
                process.inspect()
        if observe_failed:
            raise ObserveFailed(printed.decode(errors="replace").strip())
        played.sort(key=lambda table: table.deal.number)
        explained = next((self._explain(table) for table in played if table.forfeits), "")
        return Run(played, explained, bot.take_timing(), rival.timing, bot.start_seconds)

    async def _cut_short(self, arena: Arena, play: trio.CancelScope) -> None:
        """A slow bot's games can take an hour, and a contest's other uploads wait for them."""
        limits, seats = self.limits, self.game.restart(self.rules).state.seats
        patience = max(_PATIENCE * max(1, limits.move_time), seats * limits.game_time)
        while _seconds(arena) < patience:
            await trio.sleep(0.1)
        play.cancel()

    def _explain(self, table: Table) -> str:
        forfeit, teller, position = (
            table.forfeits[0],
            self.game.teller,
            self.game.restart(self.rules),
        )
        for step in table.steps[: forfeit.step if forfeit.HasField("step") else None]:
            position.state.apply(step)
        view = position.view(forfeit.seat)
        moves = ", ".join(teller.legal_texts(view))
        return f"It {table.faults[0]}\n\nIts view:\n{teller.text(view)}\nLegal moves: {moves}"


def _seconds(arena: Arena) -> float:
    return arena.bots[BOT].timing.seconds if BOT in arena.bots else 0
