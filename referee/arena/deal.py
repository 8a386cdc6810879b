"""A deal to be played, and all that derives from its key."""

from collections.abc import Iterator, MutableSequence
from typing import NamedTuple

from facedown.v1.record_pb2 import Kind
from referee.games import Luck

ROTATIONS = "abcdefghijklmnopqrstuvwxyz"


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


def next_seed(seed: int) -> int:
    """A bot could work out its own later seeds. They tell it nothing, nor any other seat's.

    The modulus is prime, so the low bits are as good as the high ones.
    """
    return seed * 0x9E3779B97F4A7C15 % (2**64 - 59)


def first_seeds(bot_seed: bytes, seats: int) -> MutableSequence[int]:
    """What each seat's first seed follows."""
    return Luck(bot_seed).numbers(seats, "seeds")


def turn_seeds(bot_seed: bytes, seat: int) -> Iterator[int]:
    """The seeds of a seat's turns in one game, in order."""
    seed = first_seeds(bot_seed, seat + 1)[seat]
    while True:
        yield (seed := next_seed(seed))
