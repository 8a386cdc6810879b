"""What the seats of one bot have in common, while it runs in an arena."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from referee.arena.guest import Guest
from referee.arena.timing import Timing
from referee.bots.run.process import Process
from referee.bots.run.program import Program

MOST_TABLES = 4096


@dataclass
class RunningBot:
    label: str
    program: Program | Guest
    show: Callable[[bytes], None]
    most_tables: int
    largest_frame: int = MOST_TABLES
    failed_starts: int = 0
    slow_starts: set[int] = field(default_factory=set)
    """The seats that have been starting for long."""
    processes: dict[int, Process | None] = field(default_factory=dict)
    """The latest of each seat."""
    start_seconds: float = math.inf
    """Its quickest start."""
    core_seconds: float = 0.0
    """How much of the arena's time it has had. The bots that have had least go first."""
    seconds: float = 0.0
    """What all of its `turns` have taken."""
    turns: int = 0
    timing: Timing = field(default_factory=Timing)

    @property
    def pace(self) -> float:
        return self.seconds / max(self.turns, 1)

    def take_timing(self) -> Timing:
        """What it has cost since the last call."""
        timing, self.timing = self.timing, Timing()
        processes = filter(None, self.processes.values())
        timing.memory = max((each.peak_memory for each in processes), default=0)
        timing.is_slow_to_start = bool(self.slow_starts)
        return timing
