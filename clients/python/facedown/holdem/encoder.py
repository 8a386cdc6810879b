"""The features and actions of hold'em, as docs/training.md lists them.

Seats count from the viewer, and chips are in starting stacks unless they are set against the pot.
"""

from array import array
from math import inf, log1p
from typing import Any

from facedown.encoding import Encoder, Reading
from facedown.holdem.deck import BOARD_CARDS, DECK, codes
from facedown.holdem.hands import Category, hand_category, hand_rank
from facedown.holdem.moves import raise_by_pot
from facedown.holdem.v1.holdem_pb2 import ACTION_FOLD, ACTION_RAISE, Move, View

CHECK_OR_CALL, FOLD, LEAST_RAISE = range(3)
POT_SHARES = (1 / 3, 1 / 2, 3 / 4, 1, 2)
ALL_IN = LEAST_RAISE + len(POT_SHARES) + 1

_SEATS, _STREETS, _RANKS, _BEST_RANK = 9, 4, 13, 7462
# Where each part of the features begins.
_HOLE = 0
_BOARD = _HOLE + len(DECK)
_HOLE_RANKS = _BOARD + len(DECK)
_MADE = _HOLE_RANKS + _RANKS + 1
_STREET = _MADE + len(Category) + 1
_BY_SEAT = _STREET + _STREETS
_PER_SEAT = 5 + 2 * _STREETS
_POT = _BY_SEAT + _SEATS * _PER_SEAT
_NOTHING = array("f", [0] * (_POT + 6))


class HoldemEncoder(Encoder):
    features = len(_NOTHING)
    actions = ALL_IN + 1
    move_type = Move

    def read(self, view: bytes) -> Reading:
        seen, features = View.FromString(view), _NOTHING[:]
        _mark_cards(seen, features)
        _mark_seats(seen, features)
        rules, pot, to_call = seen.rules, seen.pot, seen.to_call
        blinds = [log1p(chips / rules.big_blind) / 5 for chips in (pot, rules.stack)]
        odds = to_call / (pot + to_call or 1)
        amounts = [pot / rules.stack, to_call / rules.stack, odds, *blinds, rules.limit]
        features[_POT:] = array("f", amounts)
        moves = {action: move.SerializeToString() for action, move in _moves(seen).items()}
        return Reading(features, moves)

    def gap(self, move: Any, other: Any) -> float:
        return abs(move.raise_to - other.raise_to) if move.action == other.action else inf


def _mark_cards(view: View, features: "array[float]") -> None:
    hole, board = view.hole_cards[:], view.board[:]
    for start, cards in ((_HOLE, hole), (_BOARD, board)):
        for code in codes(cards):
            features[start + code] = 1
    for card in hole:
        features[_HOLE_RANKS + card.rank - 2] += 1
    features[_MADE - 1] = len({card.suit for card in hole}) == 1
    if len(held := hole + board) >= BOARD_CARDS:
        features[_MADE + hand_category(held)] = 1
        features[_STREET - 1] = hand_rank(held) / _BEST_RANK
    features[_STREET + view.street - 1] = 1


def _mark_seats(view: View, features: "array[float]") -> None:
    seats, stack, live = view.rules.seats, view.rules.stack, view.live_seats[:]
    starts = [_BY_SEAT + (seat - view.seat) % seats * _PER_SEAT for seat in range(seats)]
    for seat, start in enumerate(starts):
        own = (
            1,
            seat in live,
            seat == view.button,
            view.stacks[seat] / stack,
            view.bets[seat] / stack,
        )
        features[start : start + len(own)] = array("f", own)
    for move in view.history:
        if move.action != ACTION_FOLD:
            features[starts[move.seat] + 3 + 2 * move.street + (move.action == ACTION_RAISE)] += 1


def _moves(view: View) -> dict[int, Move]:
    """A share of the pot that comes to the least raise or all in, or past them, is left out."""
    moves = {}
    for move in view.legal_moves:
        if move.action == ACTION_RAISE:
            moves[LEAST_RAISE if move.raise_to == view.min_raise_to else ALL_IN] = move
        else:
            moves[FOLD if move.action == ACTION_FOLD else CHECK_OR_CALL] = move
    taken = {view.min_raise_to, view.max_raise_to}
    for action, share in enumerate(POT_SHARES if view.legal_ranges else (), LEAST_RAISE + 1):
        if (move := raise_by_pot(view, share)).raise_to not in taken:
            taken.add(move.raise_to)
            moves[action] = move
    return moves


ENCODER = HoldemEncoder()
