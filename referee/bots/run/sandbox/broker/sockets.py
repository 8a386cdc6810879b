"""Under Landlock, a bot's unix sockets, which reach only the referee and its own scratch folder.

Landlock governs connections to unix sockets only in the newest kernels, and a desktop's sockets
run commands for whoever asks. So a bot never connects or binds at all: the broker does.
"""

import errno
import os
import socket
from pathlib import Path

from referee.bots.run.sandbox.broker.call import Call, Reply, Route, failure, is_within, path_to

_MOST_NAMES = 1024


class SocketBroker:
    def __init__(self, referee: Path | None, own: tuple[str, ...]) -> None:
        self._referee, self._own = str(referee), own
        self._bound: dict[str, str] = {}
        """The path that each socket was meant to have, by the name that it reports."""

    def routes(self) -> list[Route]:
        return [
            Route("socket", self._socket),
            Route("connect", self._connect),
            Route("bind", self._bind),
        ]

    def _socket(self, call: Call) -> Reply:
        """It comes connected, since Java's gRPC starts to poll a socket before it connects."""
        with _new_socket() as ours:
            if ours.connect_ex(self._referee):
                raise failure(errno.ECONNREFUSED)
            return call.send_socket(ours)

    def _connect(self, call: Call) -> Reply:
        path = _path(call)
        if path == self._referee:
            return Reply.DONE
        with call.find(self._bound.get(path, path)) as found, _new_socket() as ours:
            if not is_within(found, self._own):
                raise failure(errno.EACCES)
            try:
                ours.connect(bytes(path_to(found)))
            except BlockingIOError:
                return Reply.LATER
            call.replace_socket(ours)
        return Reply.DONE

    def _bind(self, call: Call) -> Reply:
        path = call.absolute(_path(call))
        folder, name = os.path.split(path)
        with call.find(folder) as found, _new_socket() as ours:
            if not is_within(found, self._own) or len(self._bound) >= _MOST_NAMES:
                raise failure(errno.EACCES)
            ours.bind(f"{path_to(found)}/{name}")
            self._bound[ours.getsockname()] = path
            call.replace_socket(ours)
        return Reply.DONE


def _new_socket() -> socket.socket:
    return socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK)


def _path(call: Call) -> str:
    path = call.socket_address()[2:].partition(b"\0")[0]
    if not path:  # An abstract name, which the whole machine shares.
        raise failure(errno.EACCES)
    return os.fsdecode(path)
