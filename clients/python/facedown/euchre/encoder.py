"""Euchre's features and actions, as docs/training.md lists them.

All is relative, so that what a network learns in one place it knows in the others. Seats count from
the viewer. Suits come as trumps, the same colour, and the other two with the viewer's better one
first. A card's *slot* is its rank among the cards of its suit that are still out, so the highest
trump left is always slot 0.
"""

from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from facedown.encoding import Encoder, Reading, one_hot, shallow
from facedown.euchre import engine, tells
from facedown.euchre.engine import CARDS, ONE, ORDER, POWER, SAME_COLOUR, SEATS, SUIT, SUITS, code
from facedown.euchre.v1 import euchre_pb2 as pb
from facedown.euchre.v1.euchre_pb2 import Move, Rules

SLOTS = len(CARDS)
_TRUMP_SLOTS = 10
# The first action of each kind. A card's action is its slot.
PASS = SLOTS
ACCEPT = PASS + 1
CALLS = ACCEPT + 1
SWAPS = CALLS + 2 * len(SUITS)
_SWAPPED: list[tuple[int, ...]] = [*combinations(range(engine.TRICKS), 3)]

_FAR = 10
"""A side that needs more points than this looks the same as one that needs this many."""
_FLAGS = (
    *("stick_the_dealer", "canadian_loner", "lead_left_of_loner", "discard_upcard", "benny"),
    *("partners_best", "defend_alone", "super_euchre"),
)

_View = shallow(pb.View)
_CARD = {card.SerializeToString(): number for number, card in enumerate(CARDS)}
_CARD_MOVED = {
    Move(action=action, card=card).SerializeToString(): number
    for action in (pb.ACTION_PLAY, pb.ACTION_DISCARD, pb.ACTION_GIVE)
    for number, card in enumerate(CARDS)
}

# Tables for `bytes.translate`. Beside the cards' codes, a slot may hold one of these.
_EMPTY, _MINE = b"-", b"*"
_MINES = [_MINE * count for count in range(engine.TRICKS + 2)]
_IS_MINE = one_hot(_MINE[0], 256)
_IS_CARD = bytes([1] * len(CARDS)).ljust(256, b"\0")
_IS = [one_hot(card, 256) for card in range(len(CARDS))]
_BEATS = [
    [
        bytes([own > power[best] for own in power]).ljust(256, b"\0")
        for best, power in enumerate(powers)
    ]
    for powers in POWER
]
_NO_TRICK = bytes(SLOTS + 3 * SEATS)


class _House(NamedTuple):
    deck: bytes
    target: int
    features: bytes


class _Frame(NamedTuple):
    """One order of the suits."""

    suits: tuple[int, ...]
    cards: bytes
    """The deck, each suit from the top, with `_EMPTY` between the suits."""


class EuchreEncoder(Encoder):
    """A reading's legend has the code of the card in each slot."""

    features = 278
    actions = SWAPS + len(_SWAPPED)
    move_type = Move
    dtype = np.uint8

    def read(self, view: bytes) -> Reading:
        seen = _View.FromString(view)
        seat, phase, turned, made = seen.seat, seen.phase, seen.turned_suit, seen.trump
        house, upcard = _house(seen.rules), _CARD[seen.upcard]
        hand = bytes(map(_CARD.__getitem__, seen.hand[:]))
        # Until trumps are made, the suit that is likeliest to be called takes their place.
        trump = made or (SAME_COLOUR[turned] if phase == pb.PHASE_SECOND_ROUND else turned) or 1
        frame = _frame(house.deck, trump, sum(hand.translate(_tilt(trump))) < 128 * len(hand))

        sitting_out, trick = tuple(seen.sitting_out) if seen.alone else (), seen.trick[:]
        plays = seen.played[:] + trick
        gone, told = tells.read(plays, SEATS - len(sitting_out), seat, frame.suits)
        if trump != turned:
            gone += ONE[upcard]
        if put_away := seen.put_away:
            gone += bytes(map(_CARD.__getitem__, put_away[:])).translate(None, hand)
        trumps, second, third, fourth = frame.cards.translate(None, gone).split(_EMPTY)
        slots = (
            trumps.ljust(_TRUMP_SLOTS, _EMPTY)
            + second.ljust(7, _EMPTY)
            + third.ljust(8, _EMPTY)
            + fourth.ljust(8, _EMPTY)
        )

        owners = slots.translate(bytes.maketrans(hand, _MINES[len(hand)]))
        features = (
            owners.translate(_IS_MINE),
            owners.translate(_IS_CARD),
            slots[:_TRUMP_SLOTS].translate(_IS[upcard]),
            _trick(trick, seat, slots, frame.suits) if trick else _NO_TRICK,
            told,
            _contract(phase, seat, seen.dealer, seen.maker if made else None, sitting_out),
            _upcard(upcard, turned, frame.suits),
            _tricks_taken(seat, *seen.trick_winners[:]),
            _points_needed(house.target, seat, *seen.score[:]),
            house.features,
        )
        moves = seen.legal_moves[:]
        if moves and moves[0] in _CARD_MOVED:
            actions = {slots.index(_CARD_MOVED[move]): move for move in moves}
        else:
            held = hand if phase == pb.PHASE_FARMERS_HAND else b""
            actions = {_action(move, frame.suits, held): move for move in moves}
        return Reading(b"".join(features), actions, slots)

    def gap(self, move: Any, other: Any) -> float:
        """A farmer may name its three cards in any order."""
        if move.cards:
            return float({*map(code, move.cards)} != {*map(code, other.cards)})
        return super().gap(move, other)


@lru_cache(maxsize=64)
def _house(encoded: bytes) -> _House:
    rules = Rules.FromString(encoded)
    flags = [getattr(rules, name) for name in _FLAGS]
    features = bytes([*flags, rules.deck == 32, rules.euchred_loner_points > 2])
    return _House(engine.deck(rules), rules.target, features)


def _other_colour(trump: int) -> list[int]:
    return [suit for suit in SUITS if suit not in (trump, SAME_COLOUR[trump])]


@cache
def _tilt(trump: int) -> bytes:
    """For each card, 128 more or less its worth to the first suit of the other colour."""
    first, second = _other_colour(trump)
    signs = {first: 1, second: -1}
    worths = [signs.get(card.suit, 0) * ORDER[card.suit][code(card)] for card in CARDS]
    return bytes([128 + worth for worth in worths]).ljust(256)


@cache
def _frame(deck: bytes, trump: int, is_last_suit_better: bool) -> _Frame:
    suits = (trump, SAME_COLOUR[trump], *_other_colour(trump)[:: -1 if is_last_suit_better else 1])
    falling = sorted(deck, key=ORDER[trump].__getitem__, reverse=True)
    by_suit = [bytes([card for card in falling if SUIT[trump][card] == suit]) for suit in suits]
    return _Frame(suits, _EMPTY.join(by_suit))


def _trick(plays: list[bytes], seat: int, slots: bytes, suits: tuple[int, ...]) -> bytes:
    trump, cards = suits[0], bytes(map(tells.CARD_PLAYED.__getitem__, plays))
    best = engine.winner(cards, trump)
    taker = (tells.PLAYER[plays[best]] - seat) % SEATS
    led = suits.index(SUIT[trump][cards[0]])
    return slots.translate(_BEATS[trump][cards[best]]) + _of_four(led, taker, len(plays))


@cache
def _of_four(*indices: int | None) -> bytes:
    return b"".join([one_hot(index, 4) for index in indices])


@cache
def _contract(
    phase: int, seat: int, dealer: int, maker: int | None, sitting_out: tuple[int, ...]
) -> bytes:
    clockwise = engine.rounds()[seat]
    return (
        one_hot(phase - 1, pb.PHASE_OVER)
        + _of_four(clockwise.index(dealer), None if maker is None else clockwise.index(maker))
        + bytes([*(other in sitting_out for other in clockwise), bool(sitting_out)])
    )


@cache
def _upcard(upcard: int, turned: int, suits: tuple[int, ...]) -> bytes:
    rank = one_hot(engine.RANK[upcard] - pb.RANK_SEVEN, pb.RANK_BENNY - pb.RANK_SEVEN + 1)
    return rank + _of_four(suits.index(turned) if turned else None)


@cache
def _tricks_taken(seat: int, *winners: int) -> bytes:
    ours = sum(winner % 2 == seat % 2 for winner in winners)
    return one_hot(ours, engine.TRICKS) + one_hot(len(winners) - ours, engine.TRICKS)


@lru_cache(maxsize=4096)
def _points_needed(target: int, seat: int, *score: int) -> bytes:
    needs = [target - score[side % 2] if target else _FAR for side in (seat, seat + 1)]
    return bytes([need <= points for need in needs for points in range(1, _FAR)])


@lru_cache(maxsize=4096)
def _action(encoded: bytes, suits: tuple[int, ...], hand: bytes) -> int:
    move = Move.FromString(encoded)
    if move.suit:
        return CALLS + 2 * suits.index(move.suit) + move.alone
    if move.cards:
        return SWAPS + _SWAPPED.index(tuple([hand.index(code(card)) for card in move.cards]))
    return PASS if move.action == pb.ACTION_PASS else ACCEPT


ENCODER = EuchreEncoder()
