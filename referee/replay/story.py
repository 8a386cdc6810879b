"""A game as a player would tell it."""

from collections.abc import Iterator
from typing import Any

from facedown.v1.record_pb2 import Record
from referee.errors import Refused
from referee.games import load_game
from referee.games.options import title
from referee.replay import fold
from referee.replay.summary import result_text, summary


def check_seat(record: Record, seat: int | None) -> None:
    if seat is not None and not 0 <= seat < len(record.seats):
        raise Refused(f"This game has seats 0 to {len(record.seats) - 1}, and no seat {seat}.")


def forfeit_message(record: Record, seat: int | None) -> str:
    """It may name cards that the seat at fault held, so no other seat is shown it."""
    return record.forfeit.message if seat in (None, record.forfeit.seat) else ""


def story(record: Record, seat: int | None = None) -> Iterator[str]:
    """The lines that tell a game, with all cards shown or as `seat` knew it."""
    check_seat(record, seat)
    game = load_game(record.game)
    teller = game.teller
    yield f"Game {record.id} of {title(game, record.rules)}" + (
        "" if seat is None else f", as {teller.seat(seat)} knew it"
    )
    yield ", ".join(f"{teller.seat(each)}: {bot}" for each, bot in enumerate(record.seats))
    for number, moments in enumerate(fold.hands(record, seat), start=1):
        yield f"\nHand {number}"
        yield from teller.story(moments)
    yield f"\nResult: {result_text(record)}."
    if message := forfeit_message(record, seat):
        yield message


def story_json(record: Record, seat: int | None = None) -> dict[str, Any]:
    """The same as data: the summary, and each hand as a list of steps."""
    check_seat(record, seat)
    teller, game = load_game(record.game).teller, summary(record)
    if game["forfeit"]:
        game["forfeit"]["message"] = forfeit_message(record, seat)
    game["hands"] = [
        [
            {
                "step": moment.number,
                "seat": moment.mover if moment.mover >= 0 else None,
                "text": teller.caption(moment),
                "note": moment.note,
            }
            for moment in moments
        ]
        for moments in fold.hands(record, seat)
    ]
    return game
