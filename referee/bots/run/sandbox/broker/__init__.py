"""Answering the system calls that are safe only with some arguments, which seccomp cannot read.

A process can change what an argument points to while it waits. So the broker does the work itself,
on its own copy, and hands a call back to the kernel only where the sandbox would refuse a wrong
one. Nothing here may block, since one thread serves every bot.
"""

import errno
import select
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from seccompy.notify import FdFlag, Listener, RespFlag

from referee.bots.run.sandbox.broker.call import Call, Reply, Route
from referee.bots.run.sandbox.rules import NUMBERS
from referee.bots.run.waiting import Waiter

# A call that must wait is tried again after this share of its wait so far, within these bounds.
_RETRY_SHARE, _SOONEST_RETRY, _LATEST_RETRY = 1 / 8, 0.0001, 0.02


class Broker:
    """Answers one bot or build, and all its children."""

    def __init__(self, listener: int, routes: Sequence[Route], waiter: Waiter) -> None:
        self._listener, self._waiter = Listener(listener), waiter
        self._handlers = {NUMBERS[r.name]: r.handler for r in routes if r.name in NUMBERS}
        self._waiting_calls = 0
        with suppress(OSError):  # From Linux 6.6, a call and its answer can stay on one core.
            self._listener.set_flags(FdFlag.SYNC_WAKE_UP)
        waiter.watch(listener, self._receive)

    def close(self) -> None:
        self._waiter.forget(self._listener.fileno())
        self._listener.close()

    def _receive(self, events: int) -> None:
        if not events & select.POLLIN:  # Its last process has ended.
            self._waiter.forget(self._listener.fileno())
            return
        with suppress(OSError):  # The caller was interrupted, or died.
            self._answer(Call(self._listener, self._listener.recv()))

    def _retry(self, call: Call) -> None:
        self._waiting_calls -= 1
        with suppress(OSError):
            if not self._listener.closed and self._listener.valid(call.id):
                self._answer(call)
                return
        call.close()

    def _answer(self, call: Call) -> None:
        error = 0
        try:
            reply = self._handlers[call.number](call)
        except OSError as failure:
            reply, error = Reply.DONE, failure.errno or errno.EIO
        except (ValueError, OverflowError):  # A number that no call takes.
            reply, error = Reply.DONE, errno.EINVAL
        if reply is Reply.LATER:
            self._waiting_calls += 1
            # The more calls a bot keeps waiting, the less often each is tried.
            soonest = _SOONEST_RETRY * self._waiting_calls
            share = min((time.monotonic() - call.made_at) * _RETRY_SHARE, _LATEST_RETRY)
            self._waiter.after(max(soonest, share), partial(self._retry, call))
            return
        call.close()
        if reply is Reply.DONE:
            self._listener.respond(call.id, error=error)
        elif reply is Reply.ASK_KERNEL:
            self._listener.respond(call.id, flags=RespFlag.CONTINUE)
