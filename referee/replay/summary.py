"""What a record says of a game without replaying it."""

from collections.abc import Sequence
from typing import Any

from facedown.v1.record_pb2 import Kind, Record
from referee.arena.faults import fault_name


def winner(record: Record) -> int | None:
    """The side that alone came first."""
    places = record.places[:]
    return places.index(1) if places.count(1) == 1 else None


def side_names(record: Record) -> list[str]:
    """Each side's bot, or its partners as "a+b"."""
    seats, sides = record.seats[:], len(record.score)
    return ["+".join(dict.fromkeys(seats[side::sides])) for side in range(sides)]


def score_text(score: Sequence[int]) -> str:
    return (" to " if min(score, default=0) < 0 else "–").join(map(str, score))


def result_text(record: Record) -> str:
    score, side = score_text(record.score), winner(record)
    if record.HasField("forfeit"):
        return (
            f"{record.seats[record.forfeit.seat]} forfeits ({fault_name(record.forfeit.fault)}) at "
            f"{score}"
        )
    if not record.places:
        return f"unfinished at {score}"
    if side is None:
        return f"drawn {score}"
    others = record.score[:]
    return f"{side_names(record)[side]} wins {score_text([others.pop(side), *others])}"


def summary(record: Record) -> dict[str, Any]:
    """The keys that `games --json` and `export` have in common."""
    labels = [
        seat.rpartition("@") if record.kind and "@" in seat else (seat, "", "")
        for seat in record.seats
    ]
    forfeit = record.forfeit
    return {
        "id": record.id,
        "game": record.game,
        "kind": Kind.Name(record.kind).removeprefix("KIND_").lower(),
        "seats": [name for name, _, _ in labels],
        "versions": [int(version) if version else None for _, _, version in labels],
        "deal": record.deal,
        "score": record.score[:],
        "places": record.places[:],
        "winner": winner(record),
        "forfeit": {
            "seat": forfeit.seat,
            "fault": fault_name(forfeit.fault),
            "message": forfeit.message,
        }
        if record.HasField("forfeit")
        else None,
        "decisions": record.decisions,
    }
