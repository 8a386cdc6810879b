"""A bot that is ready to start."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from referee.bots.run.reach import Reach
from referee.bots.run.sandbox import Sandbox


class Role(Enum):
    BOT = auto()
    """Sees cards, so it shares nothing with another process and reaches only its socket."""
    BUILD = auto()
    """Sees no cards, and has the network."""


@dataclass(frozen=True)
class Program:
    """A command, and all that it is allowed besides a scratch folder."""

    command: tuple[str, ...]
    folder: Path
    environment: Mapping[str, str]
    sandbox: Sandbox
    readable: tuple[Path, ...]
    writable: tuple[Path, ...] = ()
    role: Role = Role.BOT
    reach: Reach | None = None
    """The addresses to which a stranger's build is kept."""
    is_bridged: bool = False
    """Whether the command is a bridge, which starts a bot that reads and writes lines."""
    is_one_file: bool = False
    caveats: tuple[str, ...] = ()
    """What it asked for and was not given, to be said if it fails."""


@dataclass(frozen=True)
class Launch:
    """One start of a program."""

    program: Program
    scratch: Path
    socket: Path | None
    variables: Mapping[str, str]
    most_memory: int
    largest_file: int
    reads_input: bool = False
