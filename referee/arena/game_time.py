"""Charging the time that a frame of answers took to the games that it belongs to.

The referee sees only how long the whole frame took. The bot may say how that was divided, but it
cannot make it any less. So a bot gets the same total at one table as at thousands.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

# A bot sends its finished answers up to 50 ms late, and meanwhile works on its next turn.
_MOST_CARRIED = 0.1
_GRACE = 0.1


class Timed(Protocol):
    time_left: list[float]


T = TypeVar("T", bound=Timed)


class GameTime:
    """One seat's account, over the turns that its process has open."""

    def __init__(self, seat: int, budget: float, owed: float = 0) -> None:
        """The first answers are also charged what is `owed`."""
        self._seat, self._budget, self._carried = seat, budget, owed
        self._least = self._most = self._spent = 0.0
        self._is_alone = True

    @property
    def limit(self) -> float:
        """How long the next answer may take. Which turn the bot is working on is not known."""
        return max(self._most, 1e-9) + _GRACE * (not self._is_alone)

    @property
    def has_pooled(self) -> bool:
        """Whether these turns have had more than a whole game's time. It may all have gone on one
        of them, so such a bot is from then on asked one turn at a time."""
        return self._spent > self._budget

    def open(self, tables: Sequence[Timed]) -> list[float]:
        """Begin a frame of turns, and return what each has left."""
        seat = self._seat
        left = [table.time_left[seat] for table in tables]
        self._least, self._most, self._is_alone = min(left), max(left), len(left) == 1
        self._spent = 0.0
        return left

    def charge(
        self, tables: Sequence[T], seconds: float, stated: Mapping[T, float], is_last: bool
    ) -> bool:
        """Charge some answered turns, or return False if one of their games has run out."""
        self._spent += seconds
        seat, seconds, total = self._seat, seconds + self._carried, sum(stated.values())
        scale = min(1, seconds / total) if total else 0
        rest = seconds - total * scale
        self._carried = 0 if is_last else min(rest, total, _MOST_CARRIED)
        share = (rest - self._carried) / len(tables)

        own = {table: part * scale for table, part in stated.items()}
        at_risk = tables if share > self._least else own
        if any(table.time_left[seat] < share + own.get(table, 0) for table in at_risk):
            return False
        for table in tables:
            table.time_left[seat] -= share
        for table, part in own.items():
            table.time_left[seat] -= part
        return True
