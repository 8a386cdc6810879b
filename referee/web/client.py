"""Asking a contest's site from a program.

A link says whose its token is, and that token is sent to no other site.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from ssl import SSLCertVerificationError
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from referee.errors import Refused
from referee.hosts import is_loopback
from referee.web.address import read_url

_PATIENCE_SECONDS = 90
FAILURES = (OSError, HTTPException, ValueError, KeyError)
"""What is raised when there is no site, or what answers is not one of ours."""


def site_of(text: str) -> str | None:
    """The site that a link leads to. A bare token has none."""
    return read_url(text)._replace(fragment="").geturl() if "://" in text else None


class Site:
    def __init__(self, url: str, token: str = "") -> None:
        """Either may be a sign-in link. With no token at all, it asks as a visitor."""
        address = read_url(url)
        self.url = address._replace(fragment="").geturl()
        if (own := site_of(token)) not in (None, self.url):
            raise Refused(f"Your link is for {own}, so it is not sent to {self.url}.")
        self.token = address.fragment or token.rpartition("#")[2].strip()
        if self.token and not (self.token.isascii() and self.token.isalnum()):
            raise Refused("That is not a token: a token has only letters and digits.")
        self._opener = build_opener(ProxyHandler({} if is_loopback(address.hostname) else None))

    @contextmanager
    def open(self, path: str, body: bytes | None = None) -> Iterator[HTTPResponse]:
        request = Request(self.url + path, body, {"Content-Type": "application/zip"})
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        try:
            with self._opener.open(request, timeout=_PATIENCE_SECONDS) as response:
                yield response
        except HTTPError as error:
            if error.headers.get_content_type() != "application/json":
                raise
            raise Refused(json.load(error)["error"]) from None

    @contextmanager
    def refusing_failures(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            cause = getattr(error, "reason", error)
            cure = (
                "If the organiser gave you its certificate, name that file in SSL_CERT_FILE."
                if isinstance(cause, SSLCertVerificationError)
                else "Check the address."
            )
            raise Refused(f"No ladder answers at {self.url} ({cause}). {cure}") from None
