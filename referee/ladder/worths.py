"""What `compare` and `tune` count for each side of a game."""

from collections.abc import Sequence
from typing import Any

from facedown.v1.record_pb2 import Record
from referee.arena.table import Table
from referee.games import Game, Outcome, load_game


def worths(game: Game, rules: bytes, table: Table, record: Record) -> Sequence[float]:
    """For `Record.worths`. It is empty where the outcome itself is counted."""
    if table.deal.method == "hands" and (hands := game.single_hands(rules)):
        if record.forfeits:
            return [1 if place == 1 else -1 for place in record.places]
        return [worth := hands.worth(table.state), -worth]
    if table.deal.method == "luck" and game.luck_in and game.scoring:
        settled = game.messages.Rules.FromString(rules)
        owed, point = game.luck_in(settled, table.steps, table.luck), game.scoring.point(settled)
        return [(score - luck) * point for score, luck in zip(record.score, owed, strict=True)]
    return ()


def is_single_hand(record: Record) -> bool:
    """Such hands are not drawn as they come up in a game, and have no game's result."""
    return bool(record.worths) and not load_game(record.game).scoring


def worth_to(bot: str, record: Record, game: Game, rules: Any) -> float:
    """The mean, if the bot held several sides."""
    worths = record.worths[:] or game.results(
        rules, Outcome(tuple(record.score), tuple(record.places))
    )
    own = [worth for worth, seated in zip(worths, record.seats, strict=False) if seated == bot]
    return sum(own) / len(own)
