"""Pieces of views and moves, each encoded once.

Serialized messages concatenate into their merge, so a view is a join of these.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from facedown.euchre import ACTION_PLAY, Action, Call, Move, Phase, Play, Suit, View
from facedown.euchre.engine import CARDS, ONE, SEATS


def part(**fields: Any) -> bytes:
    """A view that holds only these fields."""
    return View(**fields).SerializeToString()


class Choice(NamedTuple):
    """A move: what it means, how it arrives, and how it is listed in a view."""

    action: Action
    suit: int
    alone: bool
    cards: bytes
    encoded: bytes
    listed: bytes


class Menu(dict[bytes, Choice]):
    """The moves that a seat may make, by their encoding."""

    def __init__(self, *choices: Choice) -> None:
        super().__init__({choice.encoded: choice for choice in choices})
        self.listed = b"".join([choice.listed for choice in choices])


@cache
def choice(
    action: Action, suit: Suit | None = None, alone: bool = False, cards: bytes = b""
) -> Choice:
    move = Move(action=action, suit=suit, alone=alone)
    if len(cards) == 1:
        move.card.CopyFrom(CARDS[cards[0]])
    else:
        move.cards.extend(CARDS[card] for card in cards)
    return Choice(
        action, suit or 0, alone, cards, move.SerializeToString(), part(legal_moves=[move])
    )


@cache
def said(seat: int, phase: Phase, encoded: bytes) -> bytes:
    """What the table hears of a move, which is never its cards."""
    move = Move.FromString(encoded)
    call = Call(seat=seat, phase=phase, action=move.action, suit=move.suit, alone=move.alone)
    return part(calls=[call])


@lru_cache(maxsize=1024)
def scored(first: int, second: int) -> bytes:
    return part(score=[first, second])


@cache
def dealt_by(dealer: int, hand_number: int) -> bytes:
    return part(dealer=dealer, hand_number=hand_number)


@cache
def made(maker: int, trump: int, alone: bool) -> bytes:
    return part(maker=maker, trump=trump, alone=alone)


UPCARD = [part(upcard=card, turned_suit=card.suit) for card in CARDS]
IN_HAND = [part(hand=[card]) for card in CARDS]
MAY_PLAY = [choice(ACTION_PLAY, cards=card).listed for card in ONE]
CARD_PLAYED = {choice(ACTION_PLAY, cards=card).encoded: card[0] for card in ONE}

SEAT = tuple(part(seat=seat) for seat in range(SEATS))
SITS_OUT = [part(sitting_out=[seat]) for seat in range(SEATS)]
TOOK_TRICK = [part(trick_winners=[seat]) for seat in range(SEATS)]
IN_TRICK = [[part(trick=[Play(seat=seat, card=card)]) for card in CARDS] for seat in range(SEATS)]
PLAYED = [[part(played=[Play(seat=seat, card=card)]) for card in CARDS] for seat in range(SEATS)]
PHASE = [part(phase=phase) for phase in Phase.values()]


def trick_taken(seats: Sequence[int], cards: bytes, winner: int) -> bytes:
    news = TOOK_TRICK[winner]
    for turn, seat in enumerate(seats):
        news += PLAYED[seat][cards[turn]]
    return news
