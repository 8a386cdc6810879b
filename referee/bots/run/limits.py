"""How much of the machine a bot may use."""

from dataclasses import dataclass

from referee.sizes import GIB, KIB, MIB

MOST_OUTPUT = 256 * KIB
"""How much of the end of a bot's output is kept."""


@dataclass(frozen=True)
class Limits:
    """Sizes are in bytes and count a bot's whole process tree. Times are in seconds."""

    move_time: float = 1.0
    """0 is no limit, on moves or on start-up."""
    memory: int = GIB
    start_time: float = 20.0
    processes: int = 64
    threads: int = 1024
    scratch: int = 256 * MIB
    scratch_files: int = 10_000
