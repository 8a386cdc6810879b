"""The process that serves a ladder's site."""

import socket
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import hypercorn
import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware

from referee.children import allow_many_open_files
from referee.contest.upload_queue import UploadQueue
from referee.errors import Refused
from referee.jobs import Parent
from referee.tasks import open_nursery
from referee.web.address import Address
from referee.web.board import open_board
from referee.web.entering import Entering
from referee.web.guard import Guard
from referee.web.reading import Reading
from referee.web.responses import refuse
from referee.web.visits import Authenticator


async def run_site(
    parent: Parent, folder: Path, address: Address, largest_upload: int, listener: int
) -> None:
    """`listener` is the descriptor of its socket. The parent is told when the site is up."""
    listening = socket.socket(fileno=listener)
    allow_many_open_files()
    async with open_board(folder) as live, open_nursery() as nursery:
        authenticator, queue = (
            Authenticator(folder, address),
            UploadQueue(folder, nursery),
        )
        await queue.resume()
        app = Starlette(
            routes=[
                *Reading(authenticator, live, largest_upload).routes(),
                *Entering(authenticator, queue, live, largest_upload).routes(),
            ],
            middleware=[Middleware(Guard, address)],
            exception_handlers={HTTPException: refuse, Refused: refuse},
        )
        app.router.redirect_slashes = False
        nursery.start_soon(_accept, app, address, listening)
        parent.send(None)
        async for absent in parent.messages:
            live.set_absent(absent)


async def _accept(app: Any, address: Address, listening: socket.socket) -> None:
    config = hypercorn.Config()
    config.include_server_header = False
    converse = partial(
        TCPServer, ASGIWrapper(app), config, WorkerContext(None), ConnectionState({})
    )

    async def contain(stream: Any) -> None:
        """Hypercorn's `serve` would let one malformed request end every connection, and itself.

        The app's own errors never get this far: Hypercorn logs those, and answers with a 500.
        """
        with suppress(Exception):
            await converse(stream)

    listener: Any = trio.SocketListener(trio.socket.from_stdlib_socket(listening))
    if context := address.tls():
        listener = trio.SSLListener(listener, context, https_compatible=True)
    await trio.serve_listeners(contain, [listener])
