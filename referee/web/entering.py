"""The routes that need a token."""

import tempfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import IO, Any

import trio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.contest import entries, uploads
from referee.contest.checking import Event
from referee.contest.naming import chosen_name
from referee.contest.upload_queue import UploadQueue
from referee.contest.uploads import Closed, TooMany
from referee.errors import Refused
from referee.ladder import roster
from referee.ladder.bot import Bot
from referee.ladder.store.uploads import Upload, all_uploads, deadline
from referee.sizes import show_size
from referee.web.board import LiveBoard
from referee.web.pages import Pages
from referee.web.privacy import Missing
from referee.web.responses import QUIET_SECONDS, event_stream, respond, zip_download
from referee.web.visits import Authenticator, Visit

_STALLED_SECONDS = 30


class Entering:
    def __init__(
        self, authenticator: Authenticator, queue: UploadQueue, live: LiveBoard, largest_upload: int
    ) -> None:
        self._largest_upload = largest_upload
        self._authenticator, self._queue, self._live = authenticator, queue, live
        self._sending: set[str] = set()

    def routes(self) -> list[Route]:
        return [
            Route("/session", self.sign_in, methods=["POST"]),
            Route("/session", self.sign_out, methods=["DELETE"]),
            Route("/uploads/ready", self.ready),
            Route("/uploads", self.upload, methods=["POST"]),
            Route("/uploads/{id}", self.follow),
            Route("/entry", self.retire, methods=["DELETE"]),
            Route("/logs/{label}.html", self.log),
            Route("/logs/{label}.json", self.log),
            Route("/sources/{label}.zip", self.source),
        ]

    def sign_in(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            response = JSONResponse({"entrant": visit.signed_in().name})
            self._authenticator.sign_in(visit, response)
        return response

    def sign_out(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            self._authenticator.sign_out(visit, response := JSONResponse({}))
        return response

    def ready(self, request: Request) -> Response:
        """Clients ask this first, since they read no answer to an upload until it has all gone."""
        return JSONResponse({"entrant": self._welcome(request, request.query_params.get("size"))})

    async def upload(self, request: Request) -> Response:
        """The body is the file. It arrives with its last byte, and is stored before the answer."""
        size = request.headers.get("content-length")
        entrant = await trio.to_thread.run_sync(self._welcome, request, size)
        if entrant in self._sending:
            raise TooMany("Another of your uploads is still arriving. Wait for it.")
        self._sending.add(entrant)
        try:
            with tempfile.TemporaryFile() as spool:
                await self._read_body(request, spool)
                upload = await trio.to_thread.run_sync(
                    self._store, request, spool, datetime.now(UTC)
                )
            await self._queue.take(upload)
        finally:
            self._sending.remove(entrant)
        return JSONResponse({"id": upload.id, "arrived": upload.arrived}, 202)

    def follow(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            entrant = visit.signed_in()
            theirs = all_uploads(visit.ladder.db, None if entrant.organises else entrant.name)
        for upload in theirs:
            if str(upload.id) == request.path_params["id"]:
                return event_stream(self._events(request, upload))
        raise Missing("You have made no such upload.")

    def retire(self, request: Request) -> Response:
        """Not after the deadline, when it could only change who wins among the others."""
        with self._authenticator.visit(request) as visit:
            entrant, closes = visit.signed_in().name, deadline(visit.ladder.db)
            if closes and datetime.now(UTC) > closes:
                raise Closed("The deadline has passed. Only the organiser can take a bot out now.")
            return JSONResponse({"bot": entries.retire_own(visit.ladder, entrant).label})

    def log(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            bot, url = _own_bot(visit, request), self._authenticator.address.url
            return respond(
                request, Pages(visit.ladder, self._live.board, visit.entrant, url).log(bot)
            )

    def source(self, request: Request) -> Response:
        with self._authenticator.visit(request) as visit:
            bot = _own_bot(visit, request)
            return zip_download(bot.snapshot(visit.ladder.snapshots).folder, bot.name)

    async def _events(self, request: Request, upload: Upload) -> AsyncIterator[Event | None]:
        async for event in self._queue.follow(upload, QUIET_SECONDS):
            is_verdict = event and event["event"] == "verdict"
            yield (
                await trio.to_thread.run_sync(self._as_of_now, request, event)
                if is_verdict
                else event
            )

    def _as_of_now(self, request: Request, verdict: Any) -> Event:
        """A verdict is kept as it was given, and its bot may have left the ladder since."""
        with self._authenticator.visit(request) as visit:
            state = entries.states(visit.ladder, self._live.board.withdrawn).get(verdict["bot"])
        if state in (None, entries.PLAYING):
            return {**verdict, "playing": bool(state)}
        words = f"It passed its check, but {verdict['bot']} {state}."
        return {**verdict, "playing": False, "text": words}

    def _welcome(self, request: Request, size: str | None) -> str:
        """The entrant, if all that is known before the body allows the upload."""
        with self._authenticator.visit(request) as visit:
            entrant = visit.signed_in().name
            uploads.check_welcome(visit.ladder, entrant, datetime.now(UTC))
            if name := request.query_params.get("name", "").strip():
                chosen_name(visit.ladder, entrant, name)
        if size and size.isdecimal():
            self._check_size(float(size))
        if not request.query_params.get("file"):
            raise Refused("Say what the file is called, as in uploads?file=mybot.zip.")
        return entrant

    def _check_size(self, size: float) -> None:
        if size > (most := self._largest_upload):
            raise HTTPException(
                413, f"An upload may be {show_size(most)} at most. Leave out what a build makes."
            )

    async def _read_body(self, request: Request, spool: IO[bytes]) -> None:
        try:
            with trio.fail_after(_STALLED_SECONDS) as patience:
                async for chunk in request.stream():
                    self._check_size(spool.tell() + len(chunk))
                    spool.write(chunk)
                    patience.relative_deadline = _STALLED_SECONDS
        except (ClientDisconnect, trio.TooSlowError):
            raise HTTPException(408, "The upload stopped half way. Send it again.") from None

    def _store(self, request: Request, spool: IO[bytes], arrived: datetime) -> Upload:
        file, name = request.query_params["file"], request.query_params.get("name", "").strip()
        spool.seek(0)
        with self._authenticator.visit(request) as visit:
            entrant = visit.signed_in().name
            return uploads.receive(visit.ladder, entrant, file, name, spool.read(), arrived)


def _own_bot(visit: Visit, request: Request) -> Bot:
    entrant, label = visit.signed_in(), request.path_params["label"]
    for bot in roster.bots(visit.ladder):
        if bot.label == label and entrant.may_inspect(bot):
            return bot
    raise HTTPException(403, "Only a bot's owner and the organiser may see that.")
