"""How much of the machine is ours. In a container that is its cgroup's quota, and not the host."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil


def cpu_quota(root: Path = Path("/")) -> int:
    """How many cores' worth of time this process may use, rounded up."""
    quotas = [os.cpu_count() or 1]
    for folder in _cgroups("cpu", root):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):  # No limit is "max" in version 2, and -1 in 1.
                quota, period = (
                    int(n) for name in files for n in (folder / name).read_text().split()
                )
                if quota > 0:
                    quotas.append(math.ceil(quota / period))
    return min(quotas)


def memory_quota(root: Path = Path("/")) -> int:
    """In bytes."""
    quotas = [psutil.virtual_memory().total]
    for folder in _cgroups("memory", root):
        for name in ("memory.max", "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):
                quotas.append(int((folder / name).read_text()))
    return min(quotas)


def _cgroups(controller: str, root: Path) -> Iterator[Path]:
    """This process's cgroup and those above it, whose limits hold too.

    A container may be shown only its own, at the top, while the path still names the host's.
    """
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = Path(path.lstrip("/"))
                for each in (own, *own.parents):
                    yield root / "sys/fs/cgroup" / controllers / each
