"""A deal to be played, and all that derives from its key."""

from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from facedown.v1.record_pb2 import Kind
from referee.games import Luck

ROTATIONS = "abcdefghijklmnopqrstuvwxyz"
_SEEDS_AT_A_TIME = 84  # Four blocks of the hash, and enough for most games.


class Deal(NamedTuple):
    kind: Kind
    pairing: int
    number: int
    bots: tuple[str, ...]
    """One for each side, sorted. Or, for a single game, one for each seat."""
    key: bytes
    single: bool = False

    def game_id(self, rotation: int) -> str:
        return f"{self.pairing}-{self.number}{ROTATIONS[rotation]}"

    def luck(self) -> Luck:
        return Luck(self.key + b"/chance")

    def bot_seed(self) -> bytes:
        return Luck(self.key).secret(16, "bots")

    def lineups(self, seats: int) -> list[tuple[str, ...]]:
        """Who sits where in each game. A bot never holds a seat twice."""
        if self.single:
            return [self.bots]
        order = tuple(Luck(self.key).shuffled(self.bots, "order"))
        return [(order[turn:] + order[:turn]) * (seats // len(order)) for turn in range(len(order))]


def turn_seeds(bot_seed: bytes, seat: int) -> Iterator[int]:
    """The seeds of a seat's turns in one game, in order."""
    luck = Luck(bot_seed)
    return chain.from_iterable(
        luck.numbers(_SEEDS_AT_A_TIME, f"{seat}, {block}") for block in count()
    )
