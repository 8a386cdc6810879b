"""The rules of thumb by which a play-out bids, discards and plays, on the codes of `engine`."""

from typing import NamedTuple

from facedown.euchre import engine
from facedown.euchre.engine import ORDER, RANK, SEATS, SUIT, SUITED, SUITS, code, playable
from facedown.euchre.v1 import euchre_pb2 as pb
from facedown.euchre.v1.euchre_pb2 import View

_ENOUGH = 63
_ENOUGH_ALONE = 88
_TRUMPS_FROM_THE_TOP = (33, 31, 29, 27, 19, 18, 18, 17, 16, 16)
_PLAIN = {pb.RANK_ACE: 13, pb.RANK_KING: 1}
_UPCARD = 11  # A call needs this much more if a rival takes the upcard, and less if partner does.
_LEAN_TO_NEXT = 11

_ACE_OF_TRUMPS = ORDER[pb.SUIT_CLUBS][engine.CODE_OF_NAME["Ac"]]
_RISING = [bytes(sorted(range(len(RANK)), key=order.__getitem__)) for order in ORDER]

_NO_BETTER = [
    [
        bytes(card for card, own in enumerate(power) if own <= power[best])
        for best, power in enumerate(powers)
    ]
    for powers in engine.POWER
]
"""_NO_BETTER[trump][card] are the cards that leave a trick with that card."""


def _worths(trump: int) -> bytes:
    trumps = dict(zip(reversed(_RISING[trump]), _TRUMPS_FROM_THE_TOP, strict=False))
    worths = (trumps.get(card) or _PLAIN.get(rank, 0) for card, rank in enumerate(RANK))
    return bytes(worths).ljust(256)


# Tables for `bytes.translate`, by trump.
_SUITS = [bytes(suits).ljust(256) for suits in SUIT]
_HIGH = [bytes(card for card, own in enumerate(order) if own >= pb.RANK_ACE) for order in ORDER]
_WORTH: dict[int, bytes] = {trump: _worths(trump) for trump in SUITS}


def rising(hand: bytes, trump: int) -> bytes:
    """The cards from the lowest plain one to the highest trump."""
    every = _RISING[trump]
    return every.translate(None, every.translate(None, hand))


def strength(hand: bytes, trump: int) -> int:
    """About 30 for each trick that the hand should take."""
    return sum(hand.translate(_WORTH[trump]))


class Opening(NamedTuple):
    """A seat's chance to make trumps, and the strength that it needs."""

    seat: int
    suits: tuple[tuple[int, int], ...]
    """Each suit that it may call, with the strength that it gains by the upcard or its position."""
    enough: int = _ENOUGH
    """0 if it may not pass."""
    enough_alone: int = _ENOUGH_ALONE

    def best(self, hand: bytes) -> tuple[int, int]:
        """The seat's greatest strength, and in which suit."""
        most = trump = -1
        for suit, bonus in self.suits:
            if (found := strength(hand, suit) + bonus) > most:
                most, trump = found, suit
        return most, trump


def openings(view: View, turned: int) -> list[Opening]:
    """The turns of this hand's bidding, past and to come, if every seat passes."""
    rules, upcard = view.rules, strength(engine.ONE[code(view.upcard)], turned)
    first, second, third, dealer = engine.rounds()[(view.dealer + 1) % SEATS]
    if rules.club_euchre and view.upcard.suit == pb.SUIT_CLUBS:
        return [Opening(dealer, ((turned, upcard),), 0)]
    offered = ((turned, 0),)
    others = tuple([(suit, 0) for suit in SUITS if suit != turned])
    next_suit = engine.SAME_COLOUR[turned]
    leaning = tuple([(suit, _LEAN_TO_NEXT * (suit == next_suit)) for suit, _ in others])
    return [
        Opening(first, offered, _ENOUGH + _UPCARD),
        Opening(second, offered, _ENOUGH_ALONE if rules.canadian_loner else _ENOUGH - _UPCARD),
        Opening(third, offered, _ENOUGH + _UPCARD),
        Opening(dealer, ((turned, upcard),)),
        Opening(first, leaning, _ENOUGH, _ENOUGH_ALONE + _LEAN_TO_NEXT),
        Opening(second, others),
        Opening(third, others),
        Opening(dealer, others, 0 if rules.stick_the_dealer else _ENOUGH),
    ]


def bids(view: View) -> list[pb.Call]:
    """What was said at each opening so far."""
    return [call for call in view.calls if pb.PHASE_FORCED_CLUB <= call.phase < pb.PHASE_DISCARD]


def discard(hand: bytes, trump: int) -> int:
    """The lowest card that empties a suit, or else the lowest."""
    hand = rising(hand, trump)
    return (singletons(hand, trump) or hand)[0]


def singletons(hand: bytes, trump: int) -> bytes:
    """The plain cards below an ace that are alone in their suit."""
    suit = _SUITS[trump]
    suits, low = hand.translate(suit), hand.translate(None, _HIGH[trump])
    return bytes([card for card in low if suits.count(suit[card]) == 1])


def lead(hand: bytes, trump: int, from_maker: int) -> int:
    """The highest plain card, but the makers draw trumps, and their caller keeps a last small one.

    The hand is rising, and its seat is `from_maker` places to the maker's left.
    """
    plain = hand.translate(None, SUITED[trump][trump])
    if from_maker == 0:
        draws = len(hand) - len(plain) > 1 or ORDER[trump][hand[-1]] > _ACE_OF_TRUMPS
    else:
        draws = from_maker == 2
    return (hand if draws or not plain else plain)[-1]


def follow(hand: bytes, trump: int, led: int, best: int, is_rivals: bool) -> int:
    """From a rising hand, the lowest card that beats a rival's `best`, or else the lowest."""
    choices = playable(hand, trump, led)
    return ((is_rivals and choices.translate(None, _NO_BETTER[trump][best])) or choices)[0]


def third_hand(hand: bytes, trump: int, led: int, best: int, is_rivals: bool) -> int:
    """Better than `follow` before the last rival: go high in suit, and cover a weak partner."""
    choices, suit = playable(hand, trump, led), SUIT[trump]
    better = choices.translate(None, _NO_BETTER[trump][best])
    high = _ACE_OF_TRUMPS if suit[best] == trump else pb.RANK_KING
    if not better or (not is_rivals and ORDER[trump][best] >= high):
        return choices[0]
    return better[-1] if suit[better[0]] == suit[led] else better[0]
