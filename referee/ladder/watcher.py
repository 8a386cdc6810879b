"""What a command tells whoever is watching it. Each method does nothing unless overridden."""

from typing import TYPE_CHECKING, NamedTuple

from referee.arena.events import Event

if TYPE_CHECKING:
    from referee.arena.check import Finding


class Progress(NamedTuple):
    """Of one run."""

    played: int = 0
    decisions: int = 0
    """In the games that have been played."""
    left: int = 0
    moves: int = 0
    """In those and in the games in progress."""
    done: float = 0
    """The games played, and the parts of those in progress."""
    seconds_left: float | None = None


class Watcher:
    def building(self, name: str) -> None:
        """A bot's build has begun."""

    def build_output(self, output: bytes) -> None: ...

    def bot_output(self, output: bytes) -> None:
        """From a bot that is being checked or asked."""

    def finding(self, finding: "Finding") -> None: ...

    def warning(self, event: Event) -> None: ...

    def progress(self, progress: Progress) -> None: ...
