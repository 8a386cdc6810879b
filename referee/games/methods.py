"""The ways in which play can be measured, of which a game may offer one that has less luck."""

from abc import ABC, abstractmethod
from typing import Any, Literal

from referee.games.luck import Luck

Method = Literal["games", "hands", "luck"]
"""By the results of whole games, by single hands, or by whole games less their luck."""


class SingleHands(ABC):
    """For a game of two sides that is ranked by places: hands that stand for whole games.

    A hand's *range* is how far apart its best and its worst result leave a side's chance of
    winning. Hands are drawn in proportion to how often they come up times their range.
    """

    per_game: float
    """How many hands a game has."""
    ranges: float
    """What the ranges of a game's hands add up to."""

    @abstractmethod
    def opening(self, luck: Luck) -> bytes:
        """The first Chance step of a game that is one hand, from a drawn position."""

    @abstractmethod
    def chance(self, state: Any) -> float:
        """Side 0's chance of winning between equals, in a State whose hand has just ended."""

    @abstractmethod
    def worth(self, state: Any) -> float:
        """Where in its range a single hand has left side 0, from -1 to 1."""
