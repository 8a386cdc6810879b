"""One game in progress, and its record."""

import shlex
from collections.abc import Sequence
from typing import Protocol

from facedown.v1.record_pb2 import Forfeit, Record
from referee.arena.deal import Deal, first_seeds, next_seed
from referee.arena.faults import BotFault
from referee.arena.turns import Turns
from referee.games import State

ASK_AGAIN = "To see it again: facedown ask"


class Asked(Protocol):
    queue: "Turns[Table]"


class Table:
    __slots__ = (
        "bot_seed",
        "deal",
        "draws",
        "forfeit",
        "is_over",
        "lineup",
        "luck",
        "notes",
        "players",
        "rotation",
        "seeds",
        "state",
        "steps",
    )

    def __init__(self, deal: Deal, rotation: int, lineup: tuple[str, ...], state: State) -> None:
        self.deal, self.rotation, self.lineup, self.state = deal, rotation, lineup, state
        self.luck, self.bot_seed = deal.luck(), deal.bot_seed()
        self.seeds = first_seeds(self.bot_seed, len(lineup))
        self.players: Sequence[Asked] = ()
        """One for each seat, once the table is open."""
        self.steps: list[bytes] = []
        self.draws = 0
        self.notes: dict[int, str] = {}
        self.forfeit: Forfeit | None = None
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

    def draw(self) -> None:
        step = self.state.draw(self.luck)
        self.state.apply(step)
        self.steps.append(step)
        self.draws += 1

    def rewind(self, start: State) -> None:
        """Rebuild the state from the steps. A buggy game may have changed it and then raised."""
        for step in self.steps:
            start.apply(step)
        self.state = start

    def blame(self, seat: int, fault: BotFault) -> None:
        bot, game = self.lineup[seat], self.deal.game_id(self.rotation)
        message = f"{bot} forfeits game {game}: in seat {seat} it {fault}"
        if "@" in bot:  # A guest has no snapshot to ask.
            message += f"\n{ASK_AGAIN} {shlex.quote(bot)} {game} --step {len(self.steps) + 1}"
        self.forfeit = Forfeit(seat=seat, fault=fault.fault, message=message)

    def write(self, record: Record, game: str, rules: bytes) -> None:
        score, places = self.state.outcome()
        record.id, record.game, record.rules = self.deal.game_id(self.rotation), game, rules
        record.kind, record.deal, record.bot_seed = self.deal.kind, self.deal.number, self.bot_seed
        record.decisions = self.decisions
        record.seats.extend(self.lineup)
        record.steps.extend(self.steps)
        record.score.extend(score)
        if self.forfeit:
            record.forfeit.CopyFrom(self.forfeit)
            places = forfeit_places(self.forfeit.seat, len(places))
        record.places.extend(places)
        if self.notes:
            record.notes.update(self.notes)


def forfeit_places(seat: int, sides: int) -> tuple[int, ...]:
    return tuple(sides if side == seat % sides else 1 for side in range(sides))
