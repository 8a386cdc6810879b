"""A bot's end of the stream that proto/facedown/v1/referee.proto describes."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from queue import SimpleQueue

from facedown.answer_buffer import AnswerBuffer
from facedown.messages import Messages
from facedown.v1.referee_pb2 import Hello, PlayRequest, PlayResponse, Turns

_METHOD = "/facedown.v1.RefereeService/Play"
_OPTIONS = (
    ("grpc.max_receive_message_length", -1),
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 1 << 20),
)
# Half of the wait that the protocol allows, since the sender must also wait for the GIL.
_FLUSHES_PER_MOVE_TIME = 40
_LONGEST_PERIOD = 0.025


class Connection:
    """The author's code runs on the calling thread, and gRPC's own thread sends the answers.

    While a buffer is open that thread wakes by itself, so a finished answer never waits behind a
    slow turn.
    """

    messages: Messages

    def __init__(
        self,
        tables: int,
        address: str = "",
        token: str = "",
        *,
        observes: bool = False,
    ) -> None:
        self._address = address or os.environ.get("FACEDOWN_ADDRESS", "")
        if not self._address:
            sys.exit(f"A bot is started by the referee. Try: facedown check {sys.argv[0]}")
        token = token or os.environ.get("FACEDOWN_TOKEN", "")
        self._hello = Hello(token=token, tables=tables, observes=observes)
        self._buffers: SimpleQueue[AnswerBuffer | None] = SimpleQueue()
        self._period = _LONGEST_PERIOD

    def frames(self) -> Iterator[PlayResponse]:
        """Every frame after the welcome, until the referee ends the stream or goes away."""
        import grpc  # Slow to load, and the rules use this package without it.

        address = self._address
        if certificate := os.environ.get("FACEDOWN_CERTIFICATE"):
            trusted = grpc.ssl_channel_credentials(Path(certificate).read_bytes())
            channel = grpc.secure_channel(address, trusted, _OPTIONS)
        else:
            channel = grpc.insecure_channel(address, _OPTIONS)
        play = channel.stream_stream(
            _METHOD, PlayRequest.SerializeToString, PlayResponse.FromString
        )
        with channel:
            try:
                frames = play(self._requests())
                self.messages = Messages(next(frames).welcome)
            except grpc.RpcError as error:
                sys.exit(f"Cannot join the referee at {address}: {error.details()}")
            with suppress(grpc.RpcError):
                yield from frames
            self._buffers.put(None)

    def open_sheet(self, turns: Turns) -> AnswerBuffer:
        self._period = min(turns.move_time / _FLUSHES_PER_MOVE_TIME or inf, _LONGEST_PERIOD)
        self._buffers.put(buffer := AnswerBuffer(turns))
        return buffer

    def _requests(self) -> Iterator[PlayRequest]:
        yield PlayRequest(hello=self._hello)
        buffer: AnswerBuffer | None = AnswerBuffer(Turns())
        while buffer:
            while answers := buffer.unsent():
                yield PlayRequest(answers=answers)
            if buffer.is_sent:
                buffer = self._buffers.get()
            else:
                buffer.wait(self._period)
