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
    independent: bool = False
    """Whether each game has cards of its own. Otherwise they are duplicates."""
    partner: str = ""
    """If set, each bot holds one seat of its side, and this one holds the others."""

    @property
    def everyone(self) -> set[str]:
        return {*self.bots, self.partner} - {""}

    def game_id(self, rotation: int) -> str:
        return f"{self.pairing}-{self.number}{ROTATIONS[rotation]}"

    def luck(self, rotation: int = 0) -> Luck:
        return Luck(self._game_key(rotation) + b"/chance")

    def bot_seed(self, rotation: int = 0) -> bytes:
        return Luck(self._game_key(rotation)).secret(16, "bots")

    def lineups(self, seats: int) -> list[tuple[str, ...]]:
        """Who sits where in each game. No bot of the pairing holds a seat twice."""
        if self.single:
            return [self.bots]
        order, sides = tuple(Luck(self.key).shuffled(self.bots, "order")), len(self.bots)
        rotations = [order[turn:] + order[:turn] for turn in range(sides)]
        if self.partner:
            return [each + (self.partner,) * (seats - sides) for each in rotations]
        return [each * (seats // sides) for each in rotations]

    def _game_key(self, rotation: int) -> bytes:
        return Luck(self.key).secret(32, f"game {rotation}") if self.independent else self.key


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
