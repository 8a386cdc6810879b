"""How much of the machine a bot may use."""

from dataclasses import dataclass

from referee.sizes import GIB, KIB, MIB

MOST_OUTPUT = 256 * KIB
"""How much of the end of a bot's output is kept."""


@dataclass(frozen=True)
class Limits:
    """Sizes are in bytes and count a bot's whole process tree. Times are in seconds."""

    move_time: float = 1.0
    """Between one answer and the next. For each of the three times, 0 is no limit."""
    memory: int = GIB
    game_time: float = 0.0
    """For all of one seat's turns in one game."""
    start_time: float = 20.0
    processes: int = 64
    threads: int = 1024
    scratch: int = 256 * MIB
    scratch_files: int = 10_000

    @property
    def time_text(self) -> str:
        """The limits on thinking, as every page and message states them."""
        game = f"{self.game_time:g} s for each seat in a game"
        move = f"{self.move_time:g} s a move, averaged over the turns that are open at once"
        return ", and ".join([game] * bool(self.game_time) + [move] * bool(self.move_time))
