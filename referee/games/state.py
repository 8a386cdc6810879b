"""The state machine that a game implements.

Steps and views are serialized messages, because that is how they travel and are stored: a game
that cares for speed can join a view from parts that it encoded once. `Position` is the same
machine with the messages decoded.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Final, NamedTuple, Self

from referee.games.luck import Luck

CHANCE: Final = -1
NOBODY: Final = -2


class Illegal(Exception):
    """The rules do not allow a step. The message says why, and the state is as it was."""


class Outcome(NamedTuple):
    """Each side's score, and its place from 1. Level sides share a place."""

    score: tuple[int, ...]
    places: tuple[int, ...]

    @classmethod
    def by_score(cls, score: Sequence[int]) -> Self:
        """The outcome in which a higher score is a better place."""
        best_first = sorted(score, reverse=True)
        return cls(tuple(score), tuple([best_first.index(points) + 1 for points in score]))


class State(ABC):
    """One game in progress. Seat s is on side s modulo `sides`."""

    __slots__ = ()

    seats: int
    sides: int

    mover: int = CHANCE
    """Who takes the next step: a seat, CHANCE, or NOBODY once the game is over."""

    hand_ended: bool = False
    """True between the end of a hand and the draw that starts the next."""

    @abstractmethod
    def draw(self, luck: Luck) -> bytes:
        """The Chance step that `luck` gives now. It changes nothing until it is applied."""

    @abstractmethod
    def apply(self, step: bytes) -> None:
        """Take the mover's step, a Move in its canonical encoding or a Chance, or raise Illegal."""

    @abstractmethod
    def view(self, seat: int) -> bytes:
        """All that `seat` may know now, with its legal moves if it is the mover."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """How the sides stand: the result, once nobody is to move."""

    def copy(self) -> Self:
        """A state that can be played on without changing this one."""
        return copy.deepcopy(self)
