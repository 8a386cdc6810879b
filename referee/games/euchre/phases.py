"""Everything that is asked before the first lead. Each house rule that asks something is a phase.

A phase asks its seats in order, and the first move that is not a pass ends the asking.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise

from facedown import euchre as pb
from facedown.euchre import Rules, engine
from facedown.euchre.engine import BENNY, RANK, SEATS, SUITS
from referee.games.euchre import parts
from referee.games.euchre.hand import Hand
from referee.games.euchre.parts import Choice, Menu, choice

PASS = choice(pb.ACTION_PASS)
_OTHER_SUITS = [tuple(other for other in SUITS if other != suit) for suit in (0, *SUITS)]
_ONLY_PASS = Menu(PASS)
_PASS_OR_CLAIM = Menu(PASS, choice(pb.ACTION_CLAIM))


class Phase(ABC):
    kind: pb.Phase
    hands_shown = True
    aloud = True
    """Whether the move goes into `View.calls`."""
    asks_all = False
    following: "Phase | None" = None

    @abstractmethod
    def seats(self, hand: Hand) -> Sequence[int]:
        """Who is asked. This must follow from what is public."""

    @abstractmethod
    def menu(self, hand: Hand, seat: int) -> Menu: ...

    @abstractmethod
    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        """Carry out a move from the menu other than a pass."""


class NameBenny(Phase):
    kind = pb.PHASE_NAME_BENNY
    hands_shown = False
    _menu = Menu(*(choice(pb.ACTION_NAME_BENNY, suit) for suit in SUITS))

    def seats(self, hand: Hand) -> Sequence[int]:
        return (hand.dealer,) if hand.upcard == BENNY else ()

    def menu(self, hand: Hand, seat: int) -> Menu:
        return self._menu

    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        hand.turned_suit = move.suit
        hand.public += parts.part(turned_suit=move.suit)


class BeforeTrumps(Phase):
    """A phase that goes round the table, unless trumps have been made."""

    def seats(self, hand: Hand) -> Sequence[int]:
        return () if hand.trump else hand.from_left_of(hand.dealer)


class BlindLoner(BeforeTrumps):
    kind = pb.PHASE_BLIND_LONER
    hands_shown = False
    _menu = Menu(PASS, choice(pb.ACTION_BLIND_LONER))

    def menu(self, hand: Hand, seat: int) -> Menu:
        return self._menu

    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        hand.make_trumps(seat, hand.turned_suit, True, self.kind)


class FarmersHand(BeforeTrumps):
    kind = pb.PHASE_FARMERS_HAND

    def __init__(self, rules: Rules) -> None:
        self.asks_all = rules.many_farmers
        self._swaps = rules.farmers_hand == pb.FARMERS_HAND_SWAP
        self._needed = rules.farmer_cards
        self._not_low = bytes(card for card, rank in enumerate(RANK) if rank > rules.farmer_rank)

    def menu(self, hand: Hand, seat: int) -> Menu:
        low = hand.cards[seat].translate(None, self._not_low)
        if len(low) < self._needed:
            return _ONLY_PASS
        if not self._swaps:
            return _PASS_OR_CLAIM
        swaps = (choice(pb.ACTION_CLAIM, cards=bytes(three)) for three in combinations(low, 3))
        return Menu(PASS, *swaps)

    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        if self._swaps:
            hand.put_away(seat, move.cards)
            hand.receive(seat, hand.kitty[:3])
            hand.kitty = hand.kitty[3:] + move.cards
        else:
            hand.redeal = True


@cache
def _calls(suits: tuple[pb.Suit, ...], may_pass: bool = True, only_alone: bool = False) -> Menu:
    calls = [
        choice(pb.ACTION_CALL, suit, alone)
        for suit in suits
        for alone in ((True,) if only_alone else (False, True))
    ]
    return Menu(*[PASS] * may_pass, *calls)


class Bidding(BeforeTrumps):
    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        hand.make_trumps(seat, move.suit, move.alone, self.kind)


class ForcedClub(Bidding):
    kind = pb.PHASE_FORCED_CLUB

    def seats(self, hand: Hand) -> Sequence[int]:
        is_club = engine.CARDS[hand.upcard].suit == pb.SUIT_CLUBS
        return (hand.dealer,) if is_club and not hand.trump else ()

    def menu(self, hand: Hand, seat: int) -> Menu:
        return _calls((pb.SUIT_CLUBS,), False)


class FirstRound(Bidding):
    kind = pb.PHASE_FIRST_ROUND

    def __init__(self, rules: Rules) -> None:
        self._canadian = rules.canadian_loner

    def menu(self, hand: Hand, seat: int) -> Menu:
        only_alone = self._canadian and seat == (hand.dealer + 2) % SEATS
        return _calls((hand.turned_suit,), True, only_alone)


class SecondRound(Bidding):
    kind = pb.PHASE_SECOND_ROUND

    def __init__(self, rules: Rules) -> None:
        self._sticks = rules.stick_the_dealer

    def menu(self, hand: Hand, seat: int) -> Menu:
        return _calls(_OTHER_SUITS[hand.turned_suit], not (self._sticks and seat == hand.dealer))


class PutAway(Phase):
    """A phase in which one seat parts with a card, face down."""

    aloud = False

    def __init__(self, action: pb.Action) -> None:
        self._choices = [choice(action, cards=card) for card in engine.ONE]

    def allowed(self, hand: Hand, seat: int) -> bytes:
        return hand.cards[seat]

    def menu(self, hand: Hand, seat: int) -> Menu:
        return Menu(*map(self._choices.__getitem__, self.allowed(hand, seat)))

    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        hand.put_away(seat, move.cards)


class Discard(PutAway):
    kind = pb.PHASE_DISCARD

    def __init__(self, rules: Rules) -> None:
        super().__init__(pb.ACTION_DISCARD)
        self._may_discard_upcard = rules.discard_upcard

    def seats(self, hand: Hand) -> Sequence[int]:
        return (hand.dealer,) if hand.trump == hand.turned_suit else ()

    def allowed(self, hand: Hand, seat: int) -> bytes:
        kept = b"" if self._may_discard_upcard else engine.ONE[hand.upcard]
        return hand.cards[seat].translate(None, kept)


class DefendAlone(Phase):
    kind = pb.PHASE_DEFEND_ALONE
    _menu = Menu(PASS, choice(pb.ACTION_DEFEND_ALONE))

    def seats(self, hand: Hand) -> Sequence[int]:
        return hand.from_left_of(hand.maker)[:2] if hand.alone else ()

    def menu(self, hand: Hand, seat: int) -> Menu:
        return self._menu

    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        hand.sit_out((seat + 2) % SEATS)


class PartnersBest(PutAway):
    kind = pb.PHASE_PARTNERS_BEST

    def seats(self, hand: Hand) -> Sequence[int]:
        return ((hand.maker + 2) % SEATS,) if hand.alone else ()

    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        hand.put_away(seat, move.cards)
        hand.receive(hand.maker, move.cards)


class LonersDiscard(PutAway):
    kind = pb.PHASE_LONERS_DISCARD

    def seats(self, hand: Hand) -> Sequence[int]:
        return (hand.maker,) if hand.alone else ()


class NoAceNoFace(Phase):
    kind = pb.PHASE_NO_ACE_NO_FACE

    def seats(self, hand: Hand) -> Sequence[int]:
        playing = hand.from_left_of(hand.dealer) if hand.trump else ()
        return [seat for seat in playing if seat != hand.maker]

    def menu(self, hand: Hand, seat: int) -> Menu:
        # Every trump is ordered above every plain card.
        best = max(map(engine.ORDER[hand.trump].__getitem__, hand.cards[seat]))
        return _PASS_OR_CLAIM if best <= pb.RANK_TEN else _ONLY_PASS

    def apply(self, hand: Hand, seat: int, move: Choice) -> None:
        hand.redeal = True


def first_phase(rules: Rules) -> Phase:
    """Link the phases that `rules` have, in the order of a hand."""
    every = (
        (rules.benny, NameBenny()),
        (rules.blind_loner, BlindLoner()),
        (rules.farmers_hand, FarmersHand(rules)),
        (rules.club_euchre, ForcedClub()),
        (True, FirstRound(rules)),
        (True, SecondRound(rules)),
        (True, Discard(rules)),
        (rules.defend_alone, DefendAlone()),
        (rules.partners_best, PartnersBest(pb.ACTION_GIVE)),
        (rules.partners_best, LonersDiscard(pb.ACTION_DISCARD)),
        (rules.no_ace_no_face, NoAceNoFace()),
    )
    phases = [phase for is_played, phase in every if is_played]
    for phase, following in pairwise(phases):
        phase.following = following
    return phases[0]
