"""A deal to be played, and all that derives from its key."""

from collections.abc import Iterator, MutableSequence
from typing import NamedTuple, TypeVar

from facedown.v1.record_pb2 import Kind
from referee.games import Luck, Method, State

T = TypeVar("T")

ROTATIONS = "abcdefghijklmnopqrstuvwxyz"


class Deal(NamedTuple):
    kind: Kind
    pairing: int
    number: int
    bots: tuple[str, ...]
    """One for each side. Or, for a single game, one for each seat."""
    key: bytes
    single: bool = False
    independent: bool = False
    """Whether each game has cards of its own. Otherwise they are duplicates."""
    partner: str = ""
    """If set, each bot holds one seat of its side, and this one holds the others."""
    method: Method = "games"
    copies: tuple[int, ...] = ()
    """For each of the bots, which set of its processes plays. A bot that meets these cards in
    another deal, or holds several sides, needs another set each time."""
    start: State | None = None
    """Where to play from, if not the beginning. Such a game has no record."""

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
        return self._seated(self.bots, self.partner, seats)

    def seated_copies(self, seats: int) -> list[tuple[int, ...]]:
        return self._seated(self.copies, 0, seats) if self.copies else [(0,) * seats] * seats

    def _seated(self, bots: tuple[T, ...], partner: T, seats: int) -> list[tuple[T, ...]]:
        if self.single:
            return [bots]
        order, sides = tuple(Luck(self.key).shuffled(bots, "order")), len(bots)
        rotations = [order[turn:] + order[:turn] for turn in range(sides)]
        if self.partner:
            return [each + (partner,) * (seats - sides) for each in rotations]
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
