"""A gRPC server for one bot process, bridged to trio.

Each process has a server and a socket of its own, so whatever it does to them harms no other.
"""

import hmac
import secrets
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

import grpc
import trio
from google.protobuf.message import DecodeError

from facedown.v1.referee_pb2 import PlayRequest

LARGEST_FRAME = 4 << 20
_MOST_STREAMS = 4
_MOMENT = 0.005
_OPTIONS = (
    # Well above our own limit, so that we see a frame that is over it and can name the cause.
    ("grpc.max_receive_message_length", 8 * LARGEST_FRAME),
    ("grpc.max_concurrent_streams", _MOST_STREAMS),
    ("grpc.max_allowed_incoming_connections", 4 * _MOST_STREAMS),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.so_reuseport", 0),
    ("grpc.enable_channelz", 0),
)


class Stream:
    """Frames to and from the one client that knows `token`. The first frame is its hello."""

    def __init__(self, address: str, credentials: grpc.ServerCredentials | None = None) -> None:
        self.token = secrets.token_hex(16)
        self.inbox: deque[bytes | None] = deque()
        """Frames that have arrived, and then None once the client has gone."""
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._room: SimpleQueue[None] = SimpleQueue()
        self._arrival = trio.lowlevel.ParkingLot()
        self._bell: threading.Lock | None = None
        self._trio = trio.lowlevel.current_trio_token()
        self._claimed = threading.Lock()
        self._closed = False

        play: grpc.RpcMethodHandler[bytes, bytes] = grpc.stream_stream_rpc_method_handler(
            self._serve
        )
        handler = grpc.method_handlers_generic_handler("facedown.v1.RefereeService", {"Play": play})
        self._threads = ThreadPoolExecutor(_MOST_STREAMS)
        self._server = grpc.server(
            self._threads, [handler], options=_OPTIONS, maximum_concurrent_rpcs=_MOST_STREAMS
        )
        if credentials:
            self.port = self._server.add_secure_port(address, credentials)
        else:
            self.port = self._server.add_insecure_port(address)
        self._server.start()

    def send(self, frame: bytes) -> None:
        self._outbox.put(frame)

    @property
    def has_frame(self) -> bool:
        return bool(self.inbox)

    async def wait(self, eagerly: bool = False) -> None:
        """Return when the inbox has something in it.

        `eagerly` spends the first moment blocking, as waking trio adds a tenth to a round trip.
        """
        if eagerly:
            # A lock, because before Python 3.13 a SimpleQueue can outstay its timeout for ever.
            self._bell = bell = threading.Lock()
            bell.acquire()
            if not self.inbox:
                bell.acquire(timeout=_MOMENT)
            self._bell = None
        await trio.lowlevel.checkpoint()
        while not self.inbox:
            await self._arrival.park()

    def take(self) -> bytes | None:
        self._room.put(None)
        return self.inbox.popleft()

    def finish(self) -> None:
        """End the stream in good order, after what has been sent."""
        self._outbox.put(None)

    def close(self) -> None:
        self._closed = True
        self._outbox.put(None)
        self._room.put(None)
        self._server.stop(grace=None)
        self._threads.shutdown(wait=False)

    def _serve(self, frames: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
        hello = next(frames, b"")
        if not self._has_token(hello):
            context.abort(
                grpc.StatusCode.UNAUTHENTICATED,
                "the first frame must be a hello with FACEDOWN_TOKEN",
            )
        if not self._claimed.acquire(blocking=False):
            context.abort(grpc.StatusCode.ALREADY_EXISTS, "this token has been used")
        self._deliver(hello)
        threading.Thread(target=self._read, args=(frames,), daemon=True).start()
        return iter(self._outbox.get, None)

    def _has_token(self, frame: bytes) -> bool:
        try:
            token = PlayRequest.FromString(frame).hello.token
        except DecodeError:
            return False
        return hmac.compare_digest(token.encode(), self.token.encode())

    def _read(self, frames: Iterator[bytes]) -> None:
        """A frame is delivered only once the last is taken, so a flood backs up in the bot."""
        with suppress(grpc.RpcError):
            for frame in frames:
                self._room.get()
                if self._closed:
                    return
                self._deliver(frame)
        self._deliver(None)

    def _deliver(self, frame: bytes | None) -> None:
        self.inbox.append(frame)
        if bell := self._bell:
            with suppress(RuntimeError):  # It has been rung.
                bell.release()
        else:
            with suppress(trio.RunFinishedError):
                self._trio.run_sync_soon(self._arrival.unpark_all)
