"""Pieces of views, each encoded once. Serialized messages concatenate into their merge."""

from functools import cache
from itertools import accumulate, product

from facedown.liars_dice import Bid, Cup, Move, View
from facedown.liars_dice.dice import FACES

MOST_SEATS = 6
DICE = 5

BIDS = [
    Move(count=count, face=face)
    for count in range(1, MOST_SEATS * DICE + 1)
    for face in range(1, FACES + 1)
]
"""Every bid, from the lowest. The rules know a bid by its rank, its position here."""

RANK_OF = {bid.SerializeToString(): rank for rank, bid in enumerate(BIDS)}
CHALLENGE = Move(challenge=True).SerializeToString()
MAY_CHALLENGE = View(legal_moves=[Move(challenge=True)]).SerializeToString()

_LISTED = [View(legal_moves=[bid]).SerializeToString() for bid in BIDS]
MAY_BID = b"".join(_LISTED)
STARTS = [0, *accumulate(map(len, _LISTED))]
"""MAY_BID[STARTS[a] : STARTS[b]] lists the bids from rank a up to rank b."""

BID_MADE = [
    [
        View(bids=[Bid(seat=seat, count=bid.count, face=bid.face)]).SerializeToString()
        for bid in BIDS
    ]
    for seat in range(MOST_SEATS)
]


@cache
def rolls(dice: int) -> list[str]:
    """The cup for each equally likely roll of so many dice."""
    return ["".join(sorted(roll)) for roll in product("123456", repeat=dice)]


@cache
def cups(dice: int) -> frozenset[str]:
    return frozenset(rolls(dice))


@cache
def own(seat: int, cup: str) -> bytes:
    return View(seat=seat, dice=map(int, cup)).SerializeToString()


@cache
def shown(cup: str) -> bytes:
    return View(shown=[Cup(dice=map(int, cup))]).SerializeToString()
