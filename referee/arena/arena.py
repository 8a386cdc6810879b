"""Plays deals at many tables at once, asking one bot process at a time.

A process is one bot in one seat. A bot holds each seat at most once in a deal, so no process
sees a deal twice, or from two seats, and a process may live for as long as its arena.
"""

from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial

import trio

from referee.arena.conversation import Answered
from referee.arena.deal import Deal
from referee.arena.events import Log
from referee.arena.faults import BotFault, CannotStart, illegal_move
from referee.arena.guest import Guest
from referee.arena.player import Player
from referee.arena.resources import ArenaResources, open_resources
from referee.arena.running_bot import MOST_TABLES, RunningBot
from referee.arena.table import Table
from referee.bots.run.limits import Limits
from referee.bots.run.program import Program
from referee.games import CHANCE, NOBODY, Game
from referee.tasks import open_nursery

_STARTS_AT_A_TIME = 4

Lineup = tuple[str, ...]


class Arena:
    def __init__(
        self,
        game: Game,
        rules: bytes,
        resources: ArenaResources,
        show: Callable[[str, bytes], None],
        tables: int,
    ) -> None:
        self.entrants: dict[str, RunningBot] = {}
        """The bots that are running."""
        self.absent: dict[str, str] = {}
        """The bots that could not be started, with the cause."""
        self.most_tables: dict[str, int] = {}
        """What a bot is given when it is next started, if that is fewer than the others."""
        self._game, self._resources, self._show, self._tables = game, resources, show, tables
        self._rules = game.messages.Rules.FromString(rules)
        self._seats = game.state(self._rules).seats
        self._seated: dict[str, list[Player]] = {}
        self._players: dict[Lineup, list[Player]] = {}
        self._waiting: dict[Lineup, deque[Table]] = defaultdict(deque)
        self._unfinished: dict[Deal, list[Table]] = {}
        self._finished: Callable[[list[Table]], None] = lambda tables: None

    @property
    def unfinished(self) -> list[Table]:
        return [table for tables in self._unfinished.values() for table in tables]

    async def play(
        self,
        deals: Iterable[Deal],
        bots: Mapping[str, Program | Guest],
        finished: Callable[[list[Table]], None],
        leave: int = 0,
    ) -> None:
        """Call `finished` with the tables of each deal, except those of a bot that is absent.

        Up to `leave` deals may be left for the next call. The longest games then share its frames,
        where by themselves they would make many thin ones.
        """
        self._finished = finished
        left_over = set(self._unfinished)
        lineups = {table.lineup for table in self.unfinished}
        self._players = {
            lineup: each for lineup, each in self._players.items() if lineup in lineups
        }
        for deal in deals:
            if self.absent.keys().isdisjoint(deal.bots):
                self._set_up(deal, bots)
        # Play goes clockwise, so asking in order of seats fills each frame from the one before.
        by_seat = zip(*self._players.values(), strict=True)
        players = dict.fromkeys(player for seat in by_seat for player in seat)
        await self._connect(players)

        while len(self._unfinished) > leave or next(iter(self._unfinished), None) in left_over:
            self._admit()
            for table in next(iter(self._unfinished.values()), ()):
                self._check_length(table)
            for player in players:
                if player.queue:
                    try:
                        await player.play()
                    except CannotStart as failure:
                        await self._withdraw(failure)

    async def dismiss(self, labels: Iterable[str]) -> None:
        """End the processes of these bots. Any unfinished deal of theirs is not played on."""
        async with open_nursery() as nursery:
            for label in self.entrants.keys() & set(labels):
                del self.entrants[label]
                for player in self._seated.pop(label):
                    if player.client:
                        nursery.start_soon(player.client.finish)
                        player.client = None

    def take(self, answered: Answered[Table]) -> None:
        tables, moves, notes, failures = answered
        for table, note in notes.items():
            table.notes[len(table.steps)] = note
        for table, fault in failures.items():
            self.forfeit(table, fault)
        between_turns = []
        for table, move in zip(tables, moves, strict=True):
            state, steps = table.state, table.steps
            try:
                state.apply(move)
            except Exception as error:
                table.rewind(self._game.state(self._rules))
                self.forfeit(table, illegal_move(self._game, table.state, move, error))
                continue
            steps.append(move)
            if state.mover >= 0:
                table.queue_turn()
            else:
                between_turns.append(table)
        for table in between_turns:  # Dealing is quicker done all together.
            self._advance(table)

    def forfeit(self, table: Table, fault: BotFault) -> None:
        table.blame(table.state.mover, fault)
        self._close(table)

    def _set_up(self, deal: Deal, bots: Mapping[str, Program | Guest]) -> None:
        tables = self._unfinished[deal] = []
        for rotation, lineup in enumerate(deal.lineups(self._seats)):
            if lineup not in self._players:
                seated = [self._seat(label, bots[label]) for label in lineup]
                self._players[lineup] = [players[seat] for seat, players in enumerate(seated)]
            tables.append(Table(deal, rotation, lineup, self._game.state(self._rules)))
            self._waiting[lineup].append(tables[-1])

    def _seat(self, label: str, bot: Program | Guest) -> list[Player]:
        if label not in self.entrants:
            entrant = self.entrants[label] = RunningBot(
                label, bot, partial(self._show, label), self.most_tables.get(label, self._tables)
            )
            self._seated[label] = [
                Player(entrant, seat, self._resources, self) for seat in range(self._seats)
            ]
        return self._seated[label]

    async def _connect(self, players: Iterable[Player]) -> None:
        limiter = trio.CapacityLimiter(_STARTS_AT_A_TIME)
        failures: dict[str, CannotStart] = {}

        async def connect(player: Player) -> None:
            async with limiter:
                try:
                    if player.entrant.label not in failures:
                        await player.connect()
                except CannotStart as failure:
                    failures[failure.bot] = failure

        async with open_nursery() as nursery:
            for player in players:
                if not player.client:
                    nursery.start_soon(connect, player)
        for failure in failures.values():
            await self._withdraw(failure)

    def _admit(self) -> None:
        """Open the tables that every seat has room for."""
        for lineup, waiting in list(self._waiting.items()):
            players = self._players[lineup]
            for _ in range(min(len(waiting), *(player.room for player in players))):
                table = waiting.popleft()
                table.players = players
                for player in players:
                    player.tables += 1
                self._advance(table)
            if not waiting:
                del self._waiting[lineup]

    def _advance(self, table: Table) -> None:
        """Take chance's steps, up to the next turn or the end of the game."""
        state = table.state
        while state.mover == CHANCE:
            self._check_length(table)
            if state.hand_ended:
                self._show_last_views(table)
            table.draw()
        if state.mover == NOBODY:
            self._close(table)
        else:
            table.queue_turn()

    def _check_length(self, table: Table) -> None:
        if len(table.steps) > self._game.most_steps:
            raise RuntimeError(f"a game has not ended after {self._game.most_steps:,} steps")

    def _show_last_views(self, table: Table) -> None:
        for player in self._players[table.lineup]:
            if player.observes and player.client:
                player.client.show_last_view(table, table.state.view(player.seat))

    def _close(self, table: Table) -> None:
        if not table.forfeit:
            self._show_last_views(table)
        self._release(table)
        tables = self._unfinished[table.deal]
        if all(each.is_over for each in tables):
            if not any(each.forfeit for each in tables):
                bots, turns = set(table.deal.bots), sum(each.decisions for each in tables)
                for bot in bots:
                    self.entrants[bot].deals += 1
                    self.entrants[bot].deal_turns += turns / len(bots)
            self._finished(self._unfinished.pop(table.deal))

    def _release(self, table: Table) -> None:
        table.is_over = True
        for player in self._players[table.lineup]:
            player.tables -= 1
            if player.client:
                player.client.close_table(table)

    async def _withdraw(self, failure: CannotStart) -> None:
        self.absent[failure.bot] = str(failure)
        for deal in [deal for deal in self._unfinished if failure.bot in deal.bots]:
            for table in self._unfinished.pop(deal):
                self._waiting.pop(table.lineup, None)
                if table.players and not table.is_over:
                    self._release(table)
        for player in {player for players in self._players.values() for player in players}:
            player.drop_closed_tables()
        await self.dismiss([failure.bot])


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
        arena = Arena(game, rules, resources, show, tables)
        yield arena
        await arena.dismiss(list(arena.entrants))
