"""What a bot can do wrong."""

from facedown.ranges import is_legal, legal_ranges
from facedown.v1.record_pb2 import FAULT_ILLEGAL, Fault
from referee.games import Game, Illegal, State

_LONGEST_MOVE_TEXT = 200
_LONGEST_DETAIL = 4000

SEE_AGAIN = "To see it again:"
"""In a forfeit's message, this comes before the command that repeats it."""


class BotFault(Exception):
    """`cause` completes a sentence that starts with the bot's name. `detail` is the bot's text,
    and `status` its exit status if it ended by itself."""

    def __init__(
        self, fault: Fault, cause: str, detail: str = "", status: int | None = None
    ) -> None:
        if len(detail) > _LONGEST_DETAIL:
            detail = f"{detail[: _LONGEST_DETAIL // 4]}\n…\n{detail[-_LONGEST_DETAIL * 3 // 4 :]}"
        super().__init__(f"{cause}.\n{detail}".rstrip())
        self.fault, self.cause, self.detail, self.status = fault, cause, detail, status


class CannotStart(Exception):
    """A bot has failed to start too often to be tried again in this run."""

    def __init__(self, bot: str, fault: BotFault) -> None:
        super().__init__(f"failed to start: it {fault}")
        self.bot, self.fault = bot, fault


def fault_name(fault: int) -> str:
    return Fault.Name(fault).removeprefix("FAULT_").lower()


def illegal_move(game: Game, state: State, encoded: bytes, error: Exception) -> BotFault:
    """The fault for a move that `state` refused. If the view allowed it, the game is at fault."""
    move = game.messages.Move.FromString(encoded)
    view = game.messages.View.FromString(state.view(state.mover))
    if is_legal(move, view):
        raise error
    reason = error if isinstance(error, Illegal) else "it is not one of the legal moves"
    if allowed := " or ".join(f"“{game.teller.range_text(each)}”" for each in legal_ranges(view)):
        reason = f"{reason} (beside its listed moves, it may choose from {allowed})"
    text = game.teller.text(move)[:_LONGEST_MOVE_TEXT]
    return BotFault(FAULT_ILLEGAL, f"made an illegal move, “{text}”: {reason}")
