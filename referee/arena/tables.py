"""The games in progress: opening their tables, taking moves and forfeits, and closing them."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import Any

from referee.arena import rulings
from referee.arena.conversation import Answered
from referee.arena.deal import Deal
from referee.arena.faults import BotFault, illegal_move
from referee.arena.player import Player
from referee.arena.table import Table
from referee.arena.turns import Turns
from referee.games import CHANCE, NOBODY, Game, State

Seating = tuple[tuple[str, ...], tuple[int, ...]]
"""The bot in each seat, and which copy of it."""


class StandIn:
    """Holds the seats of every side that has forfeited, while the others play on."""

    def __init__(self) -> None:
        self.queue: Turns[Table] = Turns()

    def show_last_view(self, table: Table) -> None:
        """It keeps nothing between turns."""

    leave = show_last_view


class Tables:
    def __init__(
        self, game: Game, rules: Any, game_time: float, finished: Callable[[list[Table]], None]
    ) -> None:
        """`finished` is called with the tables of each deal, once they are all over."""
        self.unfinished: dict[Deal, list[Table]] = {}
        self._game, self._rules, self._game_time, self._finished = game, rules, game_time, finished
        self._waiting: dict[Seating, deque[Table]] = defaultdict(deque)
        self._stand_in = StandIn()
        self._seats, self._encoded_rules = game.state(rules).seats, rules.SerializeToString()

    def add(self, deal: Deal) -> None:
        tables = self.unfinished[deal] = [
            Table(deal, rotation, lineup, self._start(deal), self._game_time)
            for rotation, lineup in enumerate(deal.lineups(self._seats))
        ]
        hands = self._game.single_hands(self._encoded_rules) if deal.method == "hands" else None
        for table, copies in zip(tables, deal.seated_copies(self._seats), strict=False):
            self._waiting[table.lineup, copies].append(table)
            if hands:
                table.take_chance(hands.opening(table.luck))

    def admit(self, players_of: Callable[[Seating], list[Player]]) -> Iterator[Player]:
        """Open the tables that every seat has room for. Yield the players that have no process.

        Quick lineups come first, so that a bot with few tables does not spend them on a slow rival.
        """
        seated = {seating: players_of(seating) for seating in self._waiting}
        for seating in sorted(seated, key=lambda each: max(p.bot.pace for p in seated[each])):
            waiting, players = self._waiting[seating], seated[seating]
            if unstarted := [player for player in players if not player.conversation]:
                yield from unstarted
                continue
            for _ in range(min(len(waiting), *(player.room for player in players))):
                table = waiting.popleft()
                table.players = players
                for player in players:
                    player.tables += 1
                self._advance(table)
            if not waiting:
                del self._waiting[seating]

    def take(self, answered: Answered[Table]) -> None:
        for table, note in answered.notes.items():
            table.notes[len(table.steps)] = note
        for table, fault in answered.failures.items():
            self.forfeit(table, fault)
        between_turns = []
        for table, move in zip(answered.tables, answered.moves, strict=True):
            state, steps = table.state, table.steps
            try:
                state.apply(move)
            except Exception as error:
                table.rewind(self._start(table.deal))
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
        seat, sides = table.state.mover, table.state.sides
        if table.players[seat] is self._stand_in:
            raise RuntimeError(f"the game's stand_in {fault}")
        plays_on = rulings.plays_on(self._game, sides)
        table.blame(fault, plays_on, rulings.penalty(self._game, self._rules))
        if not plays_on:
            self._close(table)
            return
        players = table.players = [*table.players]
        for each in range(seat % sides, len(players), sides):
            players[each].leave(table)
            players[each] = self._stand_in
        table.queue_turn()

    def stand_in(self) -> bool:
        """Make the moves of the sides that have forfeited. Return whether there were any."""
        if not (turns := self._stand_in.queue):
            return False
        self._stand_in.queue = Turns()
        turns = turns.where(lambda table: not table.is_over)
        moves = [rulings.stand_in_move(self._game, view) for view in turns.views]
        self.take(Answered(turns.tables, moves, {}, {}))
        return True

    def drop(self, bot: str) -> None:
        """Give up every deal that this bot is in."""
        for seating in [seating for seating in self._waiting if bot in seating[0]]:
            del self._waiting[seating]
        for deal in [deal for deal in self.unfinished if bot in deal.everyone]:
            for table in self.unfinished.pop(deal):
                if not table.is_over:
                    self._release(table)

    def check_oldest(self) -> None:
        """A game that never ends is sooner or later the oldest."""
        for table in next(iter(self.unfinished.values()), ()):
            self._check_length(table)

    def _start(self, deal: Deal) -> State:
        return deal.start.copy() if deal.start else self._game.state(self._rules)

    def _advance(self, table: Table) -> None:
        """Take chance's steps, up to the next turn or the end of the game."""
        state = table.state
        while state.mover == CHANCE:
            self._check_length(table)
            if state.hand_ended:
                for player in table.players:
                    player.show_last_view(table)
            table.take_chance(state.draw(table.luck))
        if state.mover != NOBODY:
            table.queue_turn()
            return
        for player in table.players:
            player.show_last_view(table)
        self._close(table)

    def _check_length(self, table: Table) -> None:
        if len(table.steps) > self._game.most_steps:
            raise RuntimeError(f"a game has not ended after {self._game.most_steps:,} steps")

    def _close(self, table: Table) -> None:
        self._release(table)
        if all(each.is_over for each in self.unfinished[table.deal]):
            self._finished(self.unfinished.pop(table.deal))

    def _release(self, table: Table) -> None:
        table.is_over = True
        for player in table.players:
            player.leave(table)
