"""A bot, or a person's terminal, that the referee does not start. It plays with no clock."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import grpc

from referee.arena.stream import Stream
from referee.errors import Refused
from referee.hosts import is_loopback


@dataclass(frozen=True)
class Guest:
    invite: Callable[[int, str, str], None]
    """Called with the seat, and the address and token to join with."""
    host: str = "127.0.0.1"
    port: int = 0
    """0 is any free port. Each seat adds its number to any other."""
    certificate: Path | None = None
    key: Path | None = None

    def listen(self, seat: int) -> Stream:
        credentials = None
        if self.certificate and self.key:
            pair = self.key.read_bytes(), self.certificate.read_bytes()
            credentials = grpc.ssl_server_credentials([pair])
        elif self.certificate or self.key:
            raise Refused("TLS needs both --certificate and --key.")
        elif not is_loopback(self.host):
            raise Refused(f"Listening on {self.host} needs TLS. Give --certificate and --key.")
        host = f"[{self.host}]" if ":" in self.host else self.host
        try:
            stream = Stream(f"{host}:{self.port and self.port + seat}", credentials)
        except RuntimeError:
            raise Refused(
                f"Cannot listen on {host}. Check the address, the port and any certificate."
            ) from None
        self.invite(seat, f"{host}:{stream.port}", stream.token)
        return stream
