"""What every bot process of one run shares. It owns them all, and their servers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from referee.arena.events import Log
from referee.arena.move_codec import MoveCodec
from referee.arena.stream import Stream
from referee.bots.run.limits import Limits
from referee.bots.run.supervisor import Supervisor, open_supervisor
from referee.games import Game


@dataclass(frozen=True)
class ArenaResources:
    supervisor: Supervisor
    streams: set[Stream]
    codec: MoveCodec
    limits: Limits
    log: Log
    debugging: bool
    """Whether bots read our standard input."""


@asynccontextmanager
async def open_resources(
    game: Game, limits: Limits, log: Log = lambda event: None, debugging: bool = False
) -> AsyncIterator[ArenaResources]:
    streams: set[Stream] = set()
    try:
        async with open_supervisor() as supervisor:
            yield ArenaResources(supervisor, streams, MoveCodec(game), limits, log, debugging)
    finally:
        for stream in streams:
            stream.close()
