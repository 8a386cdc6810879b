"""Which sandbox a bot gets. There is no silent fall back to none."""

from referee.bots.run.sandbox import Sandbox, best_sandbox, why_no_sandbox
from referee.errors import Refused
from referee.ladder.bot import Source


def sandbox_for(name: str, source: Source, trusted: bool, trusts_paths: bool) -> Sandbox:
    """`trusted` is whether this bot was named together with `--trust`, and `trusts_paths` is
    whether its ladder has ever been given that option."""
    if trusted and source is not Source.UPLOAD:
        return Sandbox.NONE
    sandbox = best_sandbox()
    is_vouched_for = source is Source.BUNDLED or (source is Source.PATH and trusts_paths)
    if sandbox is not Sandbox.NONE or is_vouched_for:
        return sandbox
    if source is Source.UPLOAD:
        raise Refused(f"{name} was uploaded, and this machine has no sandbox. {why_no_sandbox()}")
    raise Refused(
        f"This machine has no sandbox, so {name} could read and change all that you can. "
        f"{why_no_sandbox()} Or, if you trust it, pass --trust."
    )
