"""Who is asking. Each visit has its own connection to the store, in the thread that serves it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from referee.contest.entrants import Entrant, bearer
from referee.ladder.store.ladder import Ladder
from referee.web.address import Address

_COOKIE_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True)
class Visit:
    ladder: Ladder
    token: str
    entrant: Entrant | None

    def signed_in(self) -> Entrant:
        if self.entrant:
            return self.entrant
        cause = "That token is wrong or has been revoked." if self.token else "That needs a token."
        raise HTTPException(401, f"{cause} The organiser gives them out with `facedown invite`.")


@dataclass(frozen=True)
class Authenticator:
    folder: Path
    address: Address
    largest_upload: int

    @property
    def _cookie(self) -> str:
        """Cookies know no ports, and one machine may hold several contests."""
        return f"facedown-{self.address.port}"

    @contextmanager
    def visit(self, request: Request) -> Iterator[Visit]:
        """It blocks, so it is not for the server's own thread."""
        _, _, given = request.headers.get("authorization", "").partition(" ")
        token = given or request.cookies.get(self._cookie, "")
        with Ladder.open(self.folder) as ladder:
            yield Visit(ladder, token, bearer(ladder, token))

    def remember(self, response: Response, token: str) -> None:
        """Have the browser keep a token where no script can read it. An empty one signs it out."""
        url = urlsplit(self.address.url)
        response.set_cookie(
            self._cookie,
            token,
            max_age=_COOKIE_SECONDS if token else 0,
            path=url.path,
            secure=url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
