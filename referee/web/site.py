"""The process that serves a ladder's site."""

from functools import partial
from multiprocessing.reduction import recv_handle
from pathlib import Path

import hypercorn.trio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware

from referee.errors import Refused
from referee.tasks import open_nursery
from referee.web.address import Address
from referee.web.answers import refuse
from referee.web.board import open_board
from referee.web.child import Parent
from referee.web.desk import Desk
from referee.web.entering import Entering
from referee.web.guard import Guard
from referee.web.reading import Reading
from referee.web.visits import Door


async def run_site(parent: Parent, folder: Path, address: Address, largest_upload: int) -> None:
    """The parent sends its listening socket, and is told when the site is up."""
    # With no await before it, this reads the link ahead of the task that listens to it.
    config = _config(address, recv_handle(parent.link))
    async with open_board(folder) as live, open_nursery() as nursery:
        door, desk = Door(folder, address, largest_upload), Desk(folder, nursery)
        await desk.resume()
        app = Starlette(
            routes=[*Reading(door, live).routes(), *Entering(door, desk).routes()],
            middleware=[Middleware(Guard, address)],
            exception_handlers={HTTPException: refuse, Refused: refuse},
        )
        app.router.redirect_slashes = False
        await nursery.start(partial(hypercorn.trio.serve, app, config))  # type: ignore[arg-type]
        parent.send(None)
        async for absent in parent.messages:
            live.set_absent(absent)


def _config(address: Address, listener: int) -> hypercorn.Config:
    config = hypercorn.Config()
    config.bind, config.backlog = [f"fd://{listener}"], 1024
    config.loglevel, config.include_server_header = "WARNING", False
    if address.certificate:
        config.certfile = str(address.certificate)
        config.keyfile = str(address.key or address.certificate)
    return config
