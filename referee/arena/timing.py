"""What a bot's turns have cost."""

import math
from dataclasses import dataclass

_UNEVEN_ROUND_TRIP = 0.002
"""A round trip can take this long by itself, among many processes or on a busy machine."""
_MOST_HOPE = 8


@dataclass
class Timing:
    seconds: float = 0.0
    """All that its frames took of a worker, with the referee's share and any restarts."""
    thinking: float = 0.0
    """What it was charged for the `turns` that it answered."""
    turns: int = 0
    frames: int = 0
    quickest_frame: float = math.inf
    deals: int = 0
    """Its deals that no rival cut short, in which its share of the turns was `deal_turns`."""
    deal_turns: float = 0.0
    memory: int = 0
    """The most that one of its processes has been seen to use."""
    is_slow_to_start: bool = False
    """Whether a start that has taken long is still going on."""

    def add(self, more: "Timing") -> None:
        self.seconds += more.seconds
        self.thinking += more.thinking
        self.turns += more.turns
        self.frames += more.frames
        self.quickest_frame = min(self.quickest_frame, more.quickest_frame)
        self.deals += more.deals
        self.deal_turns += more.deal_turns
        self.memory = max(self.memory, more.memory)
        self.is_slow_to_start = more.is_slow_to_start

    @property
    def mean_turn(self) -> float:
        return self.seconds / max(self.turns, 1)

    @property
    def added_turn(self) -> float:
        """The seconds that one more turn adds to a frame.

        A round trip costs the same whatever it carries, and so does a neural network's call. The
        quickest frame stands for that cost, with its one turn. Round trips vary, though, and in
        thin frames that looks like a cost of turns. So the estimate is hopeful, within a factor,
        and the wider frames that follow put it right.
        """
        if self.frames < 2:
            return self.mean_turn
        others = self.frames - 1
        most, least = (
            (self.seconds - others * round_trip) / max(self.turns - others, 1)
            for round_trip in (self.quickest_frame, max(self.quickest_frame, _UNEVEN_ROUND_TRIP))
        )
        return min(max(least, most / _MOST_HOPE), self.mean_turn)
