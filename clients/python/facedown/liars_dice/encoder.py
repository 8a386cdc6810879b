"""The features and actions of Liar's Dice, as docs/training.md lists them."""

from functools import cache, lru_cache

import numpy as np

from facedown.encoding import Encoder, Reading, one_hot, shallow
from facedown.liars_dice.dice import FACES
from facedown.liars_dice.v1.liars_dice_pb2 import Bid, Move, Rules, View

_MOST_SEATS, _DICE = 6, 5
_BIDS = _MOST_SEATS * _DICE * FACES
_View = shallow(View)


class DiceEncoder(Encoder):
    features = (FACES + _MOST_SEATS) * _DICE + 1 + _MOST_SEATS * _BIDS + _BIDS
    actions = 1 + _BIDS
    move_type = Move
    dtype = np.uint8

    def read(self, view: bytes) -> Reading:
        seen = _View.FromString(view)
        seat, counts = seen.seat, tuple(seen.dice_counts)
        made, last = bytearray(_MOST_SEATS * _BIDS), None
        for bidder, last in map(_bid, seen.bids):
            made[(bidder - seat) % len(counts) * _BIDS + last] = 1
        table = _table(tuple(seen.dice), counts[seat:] + counts[:seat], seen.rules)
        moves = seen.legal_moves[:]
        return Reading(
            table + made + _last(last), dict(zip(map(_action, moves), moves, strict=True))
        )


@lru_cache(maxsize=8192)
def _table(dice: tuple[int, ...], counts: tuple[int, ...], rules: bytes) -> bytes:
    numbers = [*map(dice.count, range(1, FACES + 1)), *counts, *[0] * (_MOST_SEATS - len(counts))]
    at_least = [number > fewer for number in numbers for fewer in range(_DICE)]
    return bytes([*at_least, Rules.FromString(rules).wild_ones])


@cache
def _last(bid: int | None) -> bytes:
    return one_hot(bid, _BIDS)


def _place(bid: Bid | Move) -> int:
    return (bid.count - 1) * FACES + bid.face - 1


@cache
def _bid(encoded: bytes) -> tuple[int, int]:
    bid = Bid.FromString(encoded)
    return bid.seat, _place(bid)


@cache
def _action(encoded: bytes) -> int:
    move = Move.FromString(encoded)
    return 0 if move.challenge else 1 + _place(move)


ENCODER = DiceEncoder()
