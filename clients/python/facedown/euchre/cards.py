"""Questions that a bot asks about the cards in its view."""

from collections.abc import Iterable

from facedown.euchre import engine
from facedown.euchre.engine import code
from facedown.euchre.v1.euchre_pb2 import Card, Play, Suit, View

_LETTERS = str.maketrans("♣♦♥♠", "cdhs")


def card(name: str) -> Card:
    """The card written as "Jh", "10s", "♦J" or "B", for tests and tables of your own."""
    plain = name.translate(_LETTERS).lower().replace("10", "t")
    for spelling in (plain, plain[::-1]):
        if spelling.capitalize() in engine.CODE_OF_NAME:
            found = engine.CARDS[engine.CODE_OF_NAME[spelling.capitalize()]]
            return Card(suit=found.suit, rank=found.rank)
    raise ValueError(f"{name!r} is not a card: write a rank and a suit, such as Jh or ♥J")


def cards(names: str) -> list[Card]:
    """The cards written with spaces between."""
    return [card(name) for name in names.split()]


def effective_suit(card: Card, trump: Suit) -> Suit:
    """The suit that the card follows: trumps for the left bower and the Benny."""
    return engine.SUIT[trump][code(card)]


def is_trump(card: Card, trump: Suit) -> bool:
    return bool(trump) and effective_suit(card, trump) == trump


def next_suit(suit: Suit) -> Suit:
    """The other suit of the same colour."""
    return engine.SAME_COLOUR[suit]


def card_order(card: Card, trump: Suit) -> int:
    """A key for `min`, `max` and `sorted`: plain cards by rank, and then trumps by theirs."""
    return engine.ORDER[trump][code(card)]


def sorted_hand(hand: Iterable[Card], trump: Suit) -> list[Card]:
    """The cards as a player holds them: trumps first, suit by suit, highest first."""
    return sorted(
        hand,
        key=lambda held: (
            not held.rank,
            not is_trump(held, trump),
            effective_suit(held, trump),
            -card_order(held, trump),
        ),
    )


def winning_play(view: View) -> Play | None:
    """The play that is taking the trick so far, or None if nothing has been led."""
    trick = [code(play.card) for play in view.trick]
    return view.trick[engine.winner(trick, view.trump)] if trick else None


def beats(card: Card, view: View) -> bool:
    """Whether playing `card` now would be taking the trick so far."""
    trick = [*(code(play.card) for play in view.trick), code(card)]
    return engine.winner(trick, view.trump) == len(trick) - 1


def partner(seat: int) -> int:
    return (seat + 2) % engine.SEATS


def tricks_taken(view: View, seat: int) -> int:
    """How many tricks of this hand the side of `seat` has."""
    return sum(winner % 2 == seat % 2 for winner in view.trick_winners)
