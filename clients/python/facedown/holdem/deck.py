"""The 52 cards, as messages, as names such as "As", and as codes.

A code is a card's position in the deck, from the two of clubs to the ace of spades. It is also
the number by which phevaluator knows that card.
"""

import re
from collections.abc import Iterable

from facedown.holdem.v1.holdem_pb2 import Card, Rank, Street, Suit

RANK_LETTERS = dict(zip(Rank.values()[1:], "23456789TJQKA", strict=True))
SUIT_LETTERS = dict(zip(Suit.values()[1:], "cdhs", strict=True))
SUIT_SIGNS = dict(zip(SUIT_LETTERS, "♣♦♥♠", strict=True))

CARDS = [Card(rank=rank, suit=suit) for rank in Rank.keys()[1:] for suit in Suit.keys()[1:]]
NAMES = [RANK_LETTERS[card.rank] + SUIT_LETTERS[card.suit] for card in CARDS]
CODE_OF_NAME = {name: code for code, name in enumerate(NAMES)}
DECK = bytes(range(len(CARDS)))

HOLE_CARDS = 2
BOARD_CARDS = 5
BOARD_SHOWN = dict(zip(Street.values()[1:], (0, 3, 4, 5), strict=True))
"""By street, how many cards of the board are face up."""

_CODE_OF_CARD = {(card.rank, card.suit): code for code, card in enumerate(CARDS)}
_SIGNS_TO_LETTERS = str.maketrans("♣♦♥♠", "cdhs")


def card(name: str) -> Card:
    """The card that is written "As", "Td", "10d" or "A♠"."""
    code = CODE_OF_NAME.get(name.replace("10", "T").translate(_SIGNS_TO_LETTERS).capitalize())
    if code is None:
        raise ValueError(f"{name!r} is not a card. Write its rank and then its suit, as in As, Td")
    return Card(rank=CARDS[code].rank, suit=CARDS[code].suit)


def cards(names: str) -> list[Card]:
    """The cards that are written "As Kd" or "AsKd"."""
    return [card(name) for name in re.findall(r"(?:10|[^\s,])[^\s,]?", names)]


def codes(cards: Iterable[Card]) -> bytes:
    """Raises ValueError unless they are different cards of the deck."""
    try:
        found = bytes([_CODE_OF_CARD[card.rank, card.suit] for card in cards])
    except KeyError:
        raise ValueError("a card needs both a rank and a suit") from None
    if len(set(found)) < len(found):
        raise ValueError(f"{NAMES[max(found, key=found.count)]} is given twice")
    return found
