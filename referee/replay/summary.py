"""What a record says of a game without replaying it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from facedown.v1.record_pb2 import Forfeit, Kind, Record
from referee.arena.faults import fault_name
from referee.labels import split_label
from referee.ladder.worths import is_single_hand


def winner(record: Record) -> int | None:
    """The side that alone came first."""
    places = record.places[:]
    return places.index(1) if places.count(1) == 1 else None


def side_names(record: Record) -> list[str]:
    """Each side's bot, or its partners as "a+b"."""
    seats, sides = record.seats[:], len(record.score)
    return ["+".join(dict.fromkeys(seats[side::sides])) for side in range(sides)]


def score_text(score: Sequence[int]) -> str:
    if min(score, default=0) >= 0:
        return "–".join(map(str, score))
    return (" to " if len(score) == 2 else ", ").join(map(str, score))


def result_text(record: Record) -> str:
    score = score_text(record.score)
    forfeits = ", ".join(
        f"{record.seats[each.seat]} forfeits ({fault_name(each.fault)})" for each in record.forfeits
    )
    if forfeits and not record.played_places:
        return f"{forfeits}{',' if record.forfeits[0].penalty else ' at'} {score}"
    if not record.places:
        return f"unfinished at {score}"
    ending = _ending(record) + " in a single hand" * is_single_hand(record)
    return f"{forfeits}, and {ending}" if forfeits else ending


def _ending(record: Record) -> str:
    """The sides and their scores, from first to last."""
    places, names = record.places[:], side_names(record)
    order = sorted(range(len(places)), key=places.__getitem__)
    score = score_text([record.score[side] for side in order])
    first, *later = (
        [names[side] for side in level] for _, level in groupby(order, places.__getitem__)
    )
    if not later:
        return f"drawn {score}"
    verb = "wins" if len(first) == 1 else "draw"
    if record.forfeits and record.score[order[0]] < max(record.score):
        verb += ", though the score is"
    rest = [f"; then {' and '.join(level)}" for level in later] * (len(places) > 2)
    return "".join([f"{' and '.join(first)} {verb} {score}", *rest])


def forfeit_text(record: Record, forfeit: Forfeit, options: str) -> str:
    """The message of a bot that has a version ends with a command, which may need `options`."""
    return forfeit.message + options * bool(split_label(record.seats[forfeit.seat]).version)


def summary(record: Record) -> dict[str, Any]:
    """The keys that `games --json` and `export` have in common. The last few are often left out."""
    labels = [split_label(seat) if record.kind else (seat, "") for seat in record.seats]
    forfeits = [*map(_forfeit, record.forfeits)]
    rare = {
        "independent": record.independent,
        "later_forfeits": forfeits[1:],
        "played_places": record.played_places[:],
    }
    return {
        "id": record.id,
        "game": record.game,
        "kind": Kind.Name(record.kind).removeprefix("KIND_").lower(),
        "seats": [name for name, _ in labels],
        "versions": [int(version) if version else None for _, version in labels],
        "deal": record.deal,
        "score": record.score[:],
        "places": record.places[:],
        "winner": winner(record),
        "forfeit": forfeits[0] if forfeits else None,
        "decisions": record.decisions,
        **{key: value for key, value in rare.items() if value},
    }


def forfeits_in(game: dict[str, Any]) -> list[dict[str, Any]]:
    """All those of a summary."""
    return [game["forfeit"], *game.get("later_forfeits", ())] if game["forfeit"] else []


def _forfeit(forfeit: Forfeit) -> dict[str, Any]:
    fields = {"seat": forfeit.seat, "fault": fault_name(forfeit.fault), "message": forfeit.message}
    if forfeit.HasField("step"):
        fields["step"] = forfeit.step + 1
    if forfeit.penalty:
        fields["penalty"] = forfeit.penalty
    return fields
