"""Sending a bot to a ladder's site, as `facedown submit --to` does."""

import io
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from ssl import SSLCertVerificationError
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from referee.arena.check import Finding
from referee.bots.source.archive import pack
from referee.bots.source.fetching import fetch, split_name
from referee.errors import RefereeFault, Refused
from referee.hosts import is_loopback
from referee.ladder.watcher import Watcher
from referee.web.address import read_url

_PATIENCE_SECONDS = 90


def submit_to(
    url: str, bot: str, token: str = "", watcher: Watcher = Watcher()
) -> tuple[str | None, str]:
    """Upload `bot` and follow its check. Return its label if it is entered, and the verdict."""
    site = _Site(url, token)
    name, content = _zipped(bot)
    query = urlencode({"file": f"{name}.zip", "name": name, "size": len(content)})
    try:
        with site.open(f"uploads/ready?{query}"):
            pass
        with site.open(f"uploads?{query}", content) as response:
            upload = json.load(response)["id"]
    except (OSError, HTTPException, ValueError, KeyError) as error:
        cause = getattr(error, "reason", error)
        cure = (
            "If the organiser gave you its certificate, name that file in SSL_CERT_FILE."
            if isinstance(cause, SSLCertVerificationError)
            else "Check the address."
        )
        raise Refused(f"No ladder answers at {site.url} ({cause}). {cure}") from None
    try:
        with site.open(f"uploads/{upload}") as stream:
            for event in (json.loads(line[5:]) for line in stream if line.startswith(b"data:")):
                match event["event"]:
                    case "finding":
                        watcher.finding(Finding(event["step"], event["passed"], event["text"]))
                    case "verdict":
                        return event["bot"], event["text"]
                    case kind:
                        watcher.bot_output((event["text"] + "\n" * (kind == "status")).encode())
    except (OSError, HTTPException, ValueError):
        pass
    raise RefereeFault(
        f"The connection broke, but the upload is stored and will be checked. "
        f"See {site.url}enter.html."
    )


def _zipped(bot: str) -> tuple[str, bytes]:
    """The bot's name, and what a snapshot of it holds."""
    name, source = split_name(bot)
    with tempfile.TemporaryDirectory(prefix="facedown-bots-") as staging:
        submission, content = fetch(source, Path(staging), name=name), io.BytesIO()
        pack(submission.snapshot.folder, content, submission.name)
    return submission.name, content.getvalue()


class _Site:
    def __init__(self, url: str, token: str) -> None:
        """A sign-in link serves as both."""
        address = read_url(url)
        self.url, self._token = address._replace(fragment="").geturl(), token or address.fragment
        if not self._token:
            raise Refused(
                "An upload needs your token. Give it in FACEDOWN_ENTRANT_TOKEN or --token."
            )
        if not (self._token.strip().isascii() and self._token.strip().isalnum()):
            raise Refused("That is not a token: a token has only letters and digits.")
        self._opener = build_opener(ProxyHandler({} if is_loopback(address.hostname) else None))

    @contextmanager
    def open(self, path: str, body: bytes | None = None) -> Iterator[HTTPResponse]:
        request = Request(self.url + path, body, {"Content-Type": "application/zip"})
        request.add_unredirected_header("Authorization", f"Bearer {self._token.strip()}")
        try:
            with self._opener.open(request, timeout=_PATIENCE_SECONDS) as response:
                yield response
        except HTTPError as error:
            if error.headers.get_content_type() != "application/json":
                raise
            raise Refused(json.load(error)["error"]) from None
