"""What every bot process of one run shares. It owns them all, and their servers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from referee.arena.events import Log
from referee.arena.stream import Stream
from referee.arena.wire import Wire
from referee.bots.limits import Limits
from referee.bots.supervisor import Supervisor, open_supervisor
from referee.games import Game


@dataclass(frozen=True)
class Venue:
    supervisor: Supervisor
    streams: set[Stream]
    wire: Wire
    limits: Limits
    log: Log
    debugging: bool
    """Whether bots read our standard input."""


@asynccontextmanager
async def open_venue(
    game: Game, limits: Limits, log: Log = lambda event: None, debugging: bool = False
) -> AsyncIterator[Venue]:
    streams: set[Stream] = set()
    try:
        async with open_supervisor() as supervisor:
            yield Venue(supervisor, streams, Wire(game), limits, log, debugging)
    finally:
        for stream in streams:
            stream.close()
