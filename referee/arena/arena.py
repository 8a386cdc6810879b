"""Plays deals at many tables at once, asking one bot process at a time.

A process is one bot in one seat. A bot holds each seat at most once in a deal, so no process
sees a deal twice, or from two seats, and a process may live for as long as its arena. Only a
bundled bot is ever seated more often.

The bots share the arena's time equally. One that has had more than the others waits for them, so a
slow bot holds up no game but its own.
"""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from itertools import chain
from operator import attrgetter

import trio

from referee.arena.deal import Deal
from referee.arena.events import Log
from referee.arena.faults import CannotStart
from referee.arena.guest import Guest
from referee.arena.player import Player
from referee.arena.resources import ArenaResources, open_resources
from referee.arena.running_bot import MOST_TABLES, RunningBot
from referee.arena.table import Table
from referee.arena.tables import Seating, Tables
from referee.bots.run.limits import Limits
from referee.bots.run.program import Program
from referee.games import Game
from referee.tasks import open_nursery

_STARTS_AT_A_TIME = 4
_LONG_START = 2.0
"""A start that takes longer no longer keeps the next one waiting."""
_MOST_AHEAD = 0.25
"""How many seconds more than another a bot may have had, and still be asked."""


class Arena:
    def __init__(
        self,
        game: Game,
        rules: bytes,
        resources: ArenaResources,
        nursery: trio.Nursery,
        show: Callable[[str, bytes], None],
        tables: int,
    ) -> None:
        self.bots: dict[str, RunningBot] = {}
        self.absent: dict[str, CannotStart] = {}
        """The bots that could not be started. Their deals are not played."""
        self.observers: set[str] = set()
        """The bots that have asked for last views."""
        self.most_tables: dict[str, int] = {}
        """What a bot is given when it is next started, if that is fewer than the others."""
        self.finished: Callable[[list[Table]], None] = lambda tables: None
        """Called with the tables of each deal that has been played."""
        self._resources, self._nursery = resources, nursery
        self._show, self._most_tables = show, tables
        settled = game.messages.Rules.FromString(rules)
        self._seats = game.state(settled).seats
        self._tables = Tables(game, settled, resources.limits.game_time, self._finish)
        self._players: dict[str, list[Player]] = {}
        self._starting: dict[Player, trio.CancelScope] = {}
        self._starts = trio.CapacityLimiter(_STARTS_AT_A_TIME)
        self._to_drop: list[str] = []
        self._last_asked: Player | None = None
        self._least_seconds = 0.0
        self._news, self._fewer_deals = trio.Event(), trio.Event()

    @property
    def deals(self) -> int:
        """How many it holds."""
        return len(self._tables.unfinished)

    @property
    def unfinished(self) -> list[Table]:
        return [table for tables in self._tables.unfinished.values() for table in tables]

    def add(self, deals: Iterable[Deal], programs: Mapping[str, Program | Guest]) -> None:
        for deal in deals:
            if self.absent.keys().isdisjoint(everyone := deal.everyone):
                for label in sorted(everyone - self.bots.keys()):
                    self._seat(label, programs[label])
                self._tables.add(deal)
        self._news.set()

    async def wait_until(self, is_enough: Callable[[], bool]) -> None:
        """`is_enough` is asked again whenever a deal has been played or given up."""
        while not is_enough():
            self._fewer_deals = trio.Event()
            await self._fewer_deals.wait()

    async def play(
        self,
        deals: Iterable[Deal],
        programs: Mapping[str, Program | Guest],
        finished: Callable[[list[Table]], None],
    ) -> None:
        """Add deals, and return once none is left."""
        self.finished = finished
        self.add(deals, programs)
        await self.wait_until(lambda: not self.deals)

    async def dismiss(self, labels: Iterable[str]) -> None:
        """End the processes of these bots, which must be in no deal that is to be played on."""
        leaving = [player for label in {*labels} for player in self._players.pop(label, ())]
        self.bots = {label: self.bots[label] for label in self._players}
        async with open_nursery() as nursery:
            for player in leaving:
                if player in self._starting:
                    self._starting[player].cancel()
                elif player.conversation:
                    nursery.start_soon(player.conversation.finish)

    async def keep_playing(self) -> None:
        while True:
            self._news = trio.Event()
            while self._to_drop:
                await self._drop(self._to_drop.pop())
            for player in self._tables.admit(self._seated):
                self._start(player)
            self._tables.check_oldest()
            has_stood_in = self._tables.stand_in()
            if await self._ask_each() or has_stood_in:
                await trio.lowlevel.checkpoint()
            else:
                await self._news.wait()

    async def _ask_each(self) -> bool:
        """Go once round the table, and return whether any process had turns.

        Play goes clockwise, so asking in order of seats fills each frame from the one before.
        """
        players = sorted(chain(*self._players.values()), key=attrgetter("seat"))
        waiting = [player for player in players if player.has_turns]
        for player in waiting:
            if not player.conversation:
                self._start(player)
        ready = [player.bot for player in waiting if player.conversation]
        if not ready:
            return False
        # Time that a bot had no use for is not saved up.
        least = self._least_seconds = max(self._least_seconds, min(b.core_seconds for b in ready))
        for player in players:
            bot = player.bot
            bot.core_seconds = max(bot.core_seconds, least)
            if bot.core_seconds <= least + _MOST_AHEAD and self._may_play(player):
                if (last := self._last_asked) and last is not player and last.open_frame:
                    last.pause()
                self._last_asked = player
                await player.play()
        return True

    def _may_play(self, player: Player) -> bool:
        """A bot's seats do not interrupt each other."""
        seats = self._players.get(player.bot.label, [])
        return (
            player.has_turns
            and player.conversation is not None
            and player in seats
            and (bool(player.open_frame) or not any(other.open_frame for other in seats))
        )

    def _seat(self, label: str, program: Program | Guest) -> None:
        tables = self.most_tables.get(label, self._most_tables)
        self.bots[label] = RunningBot(label, program, partial(self._show, label), tables)
        self._players[label] = []

    def _seated(self, seating: Seating) -> list[Player]:
        return [*map(self._player, *seating, range(self._seats))]

    def _player(self, label: str, copy: int, seat: int) -> Player:
        players, place = self._players[label], copy * self._seats + seat
        for new in range(len(players), place + 1):
            bot = self.bots[label]
            players.append(Player(bot, new % self._seats, self._resources, self._tables))
        return players[place]

    def _start(self, player: Player) -> None:
        if player not in self._starting and player.bot.label not in self.absent:
            self._starting[player] = trio.CancelScope()
            self._nursery.start_soon(self._connect, player)

    async def _connect(self, player: Player) -> None:
        async def hold_a_place(task_status: trio.TaskStatus[None]) -> None:
            async with self._starts:
                task_status.started()
                await trio.sleep(_LONG_START)
            player.bot.slow_starts.add(player.seat)

        try:
            with self._starting[player]:
                async with open_nursery() as nursery:
                    await nursery.start(hold_a_place)
                    await player.connect()
                    if player.conversation and player.conversation.hello.observes:
                        self.observers.add(player.bot.label)
                    nursery.cancel_scope.cancel()
        except CannotStart as failure:
            self.absent.setdefault(failure.bot, failure)
            self._to_drop.append(failure.bot)
        del self._starting[player]
        player.bot.slow_starts.discard(player.seat)
        self._news.set()

    async def _drop(self, label: str) -> None:
        self._tables.drop(label)
        for players in self._players.values():
            for player in players:
                player.drop_closed_tables()
        await self.dismiss([label])
        self._fewer_deals.set()

    def _finish(self, tables: list[Table]) -> None:
        at_fault = {table.lineup[each.seat] for table in tables for each in table.forfeits}
        turns = sum(table.decisions + len(table.forfeits) for table in tables)
        for label, seats in Counter(tables[0].lineup).items():
            if not at_fault or label in at_fault:
                timing = self.bots[label].timing
                timing.deals += 1
                timing.deal_turns += turns * seats / self._seats
        self.finished(tables)
        self._fewer_deals.set()


@asynccontextmanager
async def open_arena(
    game: Game,
    rules: bytes,
    limits: Limits,
    show: Callable[[str, bytes], None] = lambda bot, output: None,
    tables: int = MOST_TABLES,
    log: Log = lambda event: None,
) -> AsyncIterator[Arena]:
    """`show` gets each bot's output, and `tables` is the most that any process is given."""
    async with open_resources(game, limits, log) as resources:
        async with open_nursery() as nursery:
            arena = Arena(game, rules, resources, nursery, show, tables)
            nursery.start_soon(arena.keep_playing)
            yield arena
            nursery.cancel_scope.cancel()
        await arena.dismiss(arena.bots)
