"""What runs on a Dask worker: the same worker process as on one machine, kept between tasks."""

import shutil
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import trio
from distributed import get_worker

from referee.bots.build.building import build
from referee.bots.run.program import Program
from referee.errors import RefereeFault, Refused
from referee.ladder.bot import Bot
from referee.ladder.play.messages import Batch, Update, WorkerConfig
from referee.ladder.play.pool import LocalWorker
from referee.ladder.trust import sandbox_for

# A coordinator that was killed cannot say so. Its bots end once it has been silent for this long.
_LEASE_SECONDS = 20


class Errand(NamedTuple):
    lease: str
    """Names the worker process, and is never used again once that is lost."""
    number: int
    """Counts that process's batches, from 0."""
    config: WorkerConfig
    batch: Batch
    bots: Mapping[str, Bot]
    trusts: bool


@dataclass
class _Lease:
    worker: LocalWorker
    batches: int = 0
    programs: dict[str, Program] = field(default_factory=dict)
    built: dict[str, Bot] = field(default_factory=dict)
    timer: threading.Timer | None = None


_leases: dict[str, _Lease] = {}


def _snapshots() -> Path:
    return Path(get_worker().local_directory) / "facedown"


def lacks(digests: set[str]) -> set[str]:
    return {digest for digest in digests if not (_snapshots() / digest).exists()}


def keep(digest: str, archive: bytes) -> None:
    _snapshots().mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_snapshots()) as arriving:
        (tar := Path(arriving) / "bot.tar").write_bytes(archive)
        shutil.unpack_archive(tar, Path(arriving) / "bot")
        with suppress(OSError):  # Another thread has just kept it.
            (Path(arriving) / "bot").rename(_snapshots() / digest)


def play(errand: Errand) -> Update:
    lease = _leases.pop(errand.lease, None) or _Lease(LocalWorker(errand.config, 0))
    if lease.timer:
        lease.timer.cancel()
    try:
        # Dask may run a task twice, and no process may see a deal twice.
        if errand.number != lease.batches:
            raise RefereeFault("a worker's bots had been ended")
        update = trio.run(_play, lease, errand)
    except BaseException:
        trio.run(lease.worker.close)
        raise
    lease.batches += 1
    lease.timer = threading.Timer(_LEASE_SECONDS, release, [errand.lease])
    lease.timer.daemon = True
    _leases[errand.lease] = lease
    lease.timer.start()
    return update


def release(name: str) -> None:
    if lease := _leases.pop(name, None):
        trio.run(lease.worker.close, True)


async def _play(lease: _Lease, errand: Errand) -> Update:
    absent = {}
    for label, bot in errand.bots.items() - lease.built.items():
        snapshot = bot.snapshot(_snapshots())
        try:
            sandbox = sandbox_for(bot.name, bot.source, bot.trusted, errand.trusts)
            lease.programs[label] = await build(bot.name, snapshot, sandbox, [_snapshots().parent])
            lease.built[label] = bot
        except Refused as refusal:
            absent[label] = f"cannot be run on the Dask worker {get_worker().address}. {refusal}"
    deals = [deal for deal in errand.batch.deals if absent.keys().isdisjoint(deal.everyone)]
    update = await lease.worker.exchange(
        errand.batch._replace(deals=deals, programs=lease.programs)
    )
    update.absent |= absent
    return update
