"""Calls with three trumps, leads its highest card, and takes a trick as cheaply as it can."""

import facedown
from facedown import euchre
from facedown.euchre import Move, View


def choose(view: View, turn: facedown.Turn) -> Move:
    moves = view.legal_moves

    def order(move: Move) -> int:
        return euchre.card_order(move.card, view.trump)

    if view.phase == euchre.PHASE_PLAY:
        if not view.trick:
            return max(moves, key=order)
        winners = [move for move in moves if euchre.beats(move.card, view)]
        return min(winners or moves, key=order)

    for move in moves:
        if move.action == euchre.ACTION_CALL and not move.alone:
            trumps = sum(euchre.is_trump(card, move.suit) for card in view.hand)
            if trumps >= 3:
                turn.note = f"{trumps} trumps"
                return move
    if moves[0].action == euchre.ACTION_DISCARD:
        return min(moves, key=order)
    return moves[0]  # A pass, wherever passing is allowed.


if __name__ == "__main__":
    facedown.run(choose)
