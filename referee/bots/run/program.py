"""A bot that is ready to start."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from referee.bots.run.sandbox import Sandbox


@dataclass(frozen=True)
class Program:
    """A command, and all that it is allowed besides a scratch folder."""

    command: tuple[str, ...]
    folder: Path
    environment: Mapping[str, str]
    sandbox: Sandbox
    readable: tuple[Path, ...]
    writable: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Launch:
    """One start of a program. With a socket it reaches that alone; without, it is a build, and
    reaches the network."""

    program: Program
    scratch: Path
    socket: Path | None
    variables: Mapping[str, str]
    most_memory: int
    largest_file: int
    reads_input: bool = False
