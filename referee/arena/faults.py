"""What a bot can do wrong."""

from facedown.v1.record_pb2 import FAULT_ILLEGAL, Fault
from referee.games import Game, Illegal, State

_LONGEST_MOVE_TEXT = 200
_LONGEST_DETAIL = 4000


class BotFault(Exception):
    """`cause` completes a sentence that starts with the bot's name. `detail` is the bot's text."""

    def __init__(self, fault: Fault, cause: str, detail: str = "") -> None:
        if len(detail) > _LONGEST_DETAIL:
            detail = f"{detail[: _LONGEST_DETAIL // 4]}\n…\n{detail[-_LONGEST_DETAIL * 3 // 4 :]}"
        super().__init__(f"{cause}.\n{detail}".rstrip())
        self.fault, self.cause = fault, cause


class CannotStart(Exception):
    """A bot has failed to start too often to be tried again in this run."""

    def __init__(self, bot: str, fault: BotFault) -> None:
        super().__init__(f"failed to start: it {fault}")
        self.bot = bot


def fault_name(fault: int) -> str:
    return Fault.Name(fault).removeprefix("FAULT_").lower()


def illegal_move(game: Game, state: State, encoded: bytes, error: Exception) -> BotFault:
    """The fault for a move that `state` refused. If the move was listed, the game is at fault."""
    move = game.messages.Move.FromString(encoded)
    if move in game.messages.View.FromString(state.view(state.mover)).legal_moves:
        raise error
    reason = error if isinstance(error, Illegal) else "it is not one of the legal moves"
    text = game.teller.text(move)[:_LONGEST_MOVE_TEXT]
    return BotFault(FAULT_ILLEGAL, f"made an illegal move, “{text}”: {reason}")
