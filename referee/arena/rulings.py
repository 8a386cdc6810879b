"""What a forfeit does to a game. It never pays, and it decides nothing among the other sides."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from facedown.v1.record_pb2 import Forfeit
from referee.games import Game, State


class Ruled(NamedTuple):
    """These are fields of a Record."""

    score: Sequence[int]
    places: Sequence[int]
    played_places: Sequence[int] = ()


def plays_on(game: Game, sides: int) -> bool:
    """Whether the referee moves for a side that has forfeited. Otherwise the game stops."""
    return sides > 2 or bool(game.scoring and game.stand_in)


def penalty(game: Game, rules: Any) -> int:
    """The points that a forfeit loses, if that does not follow from play."""
    return game.scoring.most_lost(rules) if game.scoring and not game.stand_in else 0


def stand_in_move(game: Game, encoded_view: bytes) -> bytes:
    view = game.messages.View.FromString(encoded_view)
    move = game.stand_in(view) if game.stand_in else view.legal_moves[0]
    encoded: bytes = move.SerializeToString(deterministic=True)
    return encoded


def ruled(state: State, forfeits: Sequence[Forfeit]) -> Ruled:
    """The outcome of a game that has ended in `state`."""
    score, played = state.outcome()
    if not forfeits:
        return Ruled(score, played)
    sides = range(state.sides)
    out = {forfeit.seat % state.sides: forfeit.penalty for forfeit in forfeits}
    if not forfeits[0].HasField("step"):
        if lost := forfeits[0].penalty:
            score = tuple(-lost if side in out else lost for side in sides)
        return Ruled(score, [len(sides) if side in out else 1 for side in sides])
    others = sorted(played[side] for side in sides if side not in out)
    return Ruled(
        [-out[side] if out.get(side) else score[side] for side in sides],
        [len(sides) if side in out else 1 + others.index(played[side]) for side in sides],
        played,
    )
