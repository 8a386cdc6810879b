"""Futexes that processes share, such as those of `multiprocessing` and of joining a thread.

The kernel would let any two processes that map one file wake each other there, even read-only. So
a bot's wakes do nothing, and its waits end when the broker sees the word change, which only a
process that can write it can bring about.
"""

import errno
import struct
import time

from referee.bots.run.sandbox.broker.call import Call, Reply, Route, failure
from referee.bots.run.sandbox.rules import equals

_WAIT, _WAKE, _WAIT_BITSET, _WAKE_BITSET = 0, 1, 9, 10
PRIVATE, _REAL_TIME = 128, 256
OPERATION = 0xFFFFFFFF & ~_REAL_TIME
WAITS, WAKES = (_WAIT, _WAIT_BITSET), (_WAKE, _WAKE_BITSET)


def futex_routes() -> list[Route]:
    return [Route("futex", _wait, equals(1, operation, OPERATION)) for operation in WAITS]


def _wait(call: Call) -> Reply:
    word, operation, _, timeout, *_ = call.args
    if struct.unpack("i", call.read(word, 4))[0] != call.int_arg(2):
        return Reply.DONE
    if timeout:
        seconds, nanoseconds = struct.unpack("qq", call.read(timeout, 16))
        if operation & OPERATION == _WAIT:
            now = time.monotonic() - call.made_at
        else:
            now = time.time() if operation & _REAL_TIME else time.monotonic()
        if now >= seconds + nanoseconds / 1e9:
            raise failure(errno.ETIMEDOUT)
    return Reply.LATER
