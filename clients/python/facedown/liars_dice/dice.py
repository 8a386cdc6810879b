"""Which dice count towards a bid, how likely a bid is, and how it is said."""

from collections.abc import Iterable
from functools import cache
from math import comb

from facedown.liars_dice.v1.liars_dice_pb2 import Bid, Move, Rules, View

FACES = 6
_FACE_NAMES = dict(enumerate(("one", "two", "three", "four", "five", "six"), start=1))


def counting_faces(face: int, rules: Rules) -> set[int]:
    """The faces that count towards a bid on `face`."""
    return {face, 1} if rules.wild_ones else {face}


def matching(dice: Iterable[int], face: int, rules: Rules) -> int:
    """How many of `dice` count towards a bid on `face`."""
    return sum(map(counting_faces(face, rules).__contains__, dice))


def odds(bid: Bid | Move, view: View) -> float:
    """The chance that `bid` is true, going by this seat's dice alone."""
    needed = bid.count - matching(view.dice, bid.face, view.rules)
    unseen = sum(view.dice_counts) - len(view.dice)
    return _at_least(needed, unseen, len(counting_faces(bid.face, view.rules)) / FACES)


@cache
def _at_least(needed: int, dice: int, chance: float) -> float:
    if needed <= 0:
        return 1.0
    return sum(
        comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits)
        for hits in range(needed, dice + 1)
    )


def text(thing: Bid | Move | View) -> str:
    """Readable text for a bid, a move or a whole view."""
    if isinstance(thing, View):
        return _view(thing)
    if isinstance(thing, Move) and thing.challenge:
        return "challenge"
    face = _FACE_NAMES.get(thing.face, str(thing.face))
    plural = "" if thing.count == 1 else "es" if thing.face == FACES else "s"
    return f"{thing.count} {face}{plural}"


def _view(view: View) -> str:
    counts = ", ".join(f"seat {seat} has {n}" for seat, n in enumerate(view.dice_counts))
    lines = [f"You are seat {view.seat}. Dice: {counts}."]
    if view.bids:
        lines.append("Bids: " + ", ".join(f"seat {bid.seat} {text(bid)}" for bid in view.bids))
    for seat, cup in enumerate(view.shown):
        if cup.dice:
            lines.append(f"Seat {seat} shows {' '.join(map(str, cup.dice))}")
    if view.HasField("loser"):
        lines.append(f"Seat {view.loser} loses a die.")
    elif view.dice:
        lines.append(f"Your dice: {' '.join(map(str, view.dice))}")
    return "\n".join(lines)
