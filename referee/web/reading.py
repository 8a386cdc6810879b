"""The routes that anyone may read."""

import gzip
import mimetypes
import tempfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

import trio
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from referee.bots.source.starter import KIT_NAME, STRATEGY_FILES
from referee.contest import uploads
from referee.errors import Refused
from referee.ladder.records import Filter
from referee.ladder.results import Result
from referee.web.board import LiveBoard
from referee.web.kit import write_kit
from referee.web.latest import LatestGames
from referee.web.pages import MOST_PAGES, Pages
from referee.web.privacy import Missing
from referee.web.rendering import static_files
from referee.web.responses import QUIET_SECONDS, event_stream, respond, zip_download
from referee.web.visits import Authenticator, Visit

_OFF = ("no", "off", "false", "0")
_REFRESHES_A_SECOND = 20
"""Of all open pages together. They are told of a change one after another."""


class Reading:
    """Starlette gives a thread to each route that is not async."""

    def __init__(self, authenticator: Authenticator, live: LiveBoard, largest_upload: int) -> None:
        self._largest_upload = largest_upload
        self._authenticator, self._live = authenticator, live
        self._turn, self._latest = trio.Lock(), LatestGames()

    def routes(self) -> list[Route]:
        forms = [
            Route(f"{path}.{form}", route)
            for path, route in [
                ("/bots/{name}", self.bot),
                ("/games", self.games),
                ("/rules", self.rules),
                ("/enter", self.enter),
            ]
            for form in ("html", "json")
        ]
        return [
            *(Route(f"/{path}", self.shared) for path in ["", *self._live.board.documents]),
            *forms,
            Route("/games/{id}.html", self.replay),
            Route("/games/{id}.json", self.game),
            Route("/records/{id}.json", self.record),
            Route("/guide.html", self.guide),
            Route("/events", self.events),
            Route("/kits/{language}.zip", self.kit),
            Route("/static/{name}", self.static),
        ]

    async def shared(self, request: Request) -> Response:
        path = request.scope["path"].removeprefix("/") or "index.html"
        document, kind = self._live.board.documents[path], mimetypes.guess_type(path)[0]
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(document, headers={"Content-Encoding": "gzip"}, media_type=kind)
        return Response(gzip.decompress(document), media_type=kind)

    async def events(self, request: Request) -> Response:
        """The board's edition, now and at each change. A page then fetches what it shows."""

        async def editions() -> AsyncIterator[str]:
            while True:
                changed = self._live.changed
                yield self._live.board.edition
                with trio.move_on_after(QUIET_SECONDS):
                    await changed.wait()
                    async with self._turn:
                        await trio.sleep(1 / _REFRESHES_A_SECOND)

        return event_stream(editions())

    async def static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in static_files():
            raise Missing("There is no such file.")
        kind = mimetypes.guess_type(name)[0]
        return Response(
            static_files()[name], headers={"Cache-Control": "no-cache"}, media_type=kind
        )

    def bot(self, request: Request) -> Response:
        board = self._live.board
        with self._authenticator.visit(request) as visit:
            pages, name = self._pages(visit), request.path_params["name"]
            label = pages.current(name).label
            standing = board.versions.get(label)
            latest = self._latest.of(visit.ladder, label, standing.games if standing else 0)
            return respond(request, pages.bot(name, latest, self._live.absent))

    def games(self, request: Request) -> Response:
        query = request.query_params
        result: Any = query.get("result") or None
        if result not in (None, *get_args(Result)):
            raise Refused(f"A result is one of {', '.join(get_args(Result))}.")
        if (number := _page_number(request)) > MOST_PAGES:
            raise Refused(f"Pages go from 1 to {MOST_PAGES}. Filter the games to see older ones.")
        bot, rival = (query.get(key, "").strip() or None for key in ("bot", "rival"))
        forfeit, swept = (query.get(key, "no").lower() not in _OFF for key in ("forfeit", "swept"))
        wanted = Filter(bot, rival, result, forfeit, swept)
        with self._authenticator.visit(request) as visit:
            return respond(request, self._pages(visit).games(wanted, number))

    def replay(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            page = self._pages(visit).replay(request.path_params["id"])
        # The viewer states a stricter policy of its own, which allows its inline scripts by hash.
        return HTMLResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})

    def game(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            return JSONResponse(self._pages(visit).game(request.path_params["id"]))

    def record(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            if visit.token:
                visit.signed_in()  # Or a dead link would quietly get no seeds.
            return JSONResponse(self._pages(visit).record(request.path_params["id"]))

    def rules(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            return respond(request, self._pages(visit).rules())

    def guide(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            return respond(request, self._pages(visit).guide())

    def enter(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            closed = uploads.why_closed(visit.ladder, datetime.now(UTC))
            page = self._pages(visit).enter(self._largest_upload, closed, _page_number(request))
        return respond(request, page)

    def kit(self, request: Request) -> Response:
        if (language := request.path_params["language"]) not in STRATEGY_FILES:
            raise Missing(f"There are kits for {', '.join(STRATEGY_FILES)}.")
        with self._authenticator.visit(request) as visit, tempfile.TemporaryDirectory() as scratch:
            kit, url = Path(scratch, KIT_NAME), self._authenticator.address.url
            write_kit(kit, language, visit.ladder.settings, url)
            return zip_download(kit, KIT_NAME)

    def _pages(self, visit: Visit) -> Pages:
        return Pages(visit.ladder, self._live.board, visit.entrant, self._authenticator.address.url)


def _page_number(request: Request) -> int:
    number = request.query_params.get("page", "1")
    if not (number.isdecimal() and len(number) < 10 and int(number)):
        raise Refused("Pages are numbered from 1.")
    return int(number)
