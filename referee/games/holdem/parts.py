"""Pieces of views, each encoded once. Serialized messages concatenate into their merge."""

from functools import cache, lru_cache
from typing import Any

from facedown.holdem import (
    ACTION_CALL,
    ACTION_CHECK,
    ACTION_FOLD,
    ACTION_RAISE,
    Action,
    Move,
    MoveRange,
    PastMove,
    Rules,
    Shown,
    Street,
    View,
)
from facedown.holdem.deck import CARDS
from referee.games.holdem.betting import Betting, Chips, Seats, blinds
from referee.games.holdem.rules import MOST_SEATS

_REMEMBERED = 32_768  # Enough for every amount up to the usual stack.


def part(**fields: Any) -> bytes:
    """A view that holds only these fields."""
    return View(**fields).SerializeToString()


SEAT = [part(seat=seat) for seat in range(MOST_SEATS)]
IN_THE_HOLE = [part(hole_cards=[card]) for card in CARDS]
ON_THE_BOARD = [part(board=[card]) for card in CARDS]
_MAY_CHECK = part(legal_moves=[Move(action=ACTION_CHECK)])
_MAY_CALL_OR_FOLD = part(legal_moves=[Move(action=ACTION_CALL), Move(action=ACTION_FOLD)])


def new_hand(rules: Rules, number: int, button: int) -> bytes:
    small, big = blinds(rules.seats, button)
    return part(
        rules=rules, hand_number=number, button=button, small_blind_seat=small, big_blind_seat=big
    )


@lru_cache(maxsize=_REMEMBERED)
def winnings(chips: Chips) -> bytes:
    return View(winnings=chips).SerializeToString()


@lru_cache(maxsize=_REMEMBERED)
def past_move(seat: int, street: Street, action: Action, amount: int) -> bytes:
    return part(history=[PastMove(seat=seat, street=street, action=action, amount=amount)])


def table(betting: Betting) -> bytes:
    """What every seat sees of the chips."""
    chips = View(pot=betting.pot, stacks=betting.stacks, bets=betting.bets)
    return chips.SerializeToString() + _round(betting.street, betting.live)


def choices(betting: Betting) -> bytes:
    """What the seat to act may do."""
    staying_in, raises = _staying_in(betting.to_call), betting.raises
    return staying_in + _raising(raises[0], raises[-1]) if raises else staying_in


@cache
def shown(seat: int, hole_cards: bytes) -> bytes:
    return part(shown=[Shown(seat=seat, cards=[CARDS[card] for card in hole_cards])])


@lru_cache(maxsize=_REMEMBERED)
def pot_pushed(winners: Seats, payoffs: Chips) -> bytes:
    return part(winners=winners, payoffs=payoffs)


@cache
def _round(street: Street, live: Seats) -> bytes:
    return part(street=street, live_seats=live)


@lru_cache(maxsize=_REMEMBERED)
def _staying_in(to_call: int) -> bytes:
    return part(to_call=to_call) + _MAY_CALL_OR_FOLD if to_call else _MAY_CHECK


@lru_cache(maxsize=_REMEMBERED)
def _raising(least: int, most: int) -> bytes:
    view = View(min_raise_to=least, max_raise_to=most)
    smallest = view.legal_moves.add(action=ACTION_RAISE, raise_to=least)
    if most > least:
        all_in = view.legal_moves.add(action=ACTION_RAISE, raise_to=most)
        view.legal_ranges.append(MoveRange(least=smallest, most=all_in))
    return view.SerializeToString()
