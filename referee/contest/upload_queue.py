"""Checks the uploads that have been received, whether or not anyone stays to watch.

The queue is in the store, so an upload that has been received is checked however the server ends.
"""

import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import trio

from referee.contest.checking import Event, run_check, verdict
from referee.errors import RefereeFault
from referee.jobs import open_job
from referee.ladder.store import uploads
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import Account, Upload

# Two, so that one long build holds nobody else up.
_CHECKS_AT_ONCE = 2
_TRIES = 3
_PAUSE_SECONDS = 2
_SET_ASIDE = (
    "The referee failed while checking it. It is kept, and is checked again when the server next "
    "starts. Tell the organiser."
)

T = TypeVar("T")


class _Progress:
    def __init__(self) -> None:
        self.events: Account = [{"event": "status", "text": "Received, and waiting its turn…"}]
        self.changed = trio.Event()

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.changed.set()
        self.changed = trio.Event()


class UploadQueue:
    def __init__(self, folder: Path, nursery: trio.Nursery) -> None:
        self._folder, self._nursery = folder, nursery
        self._unfinished: dict[int, _Progress] = {}
        self._checks = trio.CapacityLimiter(_CHECKS_AT_ONCE)
        # An entrant's uploads are checked in order, so that the last to arrive plays.
        self._turns: dict[str, trio.StrictFIFOLock] = defaultdict(trio.StrictFIFOLock)

    async def resume(self) -> None:
        for upload in await self._stored(lambda ladder: uploads.waiting_uploads(ladder.db)):
            await self.take(upload)

    async def take(self, upload: Upload) -> None:
        """Return once `upload` has its place in the queue."""
        progress = self._unfinished[upload.id] = _Progress()
        await self._nursery.start(self._see_through, upload, progress)

    async def follow(self, upload: Upload, quiet_seconds: float) -> AsyncIterator[Event | None]:
        """A check's events from its start to its verdict, with None for each long silence."""
        if not (progress := self._unfinished.get(upload.id)):
            for event in await self._stored(lambda ladder: uploads.account(ladder.db, upload)):
                yield event
            return
        told = 0
        while told == 0 or progress.events[told - 1]["event"] != "verdict":
            if told == len(progress.events):
                with trio.move_on_after(quiet_seconds):
                    await progress.changed.wait()
            if told == len(progress.events):
                yield None
            else:
                told += 1
                yield progress.events[told - 1]

    async def _see_through(
        self, upload: Upload, progress: _Progress, task_status: trio.TaskStatus[None]
    ) -> None:
        task_status.started()
        async with self._turns[upload.entrant]:
            async with self._checks:
                found = await _patiently(partial(self._check, upload, progress))
            last = found or verdict(_SET_ASIDE)
            account = [*progress.events, last]

            def conclude(ladder: Ladder) -> None:
                uploads.conclude(ladder.db, upload, last["bot"], account, keep=not found)

            await _patiently(partial(self._stored, conclude))
        progress.add(last)
        del self._unfinished[upload.id]

    async def _check(self, upload: Upload, progress: _Progress) -> Event | None:
        """Its verdict, or None if the process that checks it keeps ending without one."""
        for attempt in range(_TRIES):
            progress.add({"event": "status", "text": "Checking again…" if attempt else "Checking…"})
            with suppress(RefereeFault):
                async with open_job("checks it", run_check, self._folder, upload) as check:
                    while (event := await check.receive())["event"] != "verdict":
                        progress.add(event)
                return dict(event)
        return None

    async def _stored(self, use: Callable[[Ladder], T]) -> T:
        def in_thread() -> T:
            with Ladder.open(self._folder) as ladder:
                return use(ladder)

        return await trio.to_thread.run_sync(in_thread)


async def _patiently(step: Callable[[], Awaitable[T]]) -> T:
    """Outlast a full disk or a lack of descriptors, which is no reason to end a contest."""
    while True:
        with suppress(OSError, sqlite3.OperationalError):
            return await step()
        await trio.sleep(_PAUSE_SECONDS)
