"""The lines that a bot prints, and what it is told of one that is wrong."""

import json
from collections.abc import Sequence
from typing import Any

from google.protobuf.json_format import ParseDict

from facedown.v1.referee_pb2 import Failure

_LONGEST_SHOWN = 200
_WHERE_TO_PRINT = "Standard output is for answers alone. Print anything else to standard error."


class WrongLine(Exception):
    def __init__(self, line: bytes, why: str, kind: Failure.Kind = Failure.KIND_PROTOCOL) -> None:
        text = line.decode(errors="replace").rstrip("\r\n")
        shown = text[:_LONGEST_SHOWN] + "…" * (len(text) > _LONGEST_SHOWN)
        cure = f"\n{_WHERE_TO_PRINT}" * (kind == Failure.KIND_PROTOCOL)
        self.failure = Failure(kind=kind, message=f"It printed “{shown}”, {why}.{cure}")


def read_answer(line: bytes, legal_moves: Sequence[Any]) -> tuple[Any, object]:
    """The move and the note, or None. Whether a move given in full is legal is for the referee."""
    try:
        answer = json.loads(line.decode().removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        answer = None
    move, note = (
        (answer.get("move"), answer.get("note")) if type(answer) is dict else (answer, None)
    )
    if type(move) is dict:
        try:
            return ParseDict(move, type(legal_moves[0])()), note
        except Exception as error:  # Not only ParseError, for text that it does not expect.
            cause = str(error).partition("\n")[0][:_LONGEST_SHOWN].rstrip(".")
            raise WrongLine(line, f"whose move is not a Move: {cause!r}") from None
    if type(move) is float and move.is_integer():  # Some languages have no other numbers.
        move = int(move)
    if type(move) is not int:
        raise WrongLine(
            line, 'which is not an index into legal_moves, such as 0, or an object with a "move"'
        )
    if not 0 <= move < len(legal_moves):
        why = f"but the indices of its legal_moves go from 0 to {len(legal_moves) - 1}"
        raise WrongLine(line, why, Failure.KIND_ILLEGAL)
    return legal_moves[move], note
