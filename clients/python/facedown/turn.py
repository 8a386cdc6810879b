"""What a bot is told about a turn besides its view."""

from functools import cached_property
from math import inf
from random import Random


class Turn:
    """The optional second argument of a bot's function."""

    def __init__(
        self, seed: int = 0, table: int = 1, move_time: float = 0.0, time_left: float = inf
    ) -> None:
        self.seed = seed
        """64 random bits that have nothing to do with the cards."""
        self.table = table
        """Tells apart the games that this process is playing."""
        self.move_time = move_time
        """The limit in seconds, or 0 for none."""
        self.time_left = time_left
        """The seconds left for this game, or infinity. Budget by `time.process_time()`."""
        self.note = ""
        """Set this to a short remark, and replays show it beside the move."""

    @cached_property
    def random(self) -> Random:
        """A generator seeded for this turn. A bot that uses no other plays repeatably."""
        return Random(self.seed)
