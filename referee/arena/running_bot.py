"""What one bot's seats have in common, and what they have cost."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import StatisticsError, linear_regression
from typing import NamedTuple

from referee.arena.guest import Guest
from referee.bots.run.process import Process
from referee.bots.run.program import Program

MOST_TABLES = 4096
_UNTRIED_DISCOUNT = 4
_MOST_DISCOUNT = 16


class Cost(NamedTuple):
    """What one bot took for so many deals' worth of turns."""

    seconds: float
    deals: float
    memory: int


@dataclass
class RunningBot:
    label: str
    bot: Program | Guest
    show: Callable[[bytes], None]
    most_tables: int
    failed_starts: int = 0
    processes: dict[int, Process | None] = field(default_factory=dict)
    """The latest of each seat."""
    start_seconds: float = math.inf
    """Its quickest start."""
    thinking: float = 0.0
    """Seconds spent waiting for its answers to `turns` turns."""
    turns: int = 0
    frames: list[tuple[int, float]] = field(default_factory=list)
    """Each frame's turns and seconds, the referee's share included."""
    recovering: float = 0.0
    """Seconds spent on frames in which a process was replaced."""
    deals: int = 0
    """Its deals that were played out, and how many turns were its share of them."""
    deal_turns: float = 0.0

    def memory(self) -> int:
        """The most that one of its processes has been seen to use."""
        return max((each.peak_memory for each in self.processes.values() if each), default=0)

    def take_cost(self) -> Cost:
        """What its turns since the last call added.

        A round trip costs the same whatever it carries, and so does a neural network's call. So
        the seconds follow the slope of a frame's time against its size. If all were one size, they
        are a guess low enough to get more tables tried.
        """
        sizes, seconds = [size for size, _ in self.frames], [seconds for _, seconds in self.frames]
        recovering, total = self.recovering, sum(seconds)
        self.frames, self.recovering = [], 0.0
        try:
            added = linear_regression(sizes, seconds).slope * sum(sizes)
        except StatisticsError:
            added = total / _UNTRIED_DISCOUNT
        deals = sum(sizes) * self.deals / max(self.deal_turns, self.deals, 1)
        added = min(total, max(added, total / _MOST_DISCOUNT))
        return Cost(recovering + added, max(deals, 1), self.memory())
