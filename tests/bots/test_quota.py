"""Cgroups as Docker and systemd lay them out."""

import os

import pytest

from referee.bots.run.quota import cpu_quota, memory_quota
from referee.sizes import GIB

LAYOUTS = {
    "version 2, in a container": ("0::/", {"cpu.max": "150000 100000", "memory.max": GIB}),
    "version 2, limited further up": (
        "0::/a.slice/b.scope",
        {
            "a.slice/cpu.max": "200000 100000",
            "a.slice/memory.max": GIB,
            "a.slice/b.scope/cpu.max": "max 100000",
            "a.slice/b.scope/memory.max": "max",
        },
    ),
    "version 1, under the host's path": (
        "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/",
        {
            "cpu,cpuacct/cpu.cfs_quota_us": 200000,
            "cpu,cpuacct/cpu.cfs_period_us": 100000,
            "memory/memory.limit_in_bytes": GIB,
        },
    ),
}


@pytest.fixture(autouse=True)
def sixty_four_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_cores_and_a_gibibyte(shell, layout):
    groups, files = LAYOUTS[layout]
    shell.write("proc/self/cgroup", groups)
    for name, text in files.items():
        shell.write(f"sys/fs/cgroup/{name}", f"{text}\n")
    assert (cpu_quota(shell.folder), memory_quota(shell.folder)) == (2, GIB)


def test_with_no_limit_the_machine_is_ours(shell):
    assert cpu_quota(shell.folder) == 64
    shell.write("proc/self/cgroup", "1:cpu:/")
    shell.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1")
    shell.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000")
    assert (cpu_quota(shell.folder), memory_quota(shell.folder) > GIB) == (64, True)
