"""The ways of confining a bot. docs/sandbox.md says what each one stops."""

import os
import shutil
import subprocess
import sys
from enum import StrEnum
from functools import cache

from referee.errors import Refused

# Before version 3 (Linux 6.2), Landlock lets a process truncate any file that it can name.
_OLDEST_LANDLOCK = 3


class Sandbox(StrEnum):
    BUBBLEWRAP = "bubblewrap"
    LANDLOCK = "landlock"
    NONE = "none"


@cache
def best_sandbox() -> Sandbox:
    """The strongest that works here. FACEDOWN_SANDBOX names the only one to try."""
    named = os.environ.get("FACEDOWN_SANDBOX", "").lower()
    if named and named not in list(Sandbox):
        raise Refused(f"FACEDOWN_SANDBOX must be one of {', '.join(Sandbox)}, not {named!r}.")
    for sandbox in [Sandbox(named)] if named else Sandbox:
        if works(sandbox):
            return sandbox
    raise Refused(f"FACEDOWN_SANDBOX asks for {named}, which does not work here. Unset it.")


def works(sandbox: Sandbox) -> bool:
    if sandbox is Sandbox.NONE or sys.platform != "linux":
        return sandbox is Sandbox.NONE
    if sandbox is Sandbox.BUBBLEWRAP:
        # Trying is the only test: Ubuntu and Docker install it and then block it.
        trial = "bwrap --unshare-all --cap-drop ALL --ro-bind / / --proc /proc --dev /dev true"
        return (
            bool(shutil.which("bwrap"))
            and not subprocess.run(trial.split(), capture_output=True).returncode
        )

    import landlockpy
    import seccompy

    return (
        seccompy.supported()
        and landlockpy.supported()
        and landlockpy.abi_version() >= _OLDEST_LANDLOCK
    )
