"""How much of the machine a bot may use."""

import re
from dataclasses import dataclass

from referee.errors import Refused

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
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


def read_size(text: str) -> int:
    """Bytes, from text such as "512M", "2 GiB" or "1.5gb". Every unit is a power of 1,024."""
    match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d+)?)\s*(?:([kmgt])i?)?b?\s*", text, re.IGNORECASE)
    if not match:
        raise Refused(f"{text!r} is not a size. Write it like 512M or 2G.")
    return int(float(match[1]) * 1024 ** " kmgt".index((match[2] or " ").lower()))


def show_size(size: float) -> str:
    unit, name = (GIB, "GiB") if size >= GIB else (MIB, "MiB")
    return f"{round(size / unit, 1):g} {name}"
