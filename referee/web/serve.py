"""Keeping a ladder played, and its site up.

This process plays, as `facedown ladder` does. A child serves the site, and has children of its own
that work out the standings and check uploads. They share nothing but the store.
"""

from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import trio

from referee.contest.deadline import read_deadline
from referee.contest.entrants import ORGANISER, invite
from referee.contest.uploads import why_closed
from referee.durations import show_seconds
from referee.errors import Refused
from referee.games.length import usual_turns
from referee.jobs import Job, open_job
from referee.ladder import roster
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.round_robin import RoundRobin, open_entered
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import deadline, set_deadline, set_site_url
from referee.ladder.watcher import Watcher
from referee.sizes import MIB, show_size
from referee.stamps import show_time
from referee.tasks import open_nursery
from referee.web.address import Address, sign_in_link
from referee.web.site import run_site

LARGEST_UPLOAD = 32 * MIB
_UPLOAD_LIMITS = (MIB, 512 * MIB)


class Opening(NamedTuple):
    url: str
    organiser_link: str
    uploads: str
    """Whether they are taken, and until when, as a sentence."""
    time: str
    """The limit on thinking, and how long a new bot's games can take under it."""


async def serve(
    folder: Path,
    bots: Sequence[str] = (),
    requested: RequestedSettings = RequestedSettings(),
    address: Address = Address(),
    *,
    closes: str | None = None,
    largest_upload: int = LARGEST_UPLOAD,
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
    announce: Callable[[Opening], None] = lambda opening: None,
) -> None:
    """Enter `bots`, and run until cancelled. Without `closes`, the ladder's deadline stands."""
    if not _UPLOAD_LIMITS[0] <= largest_upload <= _UPLOAD_LIMITS[1]:
        raise Refused("--max-upload must be from {} to {}.".format(*map(show_size, _UPLOAD_LIMITS)))
    new_deadline = None if closes is None else read_deadline(closes)
    address, listener = address.listen()
    async with AsyncExitStack() as held:
        held.enter_context(listener)
        ladder = await held.enter_async_context(
            open_entered(folder, bots, replace(requested, is_contest=True), watcher)
        )
        if closes is not None:
            set_deadline(ladder.db, new_deadline)
        set_site_url(ladder.db, address.url)
        _, token = invite(ladder, ORGANISER, organises=True)

        games = RoundRobin(ladder, watcher, pool or LocalPool(), for_ever=True)
        arguments = folder, address, largest_upload, (descriptor := listener.fileno())
        async with open_job(
            "serves the site", run_site, *arguments, descriptors=[descriptor]
        ) as site:
            listener.close()
            await site.receive()
            announce(
                Opening(
                    address.url, sign_in_link(address.url, token), _terms(ladder), _time(ladder)
                )
            )
            async with open_nursery() as nursery:
                nursery.start_soon(site.receive)  # It raises if the site ends.
                nursery.start_soon(_tell_absences, games, site)
                await games.run()


def _terms(ladder: Ladder) -> str:
    closes = deadline(ladder.db)
    until = f"until {show_time(closes)}" if closes else "with no deadline"
    return why_closed(ladder, datetime.now(UTC)) or f"Uploads are open, {until}."


def _time(ladder: Ladder) -> str:
    settings = ladder.settings
    games = settings.games_against(rivals := len(roster.active(ladder)))
    seats = 1 if settings.partner else settings.seats // settings.sides
    by_move = settings.move_time * usual_turns(settings.game, settings.rules) / settings.seats
    seconds = games * seats * (settings.game_time or by_move)
    return (
        f"A bot may think for {settings.limits.time_text}. At worst, a new upload's {games:,} "
        f"games against the {rivals} bots so far take it {show_seconds(seconds)} of one core. "
        "Quicker bots do not wait for it."
    )


async def _tell_absences(games: RoundRobin, site: Job) -> None:
    """That a bot could not start in this run is the one thing that the store does not know."""
    reported = 0
    while True:
        if len(games.absent) > reported:
            reported = len(games.absent)
            site.send(games.absent)
        await trio.sleep(1)
