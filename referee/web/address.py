"""Where a site listens, and what its visitors call it."""

import errno
import socket
import ssl
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from urllib.parse import SplitResult, urlsplit

from referee.errors import Refused
from referee.hosts import is_loopback


def read_url(text: str) -> SplitResult:
    """A site's address, with its path ending in a slash. Tokens may travel safely to it."""
    try:
        url = urlsplit(text.strip())
        is_site = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_site = False
    if not is_site:
        raise Refused("A site's address looks like https://contest.example.org/.")
    if url.scheme == "http" and not is_loopback(url.hostname):
        raise Refused(f"Tokens would cross the network to {url.hostname} in the clear. Use https.")
    folder = url.path.rpartition("/")[0] if url.path.endswith(".html") else url.path.rstrip("/")
    return url._replace(netloc=url.netloc.lower(), path=f"{folder}/", query="")


def sign_in_link(url: str, token: str) -> str:
    """A browser sends no fragment, so the token reaches no log on the way."""
    return f"{url}enter.html#{token}"


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = 8000
    certificate: Path | None = None
    key: Path | None = None
    proxy: bool = False
    """Whether a proxy in front of us speaks TLS to visitors."""
    url: str = ""
    """What visitors type, if that is not the host and port."""

    def listen(self) -> tuple[Self, socket.socket]:
        """The same address with its port and URL settled, and its socket."""
        self._check()
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            listener = socket.create_server((self.host, self.port), family=family, backlog=1024)
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise Refused(
                f"Cannot listen on port {self.port} of {self.host}: {cause}. "
                "Choose another with --port or --host."
            ) from None
        port = listener.getsockname()[1]
        host = f"[{self.host}]" if family == socket.AF_INET6 else self.host
        url = self.url or f"{'https' if self.certificate else 'http'}://{host}:{port}"
        return replace(self, port=port, url=read_url(url).geturl()), listener

    def tls(self) -> ssl.SSLContext | None:
        if self.certificate is None:
            return None
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.certificate, self.key, password="")
        except OSError as error:
            raise Refused(
                f"{self.certificate} and its key cannot be used: {error.strerror}. They must "
                "be matching PEM files with no password."
            ) from None
        return context

    def answers_to(self, host_header: str) -> bool:
        """Any other name is one that a stranger's site has pointed at this machine."""
        try:
            name = urlsplit(f"//{host_header}").hostname
        except ValueError:
            return False
        return is_loopback(name) or name == urlsplit(self.url).hostname

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        url = urlsplit(self.url)
        scheme = "https" if self.certificate else "http"
        direct = [] if self.proxy and url.netloc == host_header else [f"{scheme}://{host_header}"]
        return origin in (f"{url.scheme}://{url.netloc.removesuffix(':443')}", *direct)

    def _check(self) -> None:
        if self.key and not self.certificate:
            raise Refused("--key needs the --certificate that it belongs to.")
        if not (is_loopback(self.host) or self.certificate or self.proxy):
            raise Refused(
                f"Tokens would reach {self.host} in the clear. Give --certificate and --key, or "
                "--proxy if a proxy in front speaks TLS."
            )
        if not self.url and (self.proxy or self.host in ("", "0.0.0.0", "::")):
            raise Refused("Say what visitors will type, as in --url https://contest.example.org.")
        if self.url and (read_url(self.url).scheme == "https") != bool(
            self.proxy or self.certificate
        ):
            raise Refused("An https --url goes with --certificate or --proxy, and they with it.")
        self.tls()
