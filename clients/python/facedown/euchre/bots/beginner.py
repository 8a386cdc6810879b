"""Plays the advice that a beginner is given. Ratings are measured from this bot, at 1500."""

from collections.abc import Sequence

import facedown
from facedown import euchre
from facedown.euchre import Card, Move, Suit, View

ENOUGH_TO_CALL = 2.3
SMALL_TRUMP = 0.55
UPCARD_WITH_PARTNER = 0.6
UPCARD_WITH_RIVAL = -0.5
LEAN_TO_NEXT = 0.6


def choose(view: View) -> Move:
    moves = view.legal_moves
    match view.phase:
        case _ if len(moves) == 1:
            return moves[0]
        case euchre.PHASE_PLAY:
            return follow(view) if view.trick else lead(view)
        case euchre.PHASE_FIRST_ROUND | euchre.PHASE_SECOND_ROUND | euchre.PHASE_FORCED_CLUB:
            return bid(view)
        case euchre.PHASE_DISCARD | euchre.PHASE_LONERS_DISCARD:
            spare = least_useful([move.card for move in moves], view.hand, view.trump)
            return next(move for move in moves if move.card == spare)
        case euchre.PHASE_PARTNERS_BEST:
            return highest(moves, view)
        case euchre.PHASE_FARMERS_HAND | euchre.PHASE_NO_ACE_NO_FACE:
            return min(moves[1:], key=lambda move: sum(card.rank for card in move.cards))
        case euchre.PHASE_DEFEND_ALONE:
            return moves[likely_tricks(view.hand, view.trump) >= 3.5]
    return moves[0]


def bid(view: View) -> Move:
    moves = view.legal_moves
    suit = max(sorted({move.suit for move in moves if move.suit}), key=lambda s: worth(view, s))
    alone = is_loner(hand_with(view, suit), suit)
    wanted = [move for move in moves if move.suit == suit and move.alone == alone]
    may_pass = moves[0].action == euchre.ACTION_PASS
    if may_pass and (worth(view, suit) < ENOUGH_TO_CALL or not wanted):
        return moves[0]
    return wanted[0]


def hand_with(view: View, trump: Suit) -> list[Card]:
    """The cards that this seat would play with."""
    hand = list(view.hand)
    if trump == view.turned_suit and view.seat == view.dealer:
        hand.remove(least_useful(hand, [*hand, view.upcard], trump))
        hand.append(view.upcard)
    return hand


def worth(view: View, trump: Suit) -> float:
    tricks = likely_tricks(hand_with(view, trump), trump)
    if trump == view.turned_suit:
        if view.seat % 2 != view.dealer % 2:
            return tricks + UPCARD_WITH_RIVAL
        return tricks + UPCARD_WITH_PARTNER * (view.seat != view.dealer)
    on_dealers_left = view.seat == (view.dealer + 1) % 4
    return tricks + LEAN_TO_NEXT * (on_dealers_left and trump == euchre.next_suit(view.turned_suit))


def likely_tricks(hand: Sequence[Card], trump: Suit) -> float:
    trumps = [card for card in hand if euchre.is_trump(card, trump)]
    top = sum(card.rank == euchre.RANK_JACK or card.rank >= euchre.RANK_ACE for card in trumps)
    aces = len(plain_aces(hand, trump))
    # Aces win little for a hand that cannot draw trumps.
    return (
        top
        + SMALL_TRUMP * (len(trumps) - top)
        + aces * min(len(trumps), 3) / 4
        + (0.25 * (len(trumps) >= 3))
    )


def is_loner(hand: Sequence[Card], trump: Suit) -> bool:
    trumps = [card.rank for card in hand if euchre.is_trump(card, trump)]
    bowers = trumps.count(euchre.RANK_JACK) + trumps.count(euchre.RANK_BENNY)
    high = sum(rank >= euchre.RANK_JACK for rank in trumps)
    return bowers >= 2 and high >= 3 and len(trumps) + len(plain_aces(hand, trump)) >= 4


def plain_aces(hand: Sequence[Card], trump: Suit) -> list[Card]:
    return [card for card in hand if card.rank == euchre.RANK_ACE and card.suit != trump]


def least_useful(choices: Sequence[Card], hand: Sequence[Card], trump: Suit) -> Card:
    """A low card that empties a suit, or else the lowest."""
    suits = [euchre.effective_suit(card, trump) for card in hand]

    def use(card: Card) -> tuple[bool, int]:
        order = euchre.card_order(card, trump)
        empties = order < euchre.RANK_ACE and suits.count(card.suit) == 1
        return not empties, order

    return min(choices, key=use)


def lead(view: View) -> Move:
    trumps = [move for move in view.legal_moves if euchre.is_trump(move.card, view.trump)]
    plain = [move for move in view.legal_moves if move not in trumps]
    if not plain:
        return highest(trumps, view)
    making = view.maker % 2 == view.seat % 2
    if making and trumps and trumps_unseen(view) > 0:
        best = highest(trumps, view)
        if len(trumps) > 1 or best.card.rank == euchre.RANK_JACK or view.maker != view.seat:
            return best
    return highest(plain, view)


def trumps_unseen(view: View) -> int:
    """How many trumps other seats may still hold. With none, an ace is safe."""
    seen = [*view.hand, *(play.card for play in view.played)]
    in_deck = view.rules.deck // 4 + 1 + view.rules.benny
    return in_deck - sum(euchre.is_trump(card, view.trump) for card in seen)


def follow(view: View) -> Move:
    winning = euchre.winning_play(view)
    winners = [move for move in view.legal_moves if euchre.beats(move.card, view)]
    if winners and winning and winning.seat != euchre.partner(view.seat):
        return lowest(winners, view)
    return lowest(view.legal_moves, view)


def highest(moves: Sequence[Move], view: View) -> Move:
    return max(moves, key=lambda move: euchre.card_order(move.card, view.trump))


def lowest(moves: Sequence[Move], view: View) -> Move:
    return min(moves, key=lambda move: euchre.card_order(move.card, view.trump))


if __name__ == "__main__":
    facedown.run(choose)
