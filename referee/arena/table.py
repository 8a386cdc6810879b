"""One game in progress, and its record."""

import shlex
from collections.abc import Sequence
from typing import Protocol

from facedown.v1.record_pb2 import Forfeit, Record
from referee.arena.deal import Deal, first_seeds, next_seed
from referee.arena.faults import SEE_AGAIN, BotFault
from referee.arena.rulings import ruled
from referee.arena.turns import Turns
from referee.games import State
from referee.labels import split_label


class Seated(Protocol):
    """Whoever moves for a seat."""

    queue: "Turns[Table]"

    def show_last_view(self, table: "Table") -> None: ...

    def leave(self, table: "Table") -> None: ...


class Table:
    __slots__ = (
        *("bot_seed", "deal", "draws", "faults", "forfeits", "is_over", "lineup", "luck", "notes"),
        *("players", "rotation", "seeds", "state", "steps", "time_left"),
    )

    def __init__(
        self, deal: Deal, rotation: int, lineup: tuple[str, ...], state: State, game_time: float
    ) -> None:
        self.deal, self.rotation, self.lineup, self.state = deal, rotation, lineup, state
        self.luck, self.bot_seed = deal.luck(rotation), deal.bot_seed(rotation)
        self.seeds = first_seeds(self.bot_seed, len(lineup))
        self.time_left = [game_time] * len(lineup)
        self.players: Sequence[Seated] = ()
        """One for each seat, once the table is open."""
        self.steps: list[bytes] = []
        self.draws = 0
        self.notes: dict[int, str] = {}
        self.forfeits: tuple[Forfeit, ...] = ()
        self.faults: tuple[BotFault, ...] = ()
        """The cause of each forfeit."""
        self.is_over = False

    @property
    def decisions(self) -> int:
        return len(self.steps) - self.draws

    def queue_turn(self) -> None:
        """The view is made now, while the state is still in the processor's cache."""
        state, seeds = self.state, self.seeds
        seat = state.mover
        seed = seeds[seat] = next_seed(seeds[seat])
        queue = self.players[seat].queue
        queue.tables.append(self)
        queue.views.append(state.view(seat))
        queue.seeds.append(seed)

    def take_chance(self, step: bytes) -> None:
        self.state.apply(step)
        self.steps.append(step)
        self.draws += 1

    def rewind(self, start: State) -> None:
        """Rebuild the state from the steps. A buggy game may have changed it and then raised."""
        for step in self.steps:
            start.apply(step)
        self.state = start

    def blame(self, fault: BotFault, plays_on: bool, penalty: int) -> None:
        """The mover forfeits."""
        seat, step = self.state.mover, len(self.steps)
        bot, game = self.lineup[seat], self.deal.game_id(self.rotation)
        message = f"{bot} forfeits game {game}: in seat {seat} it {fault}"
        if split_label(bot).version:  # A guest has no snapshot to ask.
            message += f"\n{SEE_AGAIN} facedown ask {shlex.quote(bot)} {game} --step {step + 1}"
        forfeit = Forfeit(seat=seat, fault=fault.fault, message=message, penalty=penalty)
        if plays_on:
            forfeit.step = step
        self.forfeits += (forfeit,)
        self.faults += (fault,)

    def write(self, record: Record, game: str, rules: bytes) -> None:
        score, places, played_places = ruled(self.state, self.forfeits)
        record.id, record.game, record.rules = self.deal.game_id(self.rotation), game, rules
        record.kind, record.deal, record.bot_seed = self.deal.kind, self.deal.number, self.bot_seed
        record.decisions, record.independent = self.decisions, self.deal.independent
        record.seats.extend(self.lineup)
        record.steps.extend(self.steps)
        record.score.extend(score)
        record.places.extend(places)
        if self.forfeits:
            record.forfeits.extend(self.forfeits)
            record.played_places.extend(played_places)
        if self.notes:
            record.notes.update(self.notes)
