"""The lines that a bot on lines would be sent, for its author to test with."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from facedown.lines.writing import turn_line
from facedown.v1.record_pb2 import Record
from referee.bots.run.limits import Limits
from referee.games import CHANCE, NOBODY, Luck, load_game
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from referee.replay import fold
from referee.replay.games import turn_at


def recorded_lines(folder: Path, record: Record, step: int | None = None) -> list[bytes]:
    """Every turn of a game, or that of one step."""
    with open_staging(folder, RequestedSettings()) as staging:
        limits = staging.settings.limits
    view = load_game(record.game).messages.View.FromString
    turns = fold.turns(record) if step is None else [turn_at(record, step)]
    return [_line(view(turn.view), turn.seat, turn.seed, limits) for turn in turns]


def sample_lines(folder: Path, requested: RequestedSettings) -> Iterator[bytes]:
    """Every turn of one game of random moves, under the ladder's settings if there is one."""
    with open_staging(folder, requested) as staging:
        settings = staging.settings
    position, luck, random = settings.game.restart(settings.rules), Luck(b"sample"), Random(0)
    while (seat := position.mover) != NOBODY:
        if seat == CHANCE:
            position.apply(position.draw(luck))
        else:
            view = position.view(seat)
            yield _line(view, seat, random.getrandbits(64), settings.limits)
            position.apply(random.choice(view.legal_moves))


def _line(view: Any, seat: int, seed: int, limits: Limits) -> bytes:
    """Each seat has a table of its own, so that a bot which keeps state can be sent them all."""
    return turn_line(view, seat + 1, seed, limits.move_time, limits.game_time or None)
