"""How tricks are played and scored, on small integers. The referee's rules are built on this.

A card is a code from 0 to 32, in order of suit and then rank. A hand is `bytes` of codes.
"""

from collections.abc import Collection, Sequence
from functools import cache

from facedown.euchre.v1.euchre_pb2 import (
    RANK_ACE,
    RANK_BENNY,
    RANK_JACK,
    RANK_NINE,
    RANK_SEVEN,
    SUIT_CLUBS,
    SUIT_DIAMONDS,
    SUIT_HEARTS,
    SUIT_SPADES,
    SUIT_UNSPECIFIED,
    Card,
    Rank,
    Rules,
    Suit,
)

SEATS = 4
TRICKS = 5
SUITS = (SUIT_CLUBS, SUIT_DIAMONDS, SUIT_HEARTS, SUIT_SPADES)
SAME_COLOUR = (SUIT_UNSPECIFIED, SUIT_SPADES, SUIT_HEARTS, SUIT_DIAMONDS, SUIT_CLUBS)

CARDS = (
    *(
        Card(suit=suit, rank=rank)
        for suit in SUITS
        for rank in Rank.keys()[1:-1]  # seven to ace
    ),
    Card(rank=RANK_BENNY),
)
BENNY = len(CARDS) - 1
ONE = [bytes([card]) for card in range(len(CARDS))]
RANK = [card.rank for card in CARDS]
NAMES = [*(rank + suit for suit in "cdhs" for rank in "789TJQKA"), "B"]
CODE_OF_NAME = {name: code for code, name in enumerate(NAMES)}


def code(card: Card) -> int:
    return (card.suit - 1) * 8 + card.rank - RANK_SEVEN if card.suit else BENNY


def deck(rules: Rules) -> bytes:
    lowest = RANK_SEVEN if rules.deck == 32 else RANK_NINE
    highest = RANK_BENNY if rules.benny else RANK_ACE
    return bytes(card for card, rank in enumerate(RANK) if lowest <= rank <= highest)


def _suit(card: Card, trump: Suit) -> Suit:
    is_left_bower = card.rank == RANK_JACK and card.suit == SAME_COLOUR[trump]
    return trump if is_left_bower or card.rank == RANK_BENNY else card.suit


def _order(card: Card, trump: Suit) -> int:
    if not trump or _suit(card, trump) != trump:
        return card.rank
    if card.rank == RANK_BENNY:
        return 33
    if card.rank == RANK_JACK:
        return 32 if card.suit == trump else 31
    return 16 + card.rank


_TRUMPS = (SUIT_UNSPECIFIED, *SUITS)

SUIT = [[_suit(card, trump) for card in CARDS] for trump in _TRUMPS]
"""SUIT[trump][card] is the suit that the card follows."""

SUITED = [
    [bytes(card for card, own in enumerate(suits) if own == suit) for suit in _TRUMPS]
    for suits in SUIT
]
"""SUITED[trump][suit] are the cards that follow that suit."""

ORDER = [[_order(card, trump) for card in CARDS] for trump in _TRUMPS]
"""ORDER[trump][card] is the rank of a plain card, and more than any rank for a trump."""

POWER = [
    [
        [order * (suit in (trump, led)) for suit, order in zip(suits, orders, strict=True)]
        for led in suits
    ]
    for trump, suits, orders in zip(_TRUMPS, SUIT, ORDER, strict=True)
]
"""POWER[trump][card led][card] is greatest for the card that takes the trick."""

_OFF_SUIT = [
    [bytes(card for card, suit in enumerate(suits) if suit != led) for led in suits]
    for suits in SUIT
]


def playable(hand: bytes, trump: int, led: int) -> bytes:
    """The cards of `hand` that may be played to the card `led`."""
    return hand.translate(None, _OFF_SUIT[trump][led]) or hand


def winner(trick: Sequence[int], trump: int) -> int:
    """The position in `trick` of the card that is taking it."""
    power = POWER[trump][trick[0]]
    best = trick[0]
    for card in trick:
        if power[card] > power[best]:
            best = card
    return trick.index(best)


@cache
def rounds(sitting_out: Collection[int] = ()) -> tuple[tuple[int, ...], ...]:
    """For each seat, the seats that are playing, clockwise from that one."""
    return tuple(
        tuple(
            seat % SEATS for seat in range(first, first + SEATS) if seat % SEATS not in sitting_out
        )
        for first in range(SEATS)
    )


def first_leader(rules: Rules, dealer: int, maker: int, sitting_out: tuple[int, ...]) -> int:
    against_loner = (maker + 2) % SEATS in sitting_out
    on_the_right = maker if against_loner and rules.lead_left_of_loner else dealer
    return rounds(sitting_out)[(on_the_right + 1) % SEATS][0]


def points(rules: Rules, tricks: int, *, alone: bool, blind: bool, lone_defender: bool) -> int:
    """What the makers score for taking `tricks`. A negative number is what the defenders score."""
    if tricks == TRICKS:
        return 8 if blind else 4 if alone else 2
    if tricks >= 3:
        return 1
    if alone:
        return -max(rules.euchred_loner_points, 4 if lone_defender else 2)
    return -4 if rules.super_euchre and tricks == 0 else -2
