"""Who is asking. Each visit has its own connection to the store, in the thread that serves it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from referee.contest import entrants
from referee.ladder.store.entrants import Entrant
from referee.ladder.store.ladder import Ladder
from referee.web.address import Address

_COOKIE_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True)
class Visit:
    ladder: Ladder
    token: str
    cookie: str
    entrant: Entrant | None

    def signed_in(self) -> Entrant:
        if self.entrant:
            return self.entrant
        cause = "That token is wrong or has been revoked." if self.token else "That needs a token."
        raise HTTPException(401, f"{cause} Sign in with the latest link from the organiser.")


@dataclass(frozen=True)
class Authenticator:
    folder: Path
    address: Address

    @property
    def _cookie(self) -> str:
        """Cookies know no ports, and one machine may hold several contests."""
        return f"facedown-{self.address.port}"

    @contextmanager
    def visit(self, request: Request) -> Iterator[Visit]:
        """It blocks, so it is not for the server's own thread."""
        _, _, token_or_link = request.headers.get("authorization", "").partition(" ")
        token = token_or_link.rpartition("#")[2]
        cookie = request.cookies.get(self._cookie, "")
        with Ladder.open(self.folder) as ladder:
            entrant = (
                entrants.bearer(ladder, token) if token else entrants.signed_in(ladder, cookie)
            )
            yield Visit(ladder, token, cookie, entrant)

    def sign_in(self, visit: Visit, response: Response) -> None:
        if visit.token:
            entrants.sign_out(visit.ladder, visit.cookie)
            self._set_cookie(response, entrants.sign_in(visit.ladder, visit.token))

    def sign_out(self, visit: Visit, response: Response) -> None:
        if visit.entrant:
            entrants.sign_out(visit.ladder, visit.cookie)
        self._set_cookie(response, "")

    def _set_cookie(self, response: Response, cookie: str) -> None:
        url = urlsplit(self.address.url)
        response.set_cookie(
            self._cookie,
            cookie,
            max_age=_COOKIE_SECONDS if cookie else 0,
            path=url.path,
            secure=url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
