"""A game as a player would tell it."""

from collections.abc import Iterator
from typing import Any

from facedown.v1.record_pb2 import Forfeit, Record
from referee.errors import Refused
from referee.games import Moment, load_game
from referee.games.options import title
from referee.replay import fold
from referee.replay.summary import forfeit_text, forfeits_in, result_text, summary


def check_seat(record: Record, seat: int | None) -> None:
    if seat is not None and not 0 <= seat < len(record.seats):
        raise Refused(f"This game has seats 0 to {len(record.seats) - 1}, and no seat {seat}.")


def check_step(record: Record, step: int | None) -> None:
    if step is not None and not 1 <= step <= len(record.steps):
        raise Refused(f"This game has steps 1 to {len(record.steps)}, and no step {step}.")


def forfeit_message(forfeit: Forfeit, seat: int | None) -> str:
    """It may name cards that the seat at fault held, so no other seat is shown it."""
    return forfeit.message if seat in (None, forfeit.seat) else ""


def story(
    record: Record, seat: int | None = None, options: str = "", step: int | None = None
) -> Iterator[str]:
    """The lines that tell a game, with all cards shown or as `seat` knew it.

    `options` are added to any command that it suggests.
    """
    check_seat(record, seat)
    game = load_game(record.game)
    teller = game.teller
    yield f"Game {record.id} of {title(game, record.rules)}" + (
        "" if seat is None else f", as {teller.seat(seat)} knew it"
    )
    yield ", ".join(f"{teller.seat(each)}: {bot}" for each, bot in enumerate(record.seats))
    for number, moments in _hands(record, seat, step):
        yield f"\nHand {number}"
        yield from teller.story(moments)
    yield f"\nResult: {result_text(record)}."
    for forfeit in record.forfeits:
        if forfeit.HasField("step"):
            yield f"The referee moved for {teller.seat(forfeit.seat)} from step {forfeit.step + 1}."
        if forfeit_message(forfeit, seat):
            yield forfeit_text(record, forfeit, options)


def story_json(record: Record, seat: int | None = None, step: int | None = None) -> dict[str, Any]:
    """The same as data: the summary, and each hand as a list of steps."""
    check_seat(record, seat)
    teller, game = load_game(record.game).teller, summary(record)
    for fields, forfeit in zip(forfeits_in(game), record.forfeits, strict=True):
        fields["message"] = forfeit_message(forfeit, seat)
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
        for _, moments in _hands(record, seat, step)
    ]
    return game


def _hands(
    record: Record, seat: int | None, step: int | None
) -> Iterator[tuple[int, list[Moment]]]:
    """Each with its number. With a `step`, only the hand that has it."""
    for number, moments in enumerate(fold.hands(record, seat), start=1):
        if step is None or moments[0].number <= step <= moments[-1].number:
            yield number, moments
