"""Bots on threads of the test's process, which join an arena over loopback."""

import queue
import threading
from contextlib import suppress

import grpc

from facedown.v1.referee_pb2 import Hello, PlayRequest


def join(address, token, react, **hello):
    """`react` gets each frame as bytes, and returns the frames to send back."""
    outbox = queue.SimpleQueue()
    outbox.put(PlayRequest(hello=Hello(token=token, **hello)).SerializeToString())

    def listen():
        with grpc.insecure_channel(address) as channel, suppress(grpc.RpcError):
            for frame in channel.stream_stream("/facedown.v1.RefereeService/Play")(
                iter(outbox.get, None)
            ):
                for reply in react(frame):
                    outbox.put(reply)
        outbox.put(None)

    thread = threading.Thread(target=listen, daemon=True)
    thread.start()
    return thread
