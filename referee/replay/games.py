"""One game, named by its id in a ladder or by a file."""

from os import PathLike
from pathlib import Path
from typing import Any

from facedown import Turn
from facedown.v1.record_pb2 import Record
from referee.errors import Refused
from referee.games import load_game
from referee.ladder.records import find_deal
from referee.ladder.store.ladder import Ladder
from referee.replay import fold
from referee.replay.files import find_game
from referee.replay.verify import check_record


def load(
    game: str | PathLike[str], folder: Path, game_id: str | None = None
) -> tuple[Record, list[Record]]:
    """A game and all the games of its deal. Of a file's, it is `game_id` or else the first."""
    path = Path(game)
    if not path.is_file():
        if path.suffix or len(path.parts) > 1:
            raise Refused(f"There is no file {path}.")
        with Ladder.open(folder) as ladder:
            return find_deal(ladder, str(game))
    record, deal = find_game(path, game_id)
    for each in deal:
        check_record(each)
    return record, deal


def turn_at(record: Record, step: int) -> fold.RecordedTurn:
    turns = list(fold.turns(record))
    for turn in turns:
        if turn.number == step:
            return turn
    nearest = min(
        (turn.number for turn in turns), key=lambda number: abs(number - step), default=None
    )
    raise Refused(
        f"Step {step} of game {record.id} is not a seat's turn. The nearest that is, is {nearest}."
    )


def recorded_turn(
    game: str | PathLike[str], step: int, folder: str | PathLike[str] = "ladder"
) -> tuple[Any, Turn]:
    """The view and the Turn that a bot was given at a step of a game, for a test of your own.

    `game` is an id in the ladder at `folder`, or a file.
    """
    record, _ = load(game, Path(folder))
    turn = turn_at(record, step)
    return load_game(record.game).messages.View.FromString(turn.view), Turn(turn.seed)
