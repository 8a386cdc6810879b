"""The warden's event loop, for a process that must stay small and keep to one thread."""

import heapq
import select
import time
from collections.abc import Callable
from itertools import count

_POLL_RESOLUTION = 0.001


class Waiter:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._watchers: dict[int, Callable[[int], None]] = {}
        self._timers: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    def watch(self, descriptor: int, on_events: Callable[[int], None]) -> None:
        self._watchers[descriptor] = on_events
        self._poll.register(descriptor, select.POLLIN)

    def forget(self, descriptor: int) -> None:
        if self._watchers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._timers, (time.monotonic() + seconds, next(self._order), action))

    def step(self) -> None:
        """Serve each descriptor that is ready and at most one timer, so that none is starved."""
        seconds = max(0, self._timers[0][0] - time.monotonic()) if self._timers else None
        if seconds is None:
            events = self._poll.poll()
        elif seconds >= _POLL_RESOLUTION:
            events = self._poll.poll(seconds // _POLL_RESOLUTION)
        elif not (events := self._poll.poll(0)) and seconds:
            time.sleep(seconds)
        # One watcher may close another's descriptor, and a third then be given its number.
        for descriptor, event, watcher in [(*each, self._watchers[each[0]]) for each in events]:
            if self._watchers.get(descriptor) is watcher:
                watcher(event)
        if self._timers and self._timers[0][0] <= time.monotonic():
            heapq.heappop(self._timers)[2]()
