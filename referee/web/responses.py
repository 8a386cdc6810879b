"""The kinds of response that the site gives."""

import json
import tempfile
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse

from referee.bots.source.archive import pack
from referee.contest.uploads import Closed, TooMany
from referee.web.pages import Page
from referee.web.privacy import Missing
from referee.web.rendering import render

QUIET_SECONDS = 20
"""How long a stream may stay silent before a proxy could take it for dead."""

_STATUSES: dict[type[Exception], int] = {Closed: 403, Missing: 404, TooMany: 429}


def respond(request: Request, page: Page) -> Response:
    is_json = request.scope["path"].endswith(".json")
    return JSONResponse(page.data) if is_json else HTMLResponse(page.html())


def refuse(request: Request, error: Exception) -> Response:
    """A page for a person, and JSON for a program."""
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status, message = _STATUSES.get(type(error), 400), str(error)
    if "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"error": message}, status)
    root = "../" * (request.scope["path"].count("/") - 1)
    return HTMLResponse(render("refusal.html", root=root, status=status, message=message), status)


def event_stream(events: AsyncIterator[object]) -> Response:
    """Server-sent events, each a line of JSON. None only keeps the stream open."""

    async def lines() -> AsyncIterator[str]:
        async for event in events:
            yield ":\n\n" if event is None else f"data: {json.dumps(event)}\n\n"

    return StreamingResponse(
        lines(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


def zip_download(folder: Path, name: str) -> Response:
    """A bot may be large, so its zip waits on disk, in a file that goes when it is closed."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    pack(folder, file, name)
    file.seek(0)

    def chunks() -> Iterator[bytes]:
        with file:
            yield from iter(partial(file.read, 1 << 18), b"")

    disposition = f"attachment; filename*=UTF-8''{quote(name)}.zip"
    return StreamingResponse(
        chunks(), media_type="application/zip", headers={"Content-Disposition": disposition}
    )
