"""The ways of confining a bot. docs/sandbox.md says what each one stops."""

import os
import sys
from enum import StrEnum
from functools import cache

from referee.errors import Refused


class Sandbox(StrEnum):
    BUBBLEWRAP = "bubblewrap"
    LANDLOCK = "landlock"
    NONE = "none"


@cache
def best_sandbox() -> Sandbox:
    """The strongest that works here. FACEDOWN_SANDBOX names the only one to try."""
    for sandbox in _candidates():
        if not obstacle(sandbox):
            return sandbox
    raise Refused(f"FACEDOWN_SANDBOX asks for {sandbox}. {why_no_sandbox()} Or unset it.")


def why_no_sandbox() -> str:
    """Sentences that give the cause and the cure, for a machine on which none was found."""
    if _candidates() == [Sandbox.NONE]:
        return "FACEDOWN_SANDBOX turns it off."
    if sys.platform != "linux":
        return "A sandbox needs Linux."
    causes = [f"{each.title()} {why}." for each in _candidates() if (why := obstacle(each))]
    return " ".join([*causes, "Install bubblewrap, and allow it user namespaces."])


@cache
def obstacle(sandbox: Sandbox) -> str:
    """Why `sandbox` does not work here, in words that follow its name, or nothing if it does."""
    if sandbox is Sandbox.NONE:
        return ""
    if sys.platform != "linux":
        return "needs Linux"

    from referee.bots.run.sandbox import trials

    return trials.try_bubblewrap() if sandbox is Sandbox.BUBBLEWRAP else trials.try_landlock()


def _candidates() -> list[Sandbox]:
    named = os.environ.get("FACEDOWN_SANDBOX", "").lower()
    if named and named not in list(Sandbox):
        raise Refused(f"FACEDOWN_SANDBOX must be one of {', '.join(Sandbox)}, not {named!r}.")
    return [Sandbox(named)] if named else list(Sandbox)
