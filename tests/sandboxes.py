"""Which sandboxes this machine has, and who outlives a command."""

import time
from contextlib import suppress

import psutil

from referee.bots.run.sandbox import obstacle
from tests.conftest import need


def need_sandbox(sandbox):
    need(not obstacle(sandbox), f"the {sandbox} sandbox")


def survivors(processes, seconds=30):
    """Those of `processes` that are still running, once they have had time to end."""
    deadline = time.monotonic() + seconds
    while (
        alive := [each for each in processes if _is_alive(each)]
    ) and time.monotonic() < deadline:
        time.sleep(0.02)
    return alive


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
