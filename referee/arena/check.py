"""Trying a bot out, step by step, to tell its author what is wrong before a ladder does."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from operator import eq
from typing import NamedTuple

import trio

from facedown.v1.record_pb2 import FAULT_ERROR, FAULT_ILLEGAL, KIND_PLAY
from referee.arena.arena import Arena, open_arena
from referee.arena.deal import Deal
from referee.arena.entrant import MOST_TABLES, Entrant
from referee.arena.table import Table
from referee.bots.limits import Limits, show_size
from referee.bots.program import Program
from referee.durations import show_seconds
from referee.games import Game
from referee.tasks import open_nursery

_BOT, _RIVAL = "bot", "rival"
_FEWEST_DEALS, _MOST_DEALS = 2, 200
_SECONDS_OF_PLAY = 4.0
_ROUND_TRIP = 0.0003
# A run is cut short once the bot has thought for this long, or for this many move times if longer.
_PATIENCE = 20

_MISSING_MODULE = """
If that module is your own, pass the bot's folder and not one file. If it is a package, declare it
in requirements.txt or in the script's metadata."""
_GLOBALS = """\
It repeats its moves at one table, but plays the same games differently at many. Turns from many
games are interleaved, so something that it keeps between turns is shared by them all.
Keep that state per table and not in globals: in Python, pass facedown.run a class, and take
random numbers from turn.random. Or ask for one table (tables=1), which is far slower."""


class Finding(NamedTuple):
    step: str
    passed: bool
    text: str


class _Run(NamedTuple):
    """Some games, played by fresh processes up to the first forfeit, or until cut short."""

    tables: list[Table]
    failure: str
    entrant: Entrant | None = None
    seconds: float = 0

    def repeats(self, earlier: "_Run") -> bool:
        """As far as both went."""
        pairs = zip(self.tables, earlier.tables, strict=False)
        return all(all(map(eq, table.steps, other.steps)) for table, other in pairs)


@dataclass(frozen=True)
class Check:
    """The bot plays every seat, against a rival that moves at random and so reaches rare phases."""

    game: Game
    rules: bytes
    limits: Limits
    bot: Program
    rival: Program
    games_due: int
    """How many games the bot would play in its ladder."""
    show: Callable[[bytes], None] = lambda output: None

    async def passes(self, report: Callable[[Finding], None]) -> bool:
        """Report each step as it is done, up to the first failure."""
        async with aclosing(self._findings()) as findings:
            async for finding in findings:
                report(finding)
                if not finding.passed:
                    return False
        return True

    async def _findings(self) -> AsyncGenerator[Finding, None]:
        alone = await self._play(self._games(_FEWEST_DEALS), tables=1)
        if not alone.entrant:
            hint = _MISSING_MODULE * ("ModuleNotFoundError" in alone.failure)
            yield Finding("connects", False, alone.failure + hint)
            return
        yield Finding("connects", True, f"in {show_seconds(alone.entrant.start_seconds)}")
        if alone.failure:
            yield Finding("plays legally", False, alone.failure)

        # Round trips are most of a fast bot's time at one table, and they vanish at many.
        thinking = max(alone.entrant.thinking - alone.entrant.turns * _ROUND_TRIP, 1e-9)
        at_first = int(len(alone.tables) * max(1, _SECONDS_OF_PLAY / thinking))
        many = await self._play(self._games(_MOST_DEALS), MOST_TABLES, at_first)
        if many.failure or not many.entrant:
            hint = f"\n\n{_GLOBALS}" * await self._is_fine_alone(many, alone)
            yield Finding("plays legally", False, many.failure + hint)
            return
        is_whole = all(table.is_over for table in many.tables)
        games = f"{len(many.tables)} games" if is_whole else "games that were cut short"
        played = f"{many.entrant.turns:,} moves in {games}"
        yield Finding("plays legally", True, played + self._phases(many))

        if many.repeats(alone):
            yield Finding("keeps tables apart", True, "the same moves at one table and at many")
        elif await self._is_repeatable(alone):
            yield Finding("keeps tables apart", False, _GLOBALS)
        else:
            yield Finding(
                "keeps tables apart", True, "it plays at random, so its games will not repeat"
            )

        move = show_seconds(many.entrant.thinking / max(many.entrant.turns, 1))
        ladder = show_seconds(many.seconds / len(many.tables) * self.games_due)
        yield Finding(
            "time",
            True,
            f"{move} a move, of the {show_seconds(self.limits.move_time)} allowed; "
            f"its {self.games_due:,} ladder games will take {'about' if is_whole else 'over'} "
            f"{ladder} on one core",
        )
        yield Finding(
            "memory",
            True,
            f"{show_size(many.entrant.memory())} of the {show_size(self.limits.memory)} allowed",
        )

    async def _is_repeatable(self, alone: _Run) -> bool:
        return (await self._play(self._games(_FEWEST_DEALS), tables=1)).repeats(alone)

    async def _is_fine_alone(self, many: _Run, alone: _Run) -> bool:
        """Whether a bot that does not play at random gets through its forfeited game by itself."""
        lost = [
            t.deal
            for t in many.tables
            if t.forfeit and t.forfeit.fault in (FAULT_ILLEGAL, FAULT_ERROR)
        ]
        return (
            bool(lost)
            and not (await self._play(lost[:1], 1)).failure
            and await self._is_repeatable(alone)
        )

    def _games(self, deals: int) -> list[Deal]:
        state = self.game.restart(self.rules).state
        lineups = [
            tuple(_BOT if seat % state.sides == side else _RIVAL for seat in range(state.seats))
            for side in range(state.sides)
        ]
        return [
            Deal(KIND_PLAY, 0, number, lineup, b"check %d" % number, single=True)
            for number, lineup in enumerate(lineups * deals)
        ]

    async def _play(self, games: Sequence[Deal], tables: int, at_first: int | None = None) -> _Run:
        played: list[Table] = []

        def finished(tables: list[Table]) -> None:
            played.extend(tables)
            if tables[0].forfeit:
                nursery.cancel_scope.cancel()

        def show(bot: str, output: bytes) -> None:
            if bot == _BOT:
                self.show(output)

        async with open_arena(self.game, self.rules, self.limits, show, tables) as arena:
            async with open_nursery() as nursery:
                nursery.start_soon(self._cut_short, arena, nursery.cancel_scope)
                # Games after the first are played if time is left, as when a JIT has warmed up.
                wave = games[:at_first]
                while wave and not arena.absent:
                    before = _thinking(arena)
                    await arena.play(wave, {_BOT: self.bot, _RIVAL: self.rival}, finished)
                    spent = _thinking(arena)
                    more = len(wave) * (_SECONDS_OF_PLAY - spent) / max(spent - before, 1e-9)
                    wave = games[len(played) :][: max(0, int(more))]
                nursery.cancel_scope.cancel()
            played += arena.unfinished
            for cause in arena.absent.values():
                return _Run([], f"It {cause}")
            entrant = arena.entrants[_BOT]
            seconds = sum(each.take_cost().seconds for each in arena.entrants.values())
            for process in filter(None, entrant.processes.values()):
                process.inspect()
        played.sort(key=lambda table: table.deal.number)
        failure = next((self._explain(table) for table in played if table.forfeit), "")
        return _Run(played, failure, entrant, seconds)

    async def _cut_short(self, arena: Arena, play: trio.CancelScope) -> None:
        """A slow bot's games can take an hour, and a contest's other uploads wait for them."""
        while _thinking(arena) < _PATIENCE * max(1, self.limits.move_time):
            await trio.sleep(0.1)
        play.cancel()

    def _explain(self, table: Table) -> str:
        assert table.forfeit is not None
        seat, teller = table.forfeit.seat, self.game.teller
        view = self.game.messages.View.FromString(table.state.view(seat))
        reason = table.forfeit.message.partition(f"in seat {seat} it ")[2]
        moves = ", ".join(map(teller.text, view.legal_moves))
        return f"It {reason}\n\nIts view:\n{teller.text(view)}\nLegal moves: {moves}"

    def _phases(self, run: _Run) -> str:
        """For a game whose view has a `phase`, the ones in which the bot was asked."""
        field = self.game.messages.View.DESCRIPTOR.fields_by_name.get("phase")
        if not (field and field.enum_type):
            return ""
        met = set()
        for table in run.tables:
            position = self.game.restart(self.rules)
            for step in table.steps:
                if position.mover >= 0 and table.lineup[position.mover] == _BOT:
                    met.add(position.view(position.mover).phase)
                position.state.apply(step)
        names = [field.enum_type.values_by_number[phase].name for phase in sorted(met)]
        words = [name.removeprefix("PHASE_").lower().replace("_", " ") for name in names]
        return f", in these phases: {', '.join(words)}"


def _thinking(arena: Arena) -> float:
    return arena.entrants[_BOT].thinking if _BOT in arena.entrants else 0
