"""The connections of a stranger's build, which the broker makes if its `Reach` allows them.

A datagram names its address where seccomp cannot see it, so the build never holds a UDP socket.
It gets one end of a pair, and the broker relays between the other end and a resolver.
"""

import errno
import os
import select
import socket
from functools import partial

from referee.bots.run.reach import Endpoint, Reach
from referee.bots.run.sandbox.broker.call import Call, Reply, Route, failure
from referee.bots.run.sandbox.rules import equals
from referee.bots.run.waiting import Waiter

_PLACE_OF_ADDRESS: dict[int, slice] = {socket.AF_INET: slice(4, 8), socket.AF_INET6: slice(8, 24)}
_LARGEST_DATAGRAM = 65536
_MOST_RELAYS = 256


class Network:
    def __init__(self, reach: Reach, waiter: Waiter) -> None:
        self._reach, self._waiter = reach, waiter
        self._relays: set[frozenset[socket.socket]] = set()

    def routes(self) -> list[Route]:
        datagram = equals(1, socket.SOCK_DGRAM, mask=0xF)
        return [
            *(Route("socket", _socket, equals(0, each) + datagram) for each in _PLACE_OF_ADDRESS),
            Route("connect", self._connect),
        ]

    def close(self) -> None:
        for relay in list(self._relays):
            self._end(relay)

    def _connect(self, call: Call) -> Reply:
        if call.socket:
            return _finish(call, call.socket)
        endpoint = _endpoint(call.socket_address())
        protocol = os.getxattr(call.link(call.int_arg(0)), "system.sockprotoname")
        is_stream = protocol.startswith(b"TCP")
        if not (self._reach.allows(endpoint) if is_stream else endpoint in self._reach.resolvers):
            raise failure(errno.EACCES)

        family, host = socket.AF_INET6, str(endpoint.address)
        if endpoint.address.version == 4 and protocol.startswith(b"TCPv6"):
            host = f"::ffff:{host}"
        elif endpoint.address.version == 4:
            family = socket.AF_INET
        kind = socket.SOCK_STREAM if is_stream else socket.SOCK_DGRAM
        call.socket = ours = socket.socket(family, kind | socket.SOCK_NONBLOCK)
        if (error := ours.connect_ex((host, endpoint.port))) not in (0, errno.EINPROGRESS):
            raise failure(error)
        if not is_stream:
            return self._relay(call, ours.dup())
        if int(call.descriptor_field(call.int_arg(0), "flags"), 8) & os.O_NONBLOCK:
            call.replace_socket(ours)
            raise failure(errno.EINPROGRESS)
        return _finish(call, ours)

    def _relay(self, call: Call, resolver: socket.socket) -> Reply:
        ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        ours.setblocking(False)
        self._relays.add(relay := frozenset((ours, resolver)))
        for source, target in ((ours, resolver), (resolver, ours)):
            self._waiter.watch(source.fileno(), partial(self._pass_on, source, target))
        with theirs:
            if len(self._relays) > _MOST_RELAYS:
                self._end(relay)
                raise failure(errno.ENOBUFS)
            call.replace_socket(theirs)
        return Reply.DONE

    def _pass_on(self, source: socket.socket, target: socket.socket, events: int) -> None:
        try:
            if datagram := source.recv(_LARGEST_DATAGRAM):
                target.send(datagram)
                return
        except BlockingIOError:
            return
        except OSError:
            pass  # The build then reads an empty answer, and tries the next resolver.
        self._end(frozenset((source, target)))

    def _end(self, relay: frozenset[socket.socket]) -> None:
        self._relays.remove(relay)
        for end in relay:
            self._waiter.forget(end.fileno())
            end.close()


def _socket(call: Call) -> Reply:
    """In place of a UDP socket, one that can send nothing until `connect` replaces it."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as ours:
        return call.send_socket(ours)


def _finish(call: Call, ours: socket.socket) -> Reply:
    connected = select.poll()
    connected.register(ours, select.POLLOUT)
    if not connected.poll(0):
        return Reply.LATER
    if error := ours.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise failure(error)
    call.replace_socket(ours)
    return Reply.DONE


def _endpoint(address: bytes) -> Endpoint:
    family = int.from_bytes(address[:2], "little")
    if family not in _PLACE_OF_ADDRESS:
        raise failure(errno.EAFNOSUPPORT)
    return Endpoint.of(address[_PLACE_OF_ADDRESS[family]], int.from_bytes(address[2:4], "big"))
