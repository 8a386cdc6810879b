"""The standings as the site shows them: worked out once per change, and shared by every visitor."""

import gzip
import json
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import trio

from referee.jobs import Job, Parent, open_job
from referee.ladder import roster
from referee.ladder.standings import Standing, Standings, standings
from referee.ladder.store.ladder import Ladder
from referee.replay.wording import standings_json
from referee.tasks import open_nursery
from referee.web.privacy import public_standings
from referee.web.rendering import render

_LOOK_SECONDS = 0.25
_LEAST_REST = 1.0
_SHARE_OF_A_CORE = 0.03


@dataclass(frozen=True)
class Board:
    standings: Standings
    versions: dict[str, Standing]
    """Every version that was ever entered, by its label."""
    documents: dict[str, bytes]
    """The pages that are the same for everyone, by path, compressed with gzip."""
    edition: str

    @property
    def withdrawn(self) -> dict[str, str | None]:
        return {bot.label: bot.withdrawn for bot in self.standings.bots}


def make_board(ladder: Ladder, absent: Collection[str] = (), *, live: bool = True) -> Board:
    table = public_standings(standings(ladder), set(absent))
    bots = roster.bots(ladder)  # Read second, so that it has every bot of the standings.
    has_history = any(bot.status in ("replaced", "retired") for bot in bots)
    history = standings(ladder, every_version=True).bots if has_history else []
    edition = str(time.time_ns())
    facts = {
        "standings": table,
        "settings": ladder.settings,
        "owners": {bot.label: bot.entrant for bot in bots},
        "live": live,
        "edition": edition,
    }
    documents = {
        "index.html": render("standings.html", **facts),
        "head-to-head.html": render("head-to-head.html", **facts),
        "standings.json": json.dumps(standings_json(table)),
    }
    return Board(
        table,
        {bot.label: bot for bot in [*history, *table.bots]},
        {path: gzip.compress(text.encode(), 3) for path, text in documents.items()},
        edition,
    )


class LiveBoard:
    def __init__(self, keeper: Job, board: Board) -> None:
        self._keeper, self.board = keeper, board
        self.absent: dict[str, str] = {}
        self.changed = trio.Event()
        """Set, and replaced, when there is a new board."""

    def set_absent(self, absent: dict[str, str]) -> None:
        self.absent = absent
        self._keeper.send(set(absent))

    async def follow(self) -> None:
        while True:
            self.board = await self._keeper.receive()
            self.changed.set()
            self.changed = trio.Event()


@asynccontextmanager
async def open_board(folder: Path) -> AsyncIterator[LiveBoard]:
    async with open_job("works out the standings", keep_board, folder) as keeper:
        live = LiveBoard(keeper, await keeper.receive())
        async with open_nursery() as nursery:
            nursery.start_soon(live.follow)
            yield live
            nursery.cancel_scope.cancel()


async def keep_board(parent: Parent, folder: Path) -> None:
    """New games wait for a rest, which grows with the work. A change of bots is shown at once."""
    absent: set[str] = set()
    shown_version, shown_field = None, None
    rested = last_work = 0.0
    with Ladder.open(folder) as ladder:
        while True:
            version, field = ladder.edition(), (roster.active(ladder), absent)
            if field != shown_field or (version != shown_version and time.monotonic() > rested):
                shown_version, shown_field, before = version, field, time.process_time()
                parent.send(make_board(ladder, absent))
                work = time.process_time() - before
                # One costly board earns no long rest: the first also loads the templates.
                rest, last_work = min(work, last_work) / _SHARE_OF_A_CORE, work
                rested = time.monotonic() + max(_LEAST_REST, rest)
            with trio.move_on_after(_LOOK_SECONDS):
                absent = await parent.messages.receive()
