"""Calls on high cards alone, and plays its highest card whoever is winning."""

import facedown
from facedown import euchre
from facedown.euchre import Move, Suit, View


def choose(view: View) -> Move:
    moves = view.legal_moves

    def order(move: Move) -> int:
        return euchre.card_order(move.card, view.trump)

    match view.phase:
        case euchre.PHASE_PLAY if not view.trick:
            plain = [move for move in moves if not euchre.is_trump(move.card, view.trump)]
            return max(plain or moves, key=order)
        case euchre.PHASE_PLAY:
            led = euchre.effective_suit(view.trick[0].card, view.trump)
            follows = euchre.effective_suit(moves[0].card, view.trump) == led
            return max(moves, key=order) if follows else min(moves, key=order)
        case euchre.PHASE_DISCARD | euchre.PHASE_LONERS_DISCARD:
            return min(moves, key=order)
        case euchre.PHASE_PARTNERS_BEST:
            return max(moves, key=order)
        case euchre.PHASE_FIRST_ROUND:
            return call(view, view.turned_suit, needed=2)
        case euchre.PHASE_SECOND_ROUND:
            return call(view, euchre.next_suit(view.turned_suit), needed=1)
        case euchre.PHASE_FARMERS_HAND | euchre.PHASE_NO_ACE_NO_FACE:
            return moves[-1]  # A claim, if there is one.
    return moves[0]


def call(view: View, suit: Suit, needed: int) -> Move:
    calls = [move for move in view.legal_moves if move.suit and not move.alone]
    for move in calls:
        if move.suit == suit and honours(view, suit) >= needed:
            return move
    if view.legal_moves[0].action == euchre.ACTION_PASS:
        return view.legal_moves[0]
    return max(calls, key=lambda move: honours(view, move.suit))


def honours(view: View, trump: Suit) -> int:
    """How many of the bowers, ace, king and queen of `trump` the hand holds."""
    return sum(euchre.is_trump(card, trump) and card.rank >= euchre.RANK_JACK for card in view.hand)


if __name__ == "__main__":
    facedown.run(choose)
