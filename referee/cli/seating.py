"""Seating the guests of `facedown play`."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

import trio

from facedown.v1.record_pb2 import Record
from referee.arena.guest import Guest
from referee.cli.human import take_seat
from referee.cli.terminal import remark
from referee.cli.watching import TerminalWatcher
from referee.ladder.play_one import play_game
from referee.ladder.roster import HUMAN, REMOTE
from referee.ladder.settings import RequestedSettings, Settings


async def host_game(
    folder: Path, sides: Sequence[str], requested: RequestedSettings, remote: Callable[..., Guest]
) -> Record | None:
    """The game, or None if a person left it. `remote` makes a Guest from its invitation."""
    token, sitting = trio.lowlevel.current_trio_token(), trio.CancelScope()

    def guests(settings: Settings, seats: Sequence[str]) -> dict[str, Guest]:
        teller = settings.game.teller

        def invite_human(seat: int, address: str, secret: str) -> None:
            take_seat(
                settings.game, address, secret, leave=lambda: token.run_sync_soon(sitting.cancel)
            )

        def invite_remote(seat: int, address: str, secret: str) -> None:
            variables = f"FACEDOWN_ADDRESS={address} FACEDOWN_TOKEN={secret}"
            if guest.certificate:
                certificate = shlex.quote(str(guest.certificate.absolute()))
                variables += f" FACEDOWN_CERTIFICATE={certificate}"
            remark(f"{teller.seat(seat)} is waiting. Start your bot with:\n  {variables}")

        guest = remote(invite_remote)
        if HUMAN in seats or REMOTE in seats:
            remark(", ".join(f"{teller.seat(seat)}: {label}" for seat, label in enumerate(seats)))
        return {HUMAN: Guest(invite_human), REMOTE: guest}

    with sitting:
        return await play_game(folder, sides, requested, guests, TerminalWatcher(folder))
    return None
