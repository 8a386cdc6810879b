"""What a command tells whoever is watching it. Each method does nothing unless overridden."""

from typing import TYPE_CHECKING

from referee.arena.events import Event

if TYPE_CHECKING:
    from referee.arena.check import Finding


class Watcher:
    def building(self, name: str) -> None:
        """A bot's build has begun."""

    def build_output(self, output: bytes) -> None: ...

    def bot_output(self, output: bytes) -> None:
        """From a bot that is being checked or asked."""

    def finding(self, finding: "Finding") -> None: ...

    def warning(self, event: Event) -> None: ...

    def progress(self, played: int, left: int, decisions: int) -> None:
        """The games played and the decisions made in this run, and the games still to play."""
